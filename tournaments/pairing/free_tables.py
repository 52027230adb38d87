"""Free play: seating whoever is waiting."""

from itertools import combinations

from .field import Edge, PairingRequest
from .lots import seeding
from .matching import cheapest, weigh
from .notes import Why
from .seating import PlannedTable, plan_tables
from .starts import due

# More than ever wait at once. It is even, so that only the last group can leave someone out.
LARGEST_GROUP = 200


def free_tables(request: PairingRequest) -> list[PlannedTable]:
    """Seat the entrants who are waiting, against new opponents where possible.

    The request's field lists first those who should play first. In an odd field, one goes on waiting.
    """
    seeds = {entrant: seed for seed, entrant in enumerate(seeding(request.field, request.seed))}
    edges: list[Edge] = []
    for start in range(0, len(request.field), LARGEST_GROUP):
        group = range(start, min(start + LARGEST_GROUP, len(request.field)))
        costs = {game: _game_costs(request, seeds, *game) for game in combinations(group, 2)}
        if len(group) % 2:
            costs |= {(one, request.bye): (0, 0, group.stop - one, 0, 0, 0, 0) for one in group}
        edges += cheapest(weigh(costs, len(group) + 1), request.seats)
    games = [pair for pair in request.pairs(edges) if pair[1] is not None]
    return plan_tables(games, request, why=Why.UNAVOIDABLE)


def _game_costs(request: PairingRequest, seeds: dict[int, int], a: int, b: int) -> tuple[int, ...]:
    """Give a game's costs, the most important first.

    They are: earlier meetings, the same game twice running, who is left waiting (0 for a game), an avoided
    pair, both being due the same start, the gap in wins, and the gap in seeding.
    """
    one, other = request.field[a], request.field[b]
    return (
        one.opponents.count(other.id) ** 2,
        one.opponents[-1:] == (other.id,) and other.opponents[-1:] == (one.id,),
        0,
        request.are_avoided(one, other),
        due(one) == due(other) != 0,
        round(2 * (one.wins - other.wins)) ** 2,
        abs(seeds[one.id] - seeds[other.id]),
    )
