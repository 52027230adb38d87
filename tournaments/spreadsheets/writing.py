"""Writing tables as CSV and as workbooks. Text is always stored as text."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from typing import Any

from tournaments.spreadsheets.cells import guarded
from tournaments.text import tidy

Value = str | int | float | datetime.date | None
LONGEST_TITLE = 31
WIDEST_COLUMN = 60
PORTRAIT_WIDTH = 95
PIXELS_OF_A_DIGIT = 7
A4 = 9
_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#6B1227"}
STYLES: dict[str, dict[str, Any]] = {
    "header": _HEADER,
    "quoted header": _HEADER | {"quote_prefix": True},
    "quoted": {"quote_prefix": True},
    "date": {"num_format": "yyyy-mm-dd"},
}
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")
# A program may split a line at commas and semicolons alike, and then only quotes keep such a text whole.
_FORMULA_ONCE_SPLIT = re.compile(r"[,;] ?[=+\-@]")


@dataclass(frozen=True)
class CodedValue:
    """A value that scripts get as its code, and people in words."""

    code: str
    words: str


@dataclass(frozen=True)
class ExportTable:
    """`columns` maps the header that scripts get to the one that people do."""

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
    from xlsxwriter import Workbook  # Slow to import, and most processes never need it.

    file, titles = io.BytesIO(), set[str]()
    # In memory, so that it can be written while the disk is full.
    with Workbook(file, {"in_memory": True}) as book:
        styles = {name: book.add_format(style) for name, style in STYLES.items()}
        for table in tables:
            titles.add((title := _free_title(table.title, titles)).casefold())
            _fill(book.add_worksheet(title), table, heading, styles)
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
    """Make a tab's name. `taken` has those of the earlier tabs, case-folded."""
    bare = _cut(_NOT_IN_A_TITLE.sub(" ", tidy(title)), LONGEST_TITLE).strip("' ") or "-"
    numbered = (f"{_cut(bare, LONGEST_TITLE - 5).strip()} {number}" for number in count(len(taken) + 1))
    return next(one for one in chain([bare], numbered) if one.casefold() not in taken)


def _cut(text: str, length: int) -> str:
    """Cut a text to a length as Excel counts it, where an emoji is two characters."""
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", errors="ignore")


def _fill(sheet: Any, table: ExportTable, heading: str, styles: Mapping[str, Any]) -> None:
    headers, rows = list(table.columns.values()), in_words(table)
    widths = [_width(header, column) for header, *column in zip(headers, *rows, strict=True)]
    for column, (header, width) in enumerate(zip(headers, widths, strict=True)):
        sheet.set_column_pixels(column, column, round(width * PIXELS_OF_A_DIGIT))
        text, is_risky = _as_stored(header)
        sheet.write_string(0, column, text, styles["quoted header" if is_risky else "header"])
    # Never the library's `write`, which would take some texts for formulas or links.
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, str):
                text, is_risky = _as_stored(value)
                if text:
                    sheet.write_string(number, column, text, styles["quoted"] if is_risky else None)
            elif isinstance(value, datetime.date):
                sheet.write_datetime(number, column, value, styles["date"])
            elif value is not None:
                sheet.write_number(number, column, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(headers) - 1)
    _prepare_for_print(sheet, heading, is_wide=sum(widths) > PORTRAIT_WIDTH)


@lru_cache(maxsize=4096)
def _as_stored(text: str) -> tuple[str, bool]:
    """Return a text on one line, and whether editing its cell could turn it into a formula."""
    text = tidy(text)
    return text, text != guarded(text)


def _width(header: Value, column: Sequence[Value]) -> float:
    """A column's width, allowing for the filter's button in the header and for wide capitals."""
    longest = max(map(str, set(column) - {None}), key=len, default="")
    return min(
        max(len(str(header)) + 4, len(longest) * (1.4 if longest.isupper() else 1.05) + 2), WIDEST_COLUMN
    )


def _prepare_for_print(sheet: Any, heading: str, is_wide: bool) -> None:
    sheet.repeat_rows(0)
    sheet.hide_gridlines(0)  # Shown, and printed.
    sheet.set_paper(A4)
    sheet.fit_to_pages(1, 0)  # As many pages down as it takes.
    sheet.set_margins(left=0.75, right=0.75, top=1, bottom=1)
    if is_wide:
        sheet.set_landscape()
    sheet.set_header(f"&L{tidy(heading)[:100].replace('&', '&&')}&R&A", {"margin": 0.5})
    sheet.set_footer("&C&P / &N", {"margin": 0.5})
