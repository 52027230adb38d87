"""The place to tell one entrant, and whether it is final."""

from typing import NamedTuple

from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.ranks import standings
from tournaments.selectors.ranks.prizes import earned_places
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.state import State, cached_per_state


class OwnPlace(NamedTuple):
    """A place among `field` entrants. `is_qualifying` means that the finals are still to decide it."""

    rank: int
    field: int
    is_final: bool
    is_qualifying: bool = False
    is_shared: bool = False


def place_of(state: State, entrant: RosterEntrant) -> OwnPlace | None:
    """Give the place that the prizes go by or, until then, the rank in the standings.

    Someone who has not played has none, and is counted in the field only while their game is awaited.
    """
    places = _earned(state)
    if entrant.number not in places:
        return None
    if (is_final := is_finished(state)) or final_ranking(state):
        rank = places[entrant.number]
        return OwnPlace(rank, len(places), is_final, is_shared=[*places.values()].count(rank) > 1)
    field = {*places, *(one.number for game in state.missing for one in game.entrants)}
    is_qualifying = bool(state.current and state.current.is_finals)
    return OwnPlace(standings.lines_by_number(state)[entrant.number].rank, len(field), False, is_qualifying)


@cached_per_state
def _earned(state: State) -> dict[int, int]:
    return dict(earned_places(state))
