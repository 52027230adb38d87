"""The cheapest round that does not leave the later rounds at a dead end."""

from collections import Counter
from itertools import islice

from .field import Edge
from .matching import Costs, cheapest, cheapest_first, total
from .planning import OpenGames, Planner, games_per_seat

# The search would be slow in a larger field, where even the longest event leaves games to spare.
MOST_SEATS = 64
# Each round tried costs about seats ** 3, so small fields may try many more.
EFFORT = 2_000_000


def far_sighted_round(costs: Costs, open_games: OpenGames, seats: int, rounds_left: int) -> list[Edge]:
    """Find the cheapest round that leaves enough open games for the `rounds_left` after it.

    If they cannot all be filled, it keeps as many of them possible as it can.
    """
    best = cheapest(costs, seats)
    if not best or seats > MOST_SEATS or any(edge not in open_games for edge in best):
        return best
    horizon = min(rounds_left, min(games_per_seat(open_games, seats)) - 1)
    if _is_roomy(open_games, seats, horizon):
        return best
    planner = Planner(seats)
    for rounds in range(horizon, 0, -1):
        if planner.plan(open_games - Counter(best), rounds) is not None:
            break
        if found := _next_best(costs, open_games, planner, rounds):
            return found
    return best


def _is_roomy(open_games: OpenGames, seats: int, rounds_left: int) -> bool:
    """Whether enough games are open that the rounds left surely fit, with no search.

    By Dirac's theorem, a full round exists as long as everyone may meet half the field.
    """
    opponents = games_per_seat(Counter(open_games.keys()), seats)
    return min(opponents) - rounds_left >= seats // 2


def _next_best(costs: Costs, open_games: OpenGames, planner: Planner, rounds: int) -> list[Edge] | None:
    plan = planner.plan(open_games, rounds + 1)
    if plan is None:
        return None
    open_costs = {edge: cost for edge, cost in costs.items() if edge in open_games}
    for edges in islice(cheapest_first(open_costs, planner.seats), EFFORT // planner.seats**3):
        if planner.plan(open_games - Counter(edges), rounds) is not None:
            return edges
        if planner.steps_left <= 0:
            break
    # Out of budget: any round of the plan is safe.
    playable = [edges for edges in plan if all(edge in costs for edge in edges)]
    return min(playable, key=lambda edges: total(edges, costs), default=None)
