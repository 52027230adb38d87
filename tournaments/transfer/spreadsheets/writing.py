"""Writes tables as CSV and as workbooks, in which no text can become a formula."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from typing import Any

from tournaments.text import tidy
from tournaments.transfer.spreadsheets.cells import guarded

Value = str | int | float | datetime.date | None
LONGEST_TITLE = 31
WIDEST_COLUMN = 60
PORTRAIT_WIDTH = 95
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")
# Excel reads _x0041_ as an escaped letter.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# A program may split a line at commas and semicolons alike, and then only quotes keep such a text whole.
_FORMULA_ONCE_SPLIT = re.compile(r"[,;] ?[=+\-@]")


@dataclass(frozen=True)
class CodedValue:
    """A value that scripts get as its code, and people in words."""

    code: str
    words: str


@dataclass(frozen=True)
class ExportTable:
    """A table to export. `columns` maps each header for scripts ("rank") to the one for people ("Rang")."""

    title: str
    columns: Mapping[str, str]
    rows: Sequence[Sequence[Value | CodedValue]]


def in_codes(table: ExportTable) -> list[list[Value]]:
    return [[cell.code if isinstance(cell, CodedValue) else cell for cell in row] for row in table.rows]


def csv_for_scripts(table: ExportTable) -> str:
    return _csv([list(table.columns), *in_codes(table)], ",", ".", "\n")


def csv_for_people(table: ExportTable, decimal_mark: str) -> bytes:
    """Write CSV for Excel: with a byte-order mark, and semicolons where the decimal mark is a comma."""
    separator = ";" if decimal_mark == "," else ","
    return _csv([list(table.columns.values()), *in_words(table)], separator, decimal_mark, "\r\n").encode(
        "utf-8-sig"
    )


def workbook(tables: Iterable[ExportTable], heading: str) -> bytes:
    from openpyxl import Workbook  # Slow to import, and most processes never need it.

    book, titles = Workbook(write_only=True), set[str]()
    for table in tables:
        titles.add((title := _free_title(table.title, titles)).casefold())
        _fill(book.create_sheet(title), table, heading)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def in_words(table: ExportTable) -> list[list[Value]]:
    return [[cell.words if isinstance(cell, CodedValue) else cell for cell in row] for row in table.rows]


def _csv(rows: Iterable[Sequence[Value]], separator: str, decimal_mark: str, line_end: str) -> str:
    def written(cell: Value) -> Value:
        if isinstance(cell, float):
            return f"{cell:g}".replace(".", decimal_mark)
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


def _free_title(title: str, taken: Collection[str]) -> str:
    """Make a valid name for a tab that no earlier tab has. `taken` has their names, case-folded."""
    bare = _cut(_NOT_IN_A_TITLE.sub(" ", tidy(title)), LONGEST_TITLE).strip("' ") or "-"
    numbered = (f"{_cut(bare, LONGEST_TITLE - 5).strip()} {number}" for number in count(len(taken) + 1))
    return next(one for one in chain([bare], numbered) if one.casefold() not in taken)


def _cut(text: str, length: int) -> str:
    """Cut a text to a length as Excel counts it, where an emoji is two characters."""
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", errors="ignore")


def _fill(sheet: Any, table: ExportTable, heading: str) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    def text_cell(text: str, is_risky: bool) -> Any:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        if is_risky:
            cell.quotePrefix = True
        return cell

    def cell_of(value: Value) -> Any:
        if not isinstance(value, str):
            return value
        text, is_risky = _as_stored(value)
        # A bare value is much quicker to write than a cell.
        return text_cell(text, is_risky) if is_risky else text or None

    headers, rows = list(table.columns.values()), in_words(table)
    widths = [_width(header, column) for header, *column in zip(headers, *rows, strict=True)]
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headers))}{len(rows) + 1}"
    _prepare_for_print(sheet, heading, is_wide=sum(widths) > PORTRAIT_WIDTH)
    header_cells = [text_cell(*_as_stored(header)) for header in headers]
    font, fill = Font(name="Calibri", size=11, bold=True, color="FFFFFF"), PatternFill("solid", "6B1227")
    for cell in header_cells:
        cell.font, cell.fill = font, fill
    sheet.append(header_cells)
    for row in rows:
        sheet.append([cell_of(value) for value in row])


@lru_cache(maxsize=4096)
def _as_stored(text: str) -> tuple[str, bool]:
    """Return a text as the file holds it, and whether editing its cell could turn it into a formula."""
    text = _LOOKS_ESCAPED.sub("_x005F_", tidy(text))
    return text, text != guarded(text)


def _width(header: Value, column: Sequence[Value]) -> float:
    """A column's width, allowing for the filter's button in the header and for wide capitals."""
    longest = max(map(str, set(column) - {None}), key=len, default="")
    return min(
        max(len(str(header)) + 4, len(longest) * (1.4 if longest.isupper() else 1.05) + 2), WIDEST_COLUMN
    )


def _prepare_for_print(sheet: Any, heading: str, is_wide: bool) -> None:
    sheet.print_title_rows = "1:1"
    sheet.print_options.gridLines = True
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = 9, 0  # A4, and as many pages down as it takes.
    sheet.page_setup.orientation = "landscape" if is_wide else "portrait"
    sheet.oddHeader.left.text, sheet.oddHeader.right.text = tidy(heading)[:100].replace("&", "&&"), "&A"
    sheet.oddFooter.center.text = "&P / &N"
