"""Whether a set of standings is complete."""

from tournaments.selectors.ranks.standings import round_of_the_standings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


@cached_per_state
def missing_from_standings(state: State, as_of: int | None = None) -> list[Game]:
    """The games of the standings' round, or of an earlier one, that have no confirmed result.

    The standings are complete if there is none. Without `as_of`, they are the latest.
    """
    last = as_of or round_of_the_standings(state) or len(state.qualifying)
    return [game for game in state.missing if not game.is_finals and (game.round <= last or game.is_free)]


def are_provisional(state: State, as_of: int | None = None) -> bool:
    """Whether the standings await a result. Those of a closed tournament may lack one, and await none."""
    return not state.tournament.closed and bool(missing_from_standings(state, as_of))
