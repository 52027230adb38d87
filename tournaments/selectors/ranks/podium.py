"""The first three places, with the prizes that go with them."""

from dataclasses import dataclass
from itertools import groupby

from tournaments.models import Prize
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks.prizes import Award, as_last_played, awards, earned_places
from tournaments.selectors.state import State, cached_per_state

STEPS = 3


@dataclass(frozen=True)
class PodiumStep:
    place: int
    entrants: list[RosterEntrant]
    awards: list[Award]


@cached_per_state
def podium(state: State) -> list[PodiumStep]:
    """List the podium's steps, best first. Tied entrants share a step, and the next is left out."""
    places = earned_places(state)
    steps = []
    for place, tied in groupby((one for one in places if one[1] <= STEPS), key=lambda one: one[1]):
        entrants = [as_last_played(state, number) for number, _place in tied]
        steps.append(
            PodiumStep(place, entrants, [one for one in awards(state) if _is_for(one, place, entrants)])
        )
    return steps


def _is_for(award: Award, place: int, entrants: list[RosterEntrant]) -> bool:
    """Whether an award is the overall prize for this place, and went to these entrants.

    With one prize each, it may have passed to someone who finished lower.
    """
    prize = award.tied_for or award.prize
    is_overall = prize.kind == Prize.Kind.PLACE and not prize.category
    return is_overall and prize.place == place and award.holders == sorted(one.number for one in entrants)
