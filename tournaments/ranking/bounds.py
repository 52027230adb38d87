"""Where each entrant can still finish. The bounds are never wrong, and may be cautious."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from .outcomes import Scoring
from .reach import OpenGame, Reach, ToCome
from .table import Standing

# What an entrant is ranked by: their total, then minus their rank if their ties are settled, or else 0.
Mark = tuple[int, int]


@dataclass(frozen=True)
class Extreme:
    """Each entrant's mark in one extreme case: all goes well for them, or all goes badly.

    `pairs` gives an entrant's opponent in an open game, and the entrant's mark given that the two cannot both
    have their extreme.
    """

    marks: Mapping[int, Mark]
    pairs: Mapping[int, tuple[int, Mark]]

    def count_above(self, bars: Mapping[int, Mark], rivals: Collection[int]) -> dict[int, int]:
        """For each entrant, how many of the other rivals pass that entrant's bar."""
        marks = {rival: self.marks[rival] for rival in rivals}
        opponents = {one: self.pairs[one][0] for one in marks if one in self.pairs}
        opponents = {one: other for one, other in opponents.items() if other in marks}
        marks |= {one: self.pairs[one][1] for one in opponents}
        ordered = sorted(marks.values())
        counts = {}
        for entrant, bar in bars.items():
            count = len(ordered) - bisect_right(ordered, bar)
            if entrant in marks:
                count -= marks[entrant] > bar
            if (opponent := opponents.get(entrant)) is not None:
                # The bar supposes one extreme of their game, which leaves the opponent the other.
                count += (self.marks[opponent] > bar) - (marks[opponent] > bar)
            counts[entrant] = count
        return counts


class Race:
    """The best and the worst rank that each entrant can still reach, from the standings and what is to come.

    Each method ranks some `entrants` against some `rivals`.
    """

    def __init__(self, rows: Sequence[Standing], to_come: ToCome, scoring: Scoring) -> None:
        self.entrants = [row.entrant for row in rows]
        self.is_over = to_come.is_nothing
        self._has_tie_breaks = bool(scoring.tie_breaks)
        if self.is_over:
            self._best = self._worst = Extreme({row.entrant: (0, -row.rank) for row in rows}, {})
        elif scoring.minimum_games or scoring.by_win_rate:
            # Free play, where anyone may play any number of games.
            self._best = Extreme(dict.fromkeys(self.entrants, (1, 0)), {})
            self._worst = Extreme(dict.fromkeys(self.entrants, (0, 0)), {})
        else:
            reach = Reach(rows, to_come, scoring)
            settled = {} if "buchholz" in scoring.tie_breaks else _settled_ranks(rows, reach)
            games = list(_one_game_each(to_come.games, reach))
            self._best = _extreme(reach.ceilings, settled, games, min, reach.highest_for_both)
            self._worst = _extreme(reach.floors, settled, games, max, reach.lowest_for_both)

    def best_ranks(self, entrants: Iterable[int], rivals: Collection[int]) -> dict[int, int]:
        bars = {entrant: self._best.marks[entrant] for entrant in entrants}
        return {entrant: above + 1 for entrant, above in self._worst.count_above(bars, rivals).items()}

    def worst_ranks(self, entrants: Iterable[int], rivals: Collection[int]) -> dict[int, int]:
        """Give the worst rank on which each entrant can finish.

        A rival on the same total counts as ahead, unless the tie-breaks are settled or there are none.
        """
        return self._worst_ranks(entrants, rivals, lambda mark: self._has_tie_breaks and not mark[1])

    def last_places(self, entrants: Iterable[int], rivals: Collection[int]) -> dict[int, int]:
        """Give the last place that each entrant can fill, counting them behind all who share their rank.

        Two who are sure to share second place have a worst rank of 2, and a last place of 3.
        """
        return self._worst_ranks(entrants, rivals, lambda _: True)

    def _worst_ranks(
        self, entrants: Iterable[int], rivals: Collection[int], loses_ties: Callable[[Mark], bool]
    ) -> dict[int, int]:
        marks = {entrant: self._worst.marks[entrant] for entrant in entrants}
        bars = {entrant: (mark[0], mark[1] - loses_ties(mark)) for entrant, mark in marks.items()}
        return {entrant: above + 1 for entrant, above in self._best.count_above(bars, rivals).items()}


def _settled_ranks(rows: Sequence[Standing], reach: Reach) -> dict[int, int]:
    """The ranks of those who have finished on a total that nobody can join, so that their ties stand."""
    playing = reach.unfinished
    floors, ceilings = (sorted(totals[one] for one in playing) for totals in (reach.floors, reach.ceilings))
    return {
        row.entrant: row.rank
        for row in rows
        if bisect_right(floors, total := reach.floors[row.entrant]) == bisect_left(ceilings, total)
    }


def _one_game_each(games: Sequence[OpenGame], reach: Reach) -> Iterator[OpenGame]:
    """Pick open games that share no entrant, so that each can be weighed alone.

    Games between leaders are picked first, since they tell the most.
    """
    taken: set[int] = set()
    for game in sorted(games, key=lambda game: -min(reach.ceilings[game.first], reach.ceilings[game.second])):
        if taken.isdisjoint((game.first, game.second)):
            taken.update((game.first, game.second))
            yield game


def _extreme(
    totals: Mapping[int, int],
    settled: Mapping[int, int],
    games: Sequence[OpenGame],
    lesser: Callable[..., int],
    for_both: Callable[[OpenGame], int],
) -> Extreme:
    """Build the best or the worst case from each entrant's extreme total.

    Two who meet cannot both have their extreme. So one keeps it, and the other, whom `lesser` picks, is held
    to the total that both can have at once.
    """
    marks = {entrant: (total, -settled.get(entrant, 0)) for entrant, total in totals.items()}
    pairs = {}
    for game in games:
        held = lesser(game.first, game.second, key=totals.__getitem__)
        free = game.first + game.second - held
        pairs[free], pairs[held] = (held, marks[free]), (free, (for_both(game), 0))
    return Extreme(marks, pairs)
