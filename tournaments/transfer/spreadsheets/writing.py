"""The tables that are exported, and their CSV, in which no text can become a formula."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tournaments.text import tidy
from tournaments.transfer.spreadsheets.cells import guarded

Value = str | int | float | datetime.date | None
# A program may split a line at commas and semicolons alike, and then only quotes keep such a text whole.
_FORMULA_ONCE_SPLIT = re.compile(r"[,;] ?[=+\-@]")


class CodedValue(NamedTuple):
    """A value that scripts get as its code, and people in words."""

    code: str
    words: str


class Uncounted(NamedTuple):
    """A figure that is in no total. A workbook shows it grey and in brackets."""

    value: float


class Formula(NamedTuple):
    """A formula such as "SUM(B{first}:B{last})", with its value for a viewer that does not calculate.

    `{row}` is the number of its row, and `{first}` and `{last}` those of its table's first and last rows. Its
    text must hold nothing that a user typed.
    """

    text: str
    value: float


Cell = Value | CodedValue | Uncounted | Formula


@dataclass(frozen=True)
class ExportTable:
    """A table to export. `columns` maps each header for scripts ("rank") to the one for people ("Rang").

    The fields after `rows` only serve in a workbook.
    """

    title: str
    columns: Mapping[str, str]
    rows: Sequence[Sequence[Cell]]
    # What the tab holds, beside the link to it.
    about: str = ""
    # Printed at the foot of each page.
    note: str = ""
    # Excel's number formats, by column.
    formats: Mapping[str, str] = field(default_factory=dict)
    # A row in bold below the others, which filters and sorting leave alone.
    totals: Sequence[Cell] = ()
    # With a name, the rows are an Excel table, which a pivot can take as its source.
    excel_name: str = ""
    # The column at which a printed page ends, if those after it would only make the print small.
    last_printed: str = ""

    def with_column(
        self, key: str, header: str, cells: Iterable[Cell], at: int | None = None
    ) -> "ExportTable":
        """Return the table with one more column, at the end or at the index `at`."""
        at = len(self.columns) if at is None else at
        columns = list(self.columns.items())
        rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(self.rows, cells, strict=False)]
        return replace(self, columns=dict([*columns[:at], (key, header), *columns[at:]]), rows=rows)

    def without(self, keys: Collection[str]) -> "ExportTable":
        kept = [at for at, key in enumerate(self.columns) if key not in keys]
        columns = {key: header for key, header in self.columns.items() if key not in keys}
        return replace(self, columns=columns, rows=[[row[at] for at in kept] for row in self.rows])


def in_codes(table: ExportTable) -> list[list[Value]]:
    return [
        [cell.code if isinstance(cell, CodedValue) else shown(cell) for cell in row] for row in table.rows
    ]


def in_words(table: ExportTable) -> list[list[Value]]:
    return [[shown(cell) for cell in row] for row in table.rows]


def shown(cell: Cell) -> Value:
    """Return what a person sees in a cell."""
    if not isinstance(cell, tuple):
        return cell
    return cell.words if isinstance(cell, CodedValue) else cell.value


def csv_for_scripts(table: ExportTable) -> str:
    return _csv([list(table.columns), *in_codes(table)], ",", ".", "\n")


def csv_for_people(table: ExportTable, decimal_mark: str) -> bytes:
    """Write CSV for Excel: with a byte-order mark, and semicolons where the decimal mark is a comma."""
    separator = ";" if decimal_mark == "," else ","
    return _csv([list(table.columns.values()), *in_words(table)], separator, decimal_mark, "\r\n").encode(
        "utf-8-sig"
    )


def _csv(rows: Iterable[Sequence[Value]], separator: str, decimal_mark: str, line_end: str) -> str:
    def written(cell: Value) -> Value:
        if isinstance(cell, float):
            return f"{cell:.12g}".replace(".", decimal_mark)
        return guarded(tidy(cell)) if isinstance(cell, str) else cell

    file = io.StringIO()
    plain, quoting = (
        csv.writer(file, delimiter=separator, lineterminator=line_end, quoting=manner)
        for manner in (csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC)
    )
    for row in rows:
        cells = [written(cell) for cell in row]
        is_risky = any(isinstance(cell, str) and _FORMULA_ONCE_SPLIT.search(cell) for cell in cells)
        (quoting if is_risky else plain).writerow(cells)
    return file.getvalue()
