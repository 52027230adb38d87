"""Which rounds and games a tournament still owes."""

from collections import Counter
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from tournaments.models import Round
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.state import State, cached_per_state

PAIRS_LISTED = 13


class UnmetPairs(NamedTuple):
    total: int = 0
    first_few: tuple[tuple[RosterEntrant, RosterEntrant], ...] = ()


def is_qualifying_paired(state: State) -> bool:
    if state.tournament.is_free_play:
        return state.tournament.play_has_ended
    return len(state.qualifying) >= state.planned_rounds


def is_qualifying_played(state: State) -> bool:
    return is_qualifying_paired(state) and all(game.round > len(state.qualifying) for game in state.missing)


def finals_come_next(state: State) -> bool:
    if finalists.finals_rounds(state):
        return not knockout.are_all_paired(state)
    return bool(state.tournament.finalists) and is_qualifying_paired(state)


def is_all_paired(state: State) -> bool:
    return is_qualifying_paired(state) and not finals_come_next(state)


@cached_per_state
def is_all_played(state: State) -> bool:
    return is_all_paired(state) and not state.missing


def owed_a_game(state: State) -> list[tuple[Round, list[RosterEntrant]]]:
    """Each qualifying round that left someone without a seat, as when tables are freed and forgotten."""
    rounds = [] if finalists.finals_rounds(state) or state.tournament.is_free_play else state.qualifying
    owed = ((round_, [one for one in state.active if state.is_owed_a_game(one, round_)]) for round_ in rounds)
    return [(round_, entrants) for round_, entrants in owed if entrants]


@cached_per_state
def unmet_pairs(state: State) -> UnmetPairs:
    """The pairs of a round robin who have not met as often as its format promises."""
    cycles = state.tournament.cycles
    if not cycles or finalists.finals_rounds(state):
        return UnmetPairs()
    meetings = Counter(frozenset(game.entrants) for game in state.games if game.second)
    met = {
        pair for pair, times in meetings.items() if times >= cycles and not all(one.withdrawn for one in pair)
    }
    gone = len(state.participants) - len(state.active)
    total = comb(len(state.participants), 2) - comb(gone, 2) - len(met)
    unmet = (
        (one, other)
        for one, other in combinations(state.participants, 2)
        if not (one.withdrawn and other.withdrawn) and frozenset((one, other)) not in met
    )
    return UnmetPairs(total, tuple(islice(unmet, min(total, PAIRS_LISTED))))
