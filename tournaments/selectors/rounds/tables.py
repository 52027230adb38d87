"""Which games a table's number can mean, across the events of a festival."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


class EventGame(NamedTuple):
    """A game, with the state of the event that it belongs to."""

    state: State
    game: Game


@cached_per_state
def games_at_tables(state: State) -> list[Game]:
    """List an event's games by table: those of its latest round, and any other that awaits its result."""
    if state.tournament.closed or not state.current:
        return []
    latest = [] if state.current.is_free else state.games_in(state.current)
    return sorted(
        (game for game in {*latest, *state.missing} if game.table), key=lambda one: (one.table, one.id)
    )


def tables_of(states: Iterable[State]) -> list[EventGame]:
    """List the games that a table's number can mean. Several may share a number, and then someone must say.

    A round that is over has left its tables, so its games are listed only where nobody has sat down since.
    """
    found = [EventGame(state, game) for state in states for game in games_at_tables(state)]
    in_play = {state: {game.round for game in state.missing} for state in {one.state for one in found}}
    taken = {game.table for state, game in found if game.round in in_play[state]}
    return [one for one in found if one.game.round in in_play[one.state] or one.game.table not in taken]
