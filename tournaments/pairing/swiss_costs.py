"""What each possible pair costs in a Swiss round, and which pairs are worth pricing."""

from collections.abc import Iterable
from itertools import groupby

from .field import Edge, PairingRequest, edge
from .gibson import GibsonRule
from .matching import weigh
from .starts import due


class SwissCosts:
    def __init__(self, request: PairingRequest) -> None:
        self.request = request
        self.gibson = GibsonRule(request)
        field = request.field
        self._half_wins = [round(2 * competitor.wins) for competitor in field]
        self._due = [due(competitor) for competitor in field]
        self._bye_queue = {position: turn for turn, position in enumerate(self.gibson.bye_candidates)}
        # Standings by match points can put fewer wins above more, so win groups need their own order.
        self._ladder = sorted(range(len(field)), key=lambda position: -self._half_wins[position])
        self._rung = {position: rung for rung, position in enumerate(self._ladder)}
        self._ideal = self._ideal_rungs()

    def of(self, edges: Iterable[Edge]) -> dict[Edge, int]:
        """Price those of the edges that the Gibson rule allows."""
        allowed = filter(self.gibson.allows, edges) if self.gibson.games else edges
        return weigh({edge: self._ranked_costs(*edge) for edge in allowed}, self.request.seats)

    def candidates(self, each: int) -> list[Edge]:
        """About `each` opponents an entrant: those around them, and those around their ideal opponent."""
        ladder, reach = self._ladder, each // 4
        edges = {
            (position, self.request.bye) for position in list(self._bye_queue)[:each]
        } | self.gibson.games
        for rung, position in enumerate(ladder):
            ideal = self._ideal[position]
            near = ladder[rung + 1 : rung + reach + 1] + ladder[max(0, ideal - reach) : ideal + reach + 1]
            edges.update(edge(position, other) for other in near if other != position)
        return sorted(edges)

    def _ranked_costs(self, a: int, b: int) -> tuple[int, ...]:
        """Give a pair's costs, the most important first.

        They are: a rematch, further meetings, a bye given out of turn, the gap in wins, clubmates or an
        avoided pair, both being due the same start, and the distance from the ideal opponents.
        """
        request = self.request
        if b == request.bye:
            return 0, 0, self._bye_queue[a], 0, 0, 0, 0
        one, other = request.field[a], request.field[b]
        meetings = one.opponents.count(other.id)
        return (
            meetings > 0,
            meetings and meetings - 1,
            0,
            (self._half_wins[a] - self._half_wins[b]) ** 2,
            request.are_clubmates(one, other) or request.are_avoided(one, other),
            self._due[a] == self._due[b] != 0,
            (self._ideal[a] - self._rung[b]) ** 2 + (self._ideal[b] - self._rung[a]) ** 2,
        )

    def _ideal_rungs(self) -> dict[int, int]:
        """Give the rung of each entrant's ideal opponent.

        In each group on the same wins, the top half meets the bottom half. The last of an odd group meets the
        first of the next.
        """
        resting = next(iter(self._bye_queue), None)
        playing = [position for position in self._ladder if position != resting]
        pairs: list[tuple[int, int]] = []
        floater = None
        for _, members in groupby(playing, key=self._half_wins.__getitem__):
            group = list(members)
            if floater is not None:
                pairs.append((floater, group.pop(0)))
            floater = group.pop() if len(group) % 2 else None
            half = len(group) // 2
            pairs.extend(zip(group[:half], group[half:], strict=True))
        ideal = dict(self._rung)
        for a, b in pairs:
            ideal[a], ideal[b] = self._rung[b], self._rung[a]
        return ideal
