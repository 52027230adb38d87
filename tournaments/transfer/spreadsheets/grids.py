"""Holds an imported file's tables in memory as grids, so that their header can be searched for."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.files.limits import IMPORTS, MOST_COLUMNS, MOST_FILLED_CELLS_OF_TEXT
from games.files.problems import FileProblem, RejectedFile
from games.files.rows import SplitText, read_tables
from tournaments.transfer.spreadsheets.cells import tidy_cell, unguarded


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def count_filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def lone_text(self) -> str:
        """The text of the row's only filled cell, as in a heading. It is "" if the row has several."""
        filled = list(islice(filter(str.strip, self.cells), 2))
        return tidy_cell(filled[0]) if len(filled) == 1 else ""


class Grid(NamedTuple):
    """The filled rows of one sheet of a workbook, or of a text as one separator splits it.

    With no rows, `problem` says why they could not be read. With rows, it says what was left out.
    """

    rows: list[GridRow]
    sheet: str = ""
    separator: str = ""
    problem: FileProblem | None = None
    was_garbled: bool = False


def read_grids(data: bytes, sheet: str = "") -> Iterator[Grid]:
    """Yield a grid for each table that `read_tables` finds."""
    cells_left = MOST_FILLED_CELLS_OF_TEXT
    for table in read_tables(data, IMPORTS, sheet):
        if isinstance(table, SplitText):
            yield (grid := _grid_of_text(table, cells_left))
            cells_left -= sum(row.count_filled() for row in grid.rows)
        else:
            rows = [GridRow(*row) for row in table.rows()]
            yield Grid(rows, table.sheet, problem=table.problem, was_garbled=table.was_garbled)


def _grid_of_text(table: SplitText, cells_left: int) -> Grid:
    rows = []
    try:
        for number, cells in table.rows():
            near = [cell and unguarded(cell) for cell in cells[:MOST_COLUMNS]]
            if "".join(near).strip():
                rows.append(row := GridRow(number, near))
                cells_left -= row.count_filled()
            if cells_left < 0:
                raise RejectedFile.because("too-many-cells", limit=MOST_FILLED_CELLS_OF_TEXT)
    except RejectedFile as rejected:
        # A quote that this separator leaves open may be closed with another, so that one is still tried.
        if (problem := rejected.problems[0]).code == "huge-row":
            return Grid([], problem=problem)
        raise
    return Grid(rows, separator=table.separator, was_garbled=table.was_garbled)
