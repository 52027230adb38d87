"""The Swiss system: entrants meet others on the same wins, and nobody twice."""

from collections import Counter
from itertools import combinations

from .all_play_all import round_robin_rounds
from .field import Edge, PairingRequest
from .look_ahead import far_sighted_round
from .matching import cheapest
from .notes import Why
from .planning import OpenGames
from .seating import PlannedTable, plan_tables
from .swiss_costs import SwissCosts

LARGEST_COMPLETE_GRAPH = 300
CANDIDATES_EACH = 40


def swiss(request: PairingRequest) -> list[PlannedTable]:
    is_large = len(request.field) > LARGEST_COMPLETE_GRAPH
    edges = _among_candidates(request) if is_large else _among_everyone(request)
    return plan_tables(request.pairs(edges), request, why=Why.UNAVOIDABLE)


def suggested_rounds(entrants: int) -> int:
    """Suggest a number of Swiss rounds: enough to leave one entrant unbeaten, and one more.

    It is never more than a round robin would take.
    """
    return max(1, min((entrants - 1).bit_length() + 1, round_robin_rounds(entrants)))


def _among_everyone(request: PairingRequest) -> list[Edge]:
    games = list(combinations(range(len(request.field)), 2))
    prices = SwissCosts(request)
    costs = prices.of(games + [(position, request.bye) for position in prices.gibson.bye_candidates])
    open_games = Counter(game for game in games if not _is_rematch(game, request)) + _open_byes(request)
    return far_sighted_round(costs, open_games, request.seats, request.rounds_left)


def _open_byes(request: PairingRequest) -> OpenGames:
    """Count the byes that may still be given, as games against one more opponent.

    Once those first in line have had theirs, anyone may be next.
    """
    candidates = request.bye_candidates()
    byes = Counter((position, request.bye) for position in candidates)
    if 0 < len(candidates) <= request.rounds_left and len(candidates) < len(request.field):
        byes.update((position, request.bye) for position in range(len(request.field)))
    return byes


def _among_candidates(request: PairingRequest) -> list[Edge]:
    costs = SwissCosts(request)
    each = CANDIDATES_EACH
    while True:
        edges = cheapest(costs.of(costs.candidates(each)), request.seats)
        # Every game that the Gibson rule allows is priced already, so looking further would spare none.
        others = (game for game in edges if game not in costs.gibson.games)
        is_clean = 2 * len(edges) == request.seats and not any(_is_rematch(game, request) for game in others)
        if is_clean or each // 4 >= len(request.field):
            return edges
        each *= 2


def _is_rematch(game: Edge, request: PairingRequest) -> bool:
    a, b = game
    return b != request.bye and request.field[b].id in request.field[a].opponents
