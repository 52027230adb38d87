"""Writes a sheet's rows: text stays text, and figures stay numbers."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink

from tournaments.text import tidy
from tournaments.transfer.spreadsheets.cells import guarded
from tournaments.transfer.spreadsheets.writing import Cell, CodedValue, Formula, Uncounted

BURGUNDY = "6B1227"
# The built-in format that Excel and LibreOffice show as their user's country writes a date.
SHORT_DATE = FORMAT_DATE_XLSX14
# Excel reads _x0041_ as an escaped letter.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def _font(size: int = 11, **traits: Any) -> Font:
    return Font(name="Calibri", size=size, **traits)


def _header(side: str, indent: int = 0) -> dict[str, Any]:
    alignment = Alignment(horizontal=side, indent=indent, vertical="top", wrap_text=True)
    return {
        "font": _font(bold=True, color="FFFFFF"),
        "fill": PatternFill("solid", BURGUNDY),
        "alignment": alignment,
        # Or a header set to the right would read on into its neighbour.
        "border": Border(left=Side("medium", "FFFFFF")),
    }


LOOKS: Mapping[str, Mapping[str, Any]] = {
    "": {},
    "header": _header("left"),
    "header of figures": _header("right"),
    "indented header": _header("left", 1),
    "indented": {"alignment": Alignment(horizontal="left", indent=1)},
    "heading": {
        "font": _font(16, bold=True, color=BURGUNDY),
        "alignment": Alignment(vertical="top", wrap_text=True),
    },
    "section": {"font": _font(13, bold=True, color=BURGUNDY)},
    "sentence": {"alignment": Alignment(horizontal="left", vertical="top", wrap_text=True)},
    "left": {"alignment": Alignment(horizontal="left")},
    "total": {"font": _font(bold=True)},
    "link": {"font": _font(underline="single", color="0B4F9E")},
    "uncounted": {"font": _font(italic=True, color="6E6E6E"), "number_format": r"\(General\)"},
}


# A look, a number format, and whether the text must be kept from becoming a formula.
Style = tuple[str, str, bool]


class RowWriter:
    """Adds rows to a sheet, and keeps the values of the formulas among them."""

    def __init__(self, sheet: Any, models: dict[Style, Any]) -> None:
        """`models` keeps a cell of each style for the whole workbook, since styling one is slow."""
        self._models = models
        self.sheet, self.rows_written = sheet, 0
        self.formula_values: list[float] = []
        self._bare_texts: dict[Cell, str] = {}
        self._table_rows: dict[str, int] = {}
        self._styled: dict[tuple[int, str, str, bool], Any] = {}

    def append(self, cells: Sequence[Any]) -> None:
        """Write a row of what `cells` and `link` return."""
        self.sheet.append(cells)
        self.rows_written += 1

    def start_table(self, size: int) -> None:
        """Note, for its formulas, that the next rows are the `size` rows of a table."""
        self._table_rows = {"first": self.rows_written + 1, "last": self.rows_written + max(size, 1)}

    def cells(self, row: Iterable[Cell], looks: Mapping[int, str], formats: Mapping[int, str]) -> list[Any]:
        """Prepare a row, with the look and the number format of the columns that have one."""
        # A bare value is much quicker to write than a cell.
        cells, styled = list[Any](row), {*looks, *formats}
        for column, value in enumerate(cells):
            if column in styled:
                cells[column] = self.cell(column, value, looks.get(column, ""), formats.get(column, ""))
            elif value is not None and not isinstance(value, (int, float)):
                cells[column] = self._bare_texts.get(value) or self.cell(column, value)
                if isinstance(cells[column], str):
                    self._bare_texts[value] = cells[column]
        return cells

    def cell(self, column: int, value: Cell, look: str = "", number_format: str = "") -> Any:
        """Prepare one cell of the next row."""
        is_risky = False
        if isinstance(value, CodedValue):
            value = value.words
        if isinstance(value, str):
            value, is_risky = as_stored(value)
            if not (look or is_risky):
                return value or None
        elif isinstance(value, Formula):
            self.formula_values.append(value.value)
            value = "=" + value.text.format(row=self.rows_written + 1, **self._table_rows)
        elif isinstance(value, Uncounted):
            value, look = value.value, "uncounted"
        elif isinstance(value, datetime.date):
            number_format = SHORT_DATE
        if not (look or is_risky or number_format) or (value is None and not look):
            return value
        # A row is written at once, so the next can use the same cell.
        if (key := (column, look, number_format, is_risky)) not in self._styled:
            self._styled[key] = self._new_cell(look, number_format, is_risky)
        cell = self._styled[key]
        cell.value = value
        if is_risky:
            cell.data_type = "s"
        return cell

    def link(self, tab: str) -> Any:
        """Prepare a cell that names another tab and leads to it."""
        text, is_risky = as_stored(tab)
        cell = self._new_cell("link", "", is_risky)
        cell.value, cell.data_type = text, "s"
        cell.hyperlink = Hyperlink(ref="", location=f"{quote_sheetname(tab)}!A1")
        return cell

    def _new_cell(self, look: str, number_format: str, is_risky: bool) -> Any:
        if (key := (look, number_format, is_risky)) not in self._models:
            model = self._models[key] = WriteOnlyCell(self.sheet)
            for name, style in LOOKS[look].items():
                setattr(model, name, style)
            if number_format:
                model.number_format = number_format
            if is_risky:
                model.quotePrefix = True
        cell = copy(self._models[key])
        cell.parent = self.sheet
        return cell


@lru_cache(maxsize=4096)
def as_stored(text: str) -> tuple[str, bool]:
    """Return a text as the file holds it, and whether editing its cell could turn it into a formula."""
    text = _LOOKS_ESCAPED.sub("_x005F_", tidy(text))
    return text, text != guarded(text)
