"""The words for what an entrant can still win."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tournaments.ranking import Chance, Prospect
from tournaments.selectors.ranks import race
from tournaments.selectors.state import State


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
