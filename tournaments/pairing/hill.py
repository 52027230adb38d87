"""King of the hill: first against second, third against fourth, and so on."""

from collections.abc import Sequence
from itertools import combinations

from .field import Edge, PairingRequest
from .matching import cheapest, weigh
from .notes import Why
from .seating import PlannedTable, plan_tables


def king_of_the_hill(request: PairingRequest, rematches: bool) -> list[PlannedTable]:
    """Pair 1 with 2, 3 with 4, and so on.

    Without `rematches`, each in turn takes the best opponent that leaves the fewest of them overall.
    """
    waiting = list(range(request.seats))
    most_met = max((len(set(competitor.opponents)) for competitor in request.field), default=0)
    edges: list[Edge] = []
    while waiting:
        if waiting[-1] == request.bye:
            choices = [(position, request.bye) for position in request.bye_candidates()]
        else:
            choices = [(waiting[0], position) for position in waiting[1:]]
        if rematches:
            chosen = choices[0]
        elif len(waiting) >= 2 * most_met + 4:  # Dirac's theorem: the rest can be paired whatever is chosen.
            chosen = next(choice for choice in choices if not _meetings(choice, request))
        else:
            chosen = _first_with_fewest_rematches(choices, waiting, request)
        edges.append(chosen)
        for position in chosen:
            waiting.remove(position)
    return plan_tables(request.pairs(edges), request, why=Why.ASKED_FOR if rematches else Why.UNAVOIDABLE)


def _first_with_fewest_rematches(
    choices: Sequence[Edge], waiting: Sequence[int], request: PairingRequest
) -> Edge:
    turns = {choice: turn for turn, choice in enumerate(choices)}
    games = [game for game in combinations(waiting, 2) if game[1] != request.bye or game in turns]
    meetings = {game: _meetings(game, request) for game in games}
    costs = {game: (times > 0, times, turns.get(game, 0)) for game, times in meetings.items()}
    return next(game for game in cheapest(weigh(costs, len(waiting)), request.seats) if game in turns)


def _meetings(game: Edge, request: PairingRequest) -> int:
    a, b = game
    return 0 if b == request.bye else request.field[a].opponents.count(request.field[b].id)
