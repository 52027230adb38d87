"""The ranking that leads every page once the finals are played."""

from dataclasses import dataclass, replace

from tournaments import ranking
from tournaments.models import Round
from tournaments.selectors import finals
from tournaments.selectors.games import Game
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.standings import members_of
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True, slots=True)
class FinalPlace:
    """A finalist's `last_round` is their furthest towards the title; `last_game` may be for third place."""

    rank: int
    entrant: RosterEntrant
    last_round: Round | None = None
    last_game: Game | None = None


@cached_per_state
def final_ranking(state: State) -> dict[int, FinalPlace]:
    """Everyone's final place by entrant number, best first. It is empty until the finals are over."""
    is_cut_short = state.tournament.closed and finals.finals_rounds(state)
    if not (finals.are_played(state) or is_cut_short):
        return {}
    places = {number: FinalPlace(rank, state.entrants[number]) for number, rank in finals.final_places(state)}
    for round_, matches in zip(finals.finals_rounds(state), finals.drawn_bracket(state), strict=False):
        for match in matches:
            for entrant in match.game.entrants if match.game else ():
                place = replace(places[entrant.number], last_game=match.game)
                places[entrant.number] = place if match.is_third_place else replace(place, last_round=round_)
    return places


def final_ranking_of(state: State, category: str = "") -> list[FinalPlace]:
    places = final_ranking(state)
    if not category:
        return list(places.values())
    ranks = [(number, place.rank) for number, place in places.items()]
    among = ranking.places_among(ranks, members_of(state, category))
    return [replace(places[number], rank=rank) for number, rank in among]
