"""The words for what an entrant can still win."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tournaments.ranking import Chance, Prospect
from tournaments.selectors.ranks import race
from tournaments.selectors.state import State


class RaceMark(NamedTuple):
    """A few words beside a name, such as "Sure to win". The tone "prize" means only a chance of a prize."""

    text: str
    tone: Literal["sure", "open", "prize"]


def race_marks(state: State) -> dict[int, list[RaceMark]]:
    """Give, by entrant number, the marks of each entrant who can still win something."""
    return {number: _marks(state, prospect) for number, prospect in race.prospects(state).items()}


def marks_of(state: State, number: int) -> list[RaceMark]:
    prospect = race.prospects(state).get(number)
    return _marks(state, prospect) if prospect else []


def _marks(state: State, prospect: Prospect) -> list[RaceMark]:
    """Choose an entrant's marks: the highest goal within reach, and then a prize if only that is sure."""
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
