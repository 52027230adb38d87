"""The words for what an entrant can still win, and for the Gibson rule's notes on a table."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.pairing import NoteCode, Why
from tournaments.ranking import Chance, Prospect
from tournaments.selectors import race
from tournaments.selectors.state import State

GIBSON_NOTES: Mapping[tuple[str, str | None], Any] = {
    (NoteCode.GIBSON, None): gettext_lazy(
        "Gibson rule: %(entrant)s cannot be caught, and meets a player who is out of the running."
    ),
    (NoteCode.GIBSON_BYE, None): gettext_lazy("Gibson rule: %(entrant)s cannot be caught, and has the bye."),
    (NoteCode.GIBSON_PAIR, None): gettext_lazy("Gibson rule: neither of these two can be caught."),
    (NoteCode.GIBSON_CONTENDER, Why.UNAVOIDABLE): gettext_lazy(
        "Gibson rule: %(entrant)s cannot be caught. Nobody who is out of the running is free, "
        "so the opponent is the lowest ranked."
    ),
    (NoteCode.GIBSON_CONTENDER, Why.ASKED_FOR): gettext_lazy(
        "Gibson rule: %(entrant)s cannot be caught, yet meets a player who is still in the running."
    ),
    (NoteCode.REMATCH, Why.GIBSON): gettext_lazy("Rematch: the Gibson rule leaves no round without one."),
    (NoteCode.SECOND_BYE, Why.GIBSON): gettext_lazy(
        "Another unplayed win, which can no longer change their place."
    ),
}


class RaceMark(NamedTuple):
    """A few words to stand beside a name. The tone "prize" is for the chance of a prize and no more."""

    text: str
    tone: Literal["sure", "open", "prize"]


def race_marks(state: State) -> dict[int, list[RaceMark]]:
    """By entrant number, the one or two marks of each who has any."""
    return {number: _marks(state, prospect) for number, prospect in race.prospects(state).items()}


def marks_of(state: State, number: int) -> list[RaceMark]:
    prospect = race.prospects(state).get(number)
    return _marks(state, prospect) if prospect else []


def _marks(state: State, prospect: Prospect) -> list[RaceMark]:
    """The highest goal within reach, then a prize if that is sure and the goal is not."""
    if prospect.title == Chance.SURE:
        return [RaceMark(_("Sure to win"), "sure")]
    if prospect.finals == Chance.SURE:
        return [RaceMark(_("Sure to qualify"), "sure")]
    marks = []
    if prospect.title == Chance.OPEN:
        marks.append(RaceMark(_("Can still win"), "open"))
    if prospect.finals == Chance.OPEN:
        marks.append(RaceMark(_("Can still qualify"), "open"))
    if prospect.prize == Chance.SURE or not marks:
        marks.append(_prize_mark(race.prize_category(state, prospect), prospect.prize == Chance.SURE))
    return marks


def _prize_mark(category: str, is_sure: bool) -> RaceMark:
    if category:
        text = _("Sure of a prize (%(category)s)") if is_sure else _("Can still take a prize (%(category)s)")
    else:
        text = _("Sure of a prize") if is_sure else _("Can still take a prize")
    return RaceMark(text % {"category": category}, "sure" if is_sure else "prize")
