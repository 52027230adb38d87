"""Reading the same rows for many tournaments in one query, as a festival's workbook does."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
# Takes tournaments' ids, and gives each row with the id of its tournament.
RowReader = Callable[[Collection[int]], Iterable[tuple[int, T]]]


class Batch:
    """Tournaments that are read together. Rows that one of them asks for are read for all, and kept."""

    def __init__(self, ids: Collection[int]) -> None:
        self._ids = ids
        self._read: dict[RowReader[Any], dict[int, list[Any]]] = {}

    def rows(self, read: RowReader[T], tournament_id: int) -> list[T]:
        if read not in self._read:
            by_tournament = defaultdict(list)
            for owner, row in read(self._ids):
                by_tournament[owner].append(row)
            self._read[read] = by_tournament
        return self._read[read][tournament_id]


def rows_of(read: RowReader[T], tournament_id: int, batch: Batch | None) -> list[T]:
    """Return one tournament's rows: from its batch, or else as they are now."""
    return (batch or Batch([tournament_id])).rows(read, tournament_id)
