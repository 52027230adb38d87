"""Finds games that lie outside a sheet's square grids, such as a pool with a slip in a name, or a final."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from tournaments import limits
from tournaments.identity.names import name_key
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import number_between, tidy_cell, two_scores
from tournaments.transfer.spreadsheets.entry_details import says_nothing
from tournaments.transfer.spreadsheets.grids import GridRow

# A lower figure is seldom a score: it counts wins, or is a margin.
LOW_SCORE = 30


def is_crossed_out(cell: str) -> bool:
    return says_nothing(cell) or fold_name(cell) in ("x", "×")


def rows_with_games(rows: Sequence[GridRow], players: Collection[str]) -> Iterator[int]:
    """Yield the number of each row that seems to hold a game. A ranking has none of these shapes."""
    keys = {*map(name_key, players)}
    for row, below in zip_longest(rows, rows[1:]):
        cells = [*map(tidy_cell, row.cells)]
        scores = [at for at, cell in enumerate(cells) if _is_a_score(cell)]
        if (
            any(all(map(_is_a_score, both)) for both in map(two_scores, cells) if both)
            or (scores[1:] and len(keys & {*map(name_key, cells)}) > 1)
            or (below and any(_faces_a_score(cells, below.cells, at) for at in scores if at))
        ):
            yield row.number


def holds_scores(cell: str) -> bool:
    return all(map(_is_a_score, two_scores(cell) or [cell]))


def _is_a_score(cell: str) -> bool:
    return number_between(cell, LOW_SCORE, limits.SCORE) is not None


def _faces_a_score(cells: Sequence[str], below: Sequence[str], column: int) -> bool:
    """Tell whether a score has another across a diagonal of empty cells, as in any grid."""
    mirror, under = (tidy_cell("".join(below[at : at + 1])) for at in (column - 1, column))
    return _is_a_score(mirror) and all(
        is_crossed_out(one) or one == "0" for one in (cells[column - 1], under)
    )
