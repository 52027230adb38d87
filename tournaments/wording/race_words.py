"""The words for what an entrant can still win."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tournaments.ranking import Chance, Prospect
from tournaments.selectors.ranks import race
from tournaments.selectors.state import State

# A mark on more rows than this, and on more than two rows in three, tells nobody apart.
FEW_ROWS = 6


class RaceMark(NamedTuple):
    """A few words beside a name, such as "Sure to win". The tone "prize" means only a chance of a prize."""

    text: str
    tone: Literal["sure", "open", "prize"]


def race_marks(state: State) -> dict[int, list[RaceMark]]:
    """Give, by entrant number, the marks for the rows of the standings.

    A chance that most of the field has is left out, with the lesser chances, which would then stand out.
    """
    prospects = race.prospects(state)

    def is_common(goal: str) -> bool:
        rows = sum(getattr(one, goal) == Chance.OPEN for one in prospects.values())
        return rows > FEW_ROWS and 3 * rows > 2 * len(state.active)

    noise = ["open", "prize"] if is_common("title") or is_common("finals") else ["prize"] * is_common("prize")
    marks = {
        number: [mark for mark in _marks(state, prospect) if mark.tone not in noise]
        for number, prospect in prospects.items()
    }
    return {number: own for number, own in marks.items() if own}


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
