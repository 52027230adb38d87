"""The ranking that leads every page once the finals are played."""

from dataclasses import dataclass, replace

from tournaments import ranking
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.ranks.prizes import as_last_played
from tournaments.selectors.ranks.standings import members_of
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True, slots=True)
class FinalPlace:
    """An entrant's place once the finals are over.

    For a finalist, `stage_size` is the number of places in their furthest stage (2 for the final).
    `last_match` may be the game for third place.
    """

    rank: int
    entrant: RosterEntrant
    stage_size: int = 0
    last_match: FinalsMatch | None = None


@cached_per_state
def final_ranking(state: State) -> dict[int, FinalPlace]:
    """Everyone's final place by entrant number, best first. It is empty until the finals are over."""
    is_cut_short = state.tournament.closed and finalists.finals_rounds(state)
    if not (knockout.are_played(state) or is_cut_short):
        return {}
    places = {
        number: FinalPlace(rank, as_last_played(state, number))
        for number, rank in knockout.final_places(state)
    }
    for stage_size, matches in knockout.sized_stages(state):
        for match in matches:
            size = 4 if match.is_third_place else stage_size
            for entrant in match.entrants:
                places[entrant.number] = replace(places[entrant.number], stage_size=size, last_match=match)
    return places


def final_ranking_of(state: State, category: str = "") -> list[FinalPlace]:
    places = final_ranking(state)
    if not category:
        return list(places.values())
    ranks = [(number, place.rank) for number, place in places.items()]
    among = ranking.places_among(ranks, members_of(state, category))
    return [replace(places[number], rank=rank) for number, rank in among]
