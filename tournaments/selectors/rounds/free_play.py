"""Free play: who is waiting, and what the pairing core needs to know of them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

from django.db.models import Q

from tournaments.models import Pairing
from tournaments.pairing import Competitor, PairingRequest
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks.standings import lines_by_number
from tournaments.selectors.rounds.field import avoided_pairs, competitor, tables_of_neighbours
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


@cached_per_state
def games_by_entrant(state: State) -> dict[RosterEntrant, list[Game]]:
    games = defaultdict(list)
    for game in state.games:
        for entrant in game.entrants:
            games[entrant].append(game)
    return dict(games)


@cached_per_state
def waiting(state: State) -> list[RosterEntrant]:
    """List the entrants who are here and at no table, by surname. Nobody waits once play has ended."""
    if not state.tournament.is_free_play or state.tournament.play_has_ended or state.tournament.closed:
        return []
    # A table that has sent its result is over, whenever the desk confirms it.
    busy = {entrant for game in state.missing if not game.status for entrant in game.entrants}
    return [entrant for entrant in state.active if entrant not in busy]


def at_the_tables(state: State) -> list[Game]:
    return sorted((game for game in state.missing if game.is_free), key=lambda game: game.table or 0)


def unfinished(state: State) -> list[Game]:
    """The games that may have been abandoned: they have no result, sent or not, no photo and no live move."""
    games = [game for game in state.missing if not game.status]
    has_a_trace = Q(photos__isnull=False) | Q(live__steps__gt="")
    traced = {
        *Pairing.objects.filter(has_a_trace, pk__in=[one.id for one in games]).values_list("pk", flat=True)
    }
    return [game for game in games if game.id not in traced]


def games_over(state: State) -> list[Game]:
    return [game for game in state.games if game.is_free and game.is_confirmed]


def game_under_way(state: State, entrant: RosterEntrant) -> Game | None:
    own = games_by_entrant(state).get(entrant, ())
    return next((game for game in reversed(own) if not game.is_confirmed), None)


def request_for(state: State, entrants: Sequence[RosterEntrant]) -> PairingRequest:
    """Build the request that seats these entrants in free play.

    Its field lists first those with the fewest games, then those who have gone longest without one.
    """

    def turn(entrant: RosterEntrant) -> tuple[int, int, int]:
        own = games_by_entrant(state).get(entrant, [])
        return len(own), own[-1].round if own else 0, entrant.number

    return PairingRequest(
        field=[_so_far(state, entrant) for entrant in sorted(entrants, key=turn)],
        round_number=len(state.rounds) + 1,
        rounds_left=0,
        seed=state.tournament.seed,
        avoided=frozenset(map(frozenset, avoided_pairs(state))),
        first_table=state.tournament.first_table,
        taken_tables=_taken_tables(state, entrants),
    )


def table_to_reopen(state: State, game_id: int) -> int:
    """Choose the table of a game that is reopened: its own if that is free, or else the first free one."""
    game = state.games_by_id[game_id]
    taken = _taken_tables(state, game.entrants, but_for=game)
    wishes = chain([game.table] if game.table else [], count(state.tournament.first_table))
    return next(table for table in wishes if table not in taken)


def _taken_tables(
    state: State, entrants: Sequence[RosterEntrant], but_for: Game | None = None
) -> frozenset[int]:
    """The tables that these entrants cannot have: those in use in the festival, or kept for others."""
    in_use = (game.table for game in state.missing if game is not but_for)
    kept_for_others = (one.fixed_table for one in state.active if one not in entrants)
    return frozenset(filter(None, [*in_use, *kept_for_others, *tables_of_neighbours(state)]))


def _so_far(state: State, entrant: RosterEntrant) -> Competitor:
    line = lines_by_number(state).get(entrant.number)
    return competitor(entrant, games_by_entrant(state).get(entrant, ()), line.totals.wins if line else 0)
