"""Who gets which prize."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

Candidates = Sequence[tuple[int, int]]


class PrizePlace(NamedTuple):
    """A place in a contest. `contest` names one list of candidates: overall, a category or a record."""

    id: int
    contest: str
    place: int = 1


def award(
    prizes: Sequence[PrizePlace], candidates: Mapping[str, Candidates], one_each: bool = False
) -> dict[int, tuple[int, ...]]:
    """Each prize's winners by its id, from each contest's (entrant, rank) pairs, best first.

    Tied entrants share the prizes of all the places that they cover. With `one_each`, prizes are given
    in the order listed, and one that would go to an earlier winner passes down its contest's list.
    """
    winners: dict[int, tuple[int, ...]] = {}
    contest_won: dict[int, str] = {}
    shared: Counter[tuple[str, int]] = Counter()
    for prize in prizes:
        winners[prize.id] = ()
        for rank, tied in _ties_from(prize.place, candidates.get(prize.contest, ())):
            free = tuple(who for who in tied if contest_won.get(who, prize.contest) == prize.contest)
            if len(free) > shared[prize.contest, rank]:
                winners[prize.id] = free
                if one_each:
                    shared[prize.contest, rank] += 1
                    contest_won.update(dict.fromkeys(free, prize.contest))
                break
    return winners


def _ties_from(place: int, candidates: Candidates) -> Iterator[tuple[int, list[int]]]:
    """The groups of tied entrants, from the one that covers `place` down."""
    best_ranks: dict[int, int] = {}
    for entrant, rank in candidates:  # A list of records may name an entrant twice.
        best_ranks.setdefault(entrant, rank)
    covered = 0
    for rank, group in groupby(best_ranks.items(), key=itemgetter(1)):
        tied = [entrant for entrant, _ in group]
        covered += len(tied)
        if covered >= place:
            yield rank, tied
