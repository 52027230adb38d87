"""Minimum-cost perfect matchings, under costs ranked in strict order of importance."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from operator import mul

from .field import Edge

Costs = Mapping[Edge, int]


def weigh(ranked_costs: Mapping[Edge, tuple[int, ...]], seats: int) -> dict[Edge, int]:
    """Fold each edge's costs into one number, so that no sum of lesser costs outweighs a greater one."""
    scales, scale = [], 1
    for column in reversed(list(zip(*ranked_costs.values(), strict=True))):
        scales.append(scale)
        scale *= min(max(column) * (seats // 2), sum(column)) + 1
    scales.reverse()
    return {edge: sum(map(mul, costs, scales)) for edge, costs in ranked_costs.items()}


def cheapest(costs: Costs, seats: int) -> list[Edge]:
    """Find the cheapest way to pair as many seats as the edges allow, and give its edges sorted."""
    import rustworkx  # Slow to load, and most commands never pair.

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * seats)
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in matched)


def total(edges: Iterable[Edge], costs: Costs) -> int:
    return sum(costs[edge] for edge in edges)


def cheapest_first(costs: Costs, seats: int) -> Iterator[list[Edge]]:
    """Yield every full round that the edges allow, the cheapest first (Lawler's partition)."""
    queue: list[tuple[int, list[Edge], Costs]] = []

    def offer(allowed: Costs) -> None:
        edges = cheapest(allowed, seats)
        if 2 * len(edges) == seats:
            heappush(queue, (total(edges, costs), edges, allowed))

    offer(costs)
    while queue:
        _, edges, allowed = heappop(queue)
        yield edges
        for kept in edges[:-1]:
            offer({edge: cost for edge, cost in allowed.items() if edge != kept})
            allowed = {
                edge: cost
                for edge, cost in allowed.items()
                if edge == kept or (edge[0] not in kept and edge[1] not in kept)
            }
