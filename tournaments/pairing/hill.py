"""King of the hill: first against second, third against fourth, and so on."""

from collections.abc import Sequence
from itertools import combinations

from .field import Edge, PairingRequest, edge
from .gibson import GibsonRule
from .matching import cheapest, weigh
from .notes import Why
from .seating import PlannedTable, plan_tables


def king_of_the_hill(request: PairingRequest, rematches: bool) -> list[PlannedTable]:
    """Pair 1 with 2, 3 with 4, and so on.

    Without `rematches`, each entrant in turn takes the best opponent who leaves the round with the fewest
    rematches.
    """
    waiting, gibson = list(range(request.seats)), GibsonRule(request)
    most_met = max((len(set(competitor.opponents)) for competitor in request.field), default=0)
    edges: list[Edge] = []
    while waiting:
        seat, opponents = _next_to_seat(waiting, gibson, request)
        choices = [edge(seat, opponent) for opponent in opponents]
        if rematches:
            chosen = choices[0]
        elif len(waiting) >= 2 * most_met + 4:  # Dirac's theorem: the rest can be paired whatever is chosen.
            chosen = next((choice for choice in choices if not _meetings(choice, request)), choices[0])
        else:
            chosen = _first_with_fewest_rematches(seat, choices, waiting, gibson, request)
        edges.append(chosen)
        for position in chosen:
            waiting.remove(position)
    return plan_tables(request.pairs(edges), request, why=Why.ASKED_FOR if rematches else Why.UNAVOIDABLE)


def _next_to_seat(
    waiting: Sequence[int], gibson: GibsonRule, request: PairingRequest
) -> tuple[int, Sequence[int]]:
    """Choose the next position to seat, and list whom it may meet.

    The uncatchable are seated first, then the bye, then everyone else from the top.
    """
    for_the_bye = [at for at in gibson.bye_candidates if at in waiting] if waiting[-1] == request.bye else []
    if leaders := [at for at in sorted(gibson.opponents) if at in waiting]:
        leader, candidates = leaders[0], set(for_the_bye)
        free = (at for at in gibson.opponents[leader] if at in waiting)
        # A game must not take the last candidates for the bye.
        return leader, [at for at in free if at == request.bye or not candidates or candidates - {leader, at}]
    return (request.bye, for_the_bye) if for_the_bye else (waiting[0], waiting[1:])


def _first_with_fewest_rematches(
    seat: int, choices: Sequence[Edge], waiting: Sequence[int], gibson: GibsonRule, request: PairingRequest
) -> Edge:
    turns = {choice: turn for turn, choice in enumerate(choices)}
    others = combinations((position for position in waiting if position != seat), 2)
    allowed = (game for game in others if game[1] != request.bye or game[0] in gibson.bye_candidates)
    games = sorted([*choices, *filter(gibson.allows, allowed)])
    meetings = {game: _meetings(game, request) for game in games}
    costs = {game: (times > 0, times, turns.get(game, 0)) for game, times in meetings.items()}
    return next(game for game in cheapest(weigh(costs, len(waiting)), request.seats) if game in turns)


def _meetings(game: Edge, request: PairingRequest) -> int:
    a, b = game
    return 0 if b == request.bye else request.field[a].opponents.count(request.field[b].id)
