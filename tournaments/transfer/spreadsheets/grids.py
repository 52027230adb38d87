"""From a file's bytes to grids of text: one for each sheet, or for each separator that might be meant."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from games.lexicon.text import NotText, decode_text
from tournaments.transfer.spreadsheets.bounds import (
    LAST_ROW,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_FILLED_CELLS_OF_TEXT,
)
from tournaments.transfer.spreadsheets.cells import tidy_cell, unguarded
from tournaments.transfer.spreadsheets.mojibake import mended
from tournaments.transfer.spreadsheets.records import FileProblem, RejectedFile
from tournaments.transfer.spreadsheets.workbooks import OLD_EXCEL, ZIP, read_workbook

__all__ = ["MOST_BYTES", "Grid", "GridRow", "read_grids"]

SEPARATORS = "\t;,|"
LONGEST_LINE = 1_000_000
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*?[\r\n]', re.IGNORECASE)
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<html)", re.IGNORECASE)


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def count_filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def lone_text(self) -> str:
        """The text of the row's only filled cell, as in a heading, or nothing."""
        filled = list(islice(filter(str.strip, self.cells), 2))
        return tidy_cell(filled[0]) if len(filled) == 1 else ""


class Grid(NamedTuple):
    """Empty rows are left out. A text file's grid has its separator, and a workbook's its sheet's name.

    With no rows, `problem` says why they could not be read. With rows, it says what was left out.
    """

    rows: list[GridRow]
    sheet: str = ""
    separator: str = ""
    problem: FileProblem | None = None
    was_garbled: bool = False


def read_grids(data: bytes, sheet: str = "") -> Iterator[Grid]:
    if len(data) > MOST_BYTES:
        raise RejectedFile.because("too-large")
    if data.startswith((ZIP, OLD_EXCEL)):
        return map(_sheet_grid, read_workbook(data, sheet))
    text = mended(written := _decoded(data))
    return (grid._replace(was_garbled=text != written) for grid in _splits(text.lstrip("\ufeff")))


def _sheet_grid(read: dict[str, Any]) -> Grid:
    name = read["sheet"]
    if code := read.get("problem"):
        return Grid([], name, problem=FileProblem(code, params={"sheet": name}))
    width = max((len(cells) for _number, cells in read["rows"]), default=0)
    rows = [
        GridRow(number, [*map(mended, cells), *[""] * (width - len(cells))]) for number, cells in read["rows"]
    ]
    was_garbled = any(
        row.cells[: len(cells)] != cells for row, (_, cells) in zip(rows, read["rows"], strict=True)
    )
    strays = FileProblem("stray-cells", params={"sheet": name, "row": read["first_stray"]})
    return Grid(rows, name, problem=strays if read["first_stray"] else None, was_garbled=was_garbled)


def _decoded(data: bytes) -> str:
    try:
        text = decode_text(data, guess=True, controls=20 + len(data) // 50)
    except NotText:
        raise RejectedFile.because("unreadable") from None
    if _DOCUMENT.match(text):
        raise RejectedFile.because("unreadable")
    return text


def _splits(text: str) -> Iterator[Grid]:
    named = _NAMED_SEPARATOR.match(text)
    likeliest_first = sorted((mark for mark in SEPARATORS if mark in text), key=text.count, reverse=True)
    table = f"\n{text[named.end() :].lstrip(chr(10))}" if named else text
    cells_left = MOST_FILLED_CELLS_OF_TEXT
    for separator in named[1] if named else likeliest_first or ["\t"]:
        with suppress(ValueError):
            yield (grid := _split(table, separator, cells_left))
            cells_left -= sum(row.count_filled() for row in grid.rows)


def _split(text: str, separator: str, cells_left: int) -> Grid:
    rows, number = [], 0
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=separator != " ")
    try:
        for number, cells in enumerate(reader, 1):
            if number > LAST_ROW:
                raise RejectedFile.because("too-many-rows")
            near = [cell and unguarded(cell) for cell in cells[:MOST_COLUMNS]]
            if "".join(near).strip():
                rows.append(row := GridRow(number, near))
                cells_left -= row.count_filled()
            if cells_left < 0:
                raise RejectedFile.because("too-many-cells")
    except csv.Error:
        return Grid([], problem=FileProblem("huge-row", number + 1))
    return Grid(rows, separator=separator)


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=None):
        if len(line) > LONGEST_LINE:
            raise csv.Error
        yield line
