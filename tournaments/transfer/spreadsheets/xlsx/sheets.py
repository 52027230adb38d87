"""Lays a table or a report out on its sheet, for the screen and for A4 paper."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table, TableColumn, TableStyleInfo

from tournaments.text import tidy
from tournaments.transfer.spreadsheets.reports import ReportTab
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable, shown
from tournaments.transfer.spreadsheets.xlsx.cells import RowWriter, as_stored
from tournaments.transfer.spreadsheets.xlsx.charts import CHART_ROWS, draw

# Widths are in characters, and heights in points.
WIDEST_COLUMN = 50
FORMATTED_WIDTH = 13
PORTRAIT_WIDTH = 105
# What a sheet in landscape holds before its print gets too small to read.
LANDSCAPE_WIDTH = 250
# A table whose pages can each repeat the players' names is split sooner.
NAMED_WIDTH = 180
REPORT_WIDTH = 88
LINE_HEIGHT = 15
MOST_HEADER_LINES = 3
# Excel refuses a header or a footer of more than 255 characters.
LONGEST_MARGIN_TEXT = 200


class Link(NamedTuple):
    tab: str
    about: str


def fill_table(writer: RowWriter, table: ExportTable, heading: str) -> None:
    sheet, widths = writer.sheet, _widths(table)
    area = f"A1:{get_column_letter(len(widths))}{len(table.rows) + 1}"
    _set_widths(sheet, widths)
    printed = widths
    if table.last_printed:
        printed = widths[: list(table.columns).index(table.last_printed) + 1]
        sheet.print_area = f"A1:{get_column_letter(len(printed))}{len(table.rows) + 1}"
    _prepare_for_print(sheet, heading, table.note, sum(printed))
    sheet.print_title_rows, sheet.print_options.gridLines = "1:1", True
    sheet.freeze_panes = "A2"
    if sum(printed) > NAMED_WIDTH and "player" in table.columns:
        sheet.page_setup.fitToWidth = math.ceil(sum(printed) / NAMED_WIDTH)
        named = list(table.columns).index("player") + 1
        sheet.print_title_cols = f"A:{get_column_letter(named)}"
        sheet.freeze_panes = f"{get_column_letter(named + 1)}2"
    # Excel refuses a table with no row, and a sheet's filter over a table's own.
    if table.excel_name and table.rows:
        sheet.tables.add(_excel_table(table, area))
    else:
        sheet.auto_filter.ref = area
    # The filters' buttons get a line of their own, so that they hide no header.
    sheet.row_dimensions[1].height = LINE_HEIGHT * (_header_lines(table, widths) + 1)
    wrapped = {column: "sentence" for column, width in enumerate(widths) if width == WIDEST_COLUMN}
    for row in _rows(writer, table, wrapped):
        writer.append(row)


def fill_report(writer: RowWriter, report: ReportTab, heading: str, links: Sequence[Link]) -> None:
    """Write a report. The links go to its right, where they are seen at once and are not printed."""
    sheet, links = writer.sheet, links if report.contents else ()
    widths = [max(column) for column in zip_longest(*map(_widths, report.sections), fillvalue=0)] or [1]
    widths = [width * max(1, REPORT_WIDTH / sum(widths)) for width in widths]
    margin = [3, *(_width(column) for column in zip(*links, strict=True))] if links else []
    _set_widths(sheet, [*widths, *margin])
    _prepare_for_print(sheet, heading, "", sum(widths))
    sheet.sheet_view.showGridLines = False
    beside = _contents(writer, report, links, len(widths) + 1)
    for row, aside in zip_longest(_report_rows(writer, report, widths), beside, fillvalue=list[Any]()):
        writer.append([*row, *[None] * (len(widths) + 1 - len(row)), *aside])
    last_row = writer.rows_written
    if report.chart:
        draw(sheet, report.chart, report.sections[-1], last_row)
        last_row += CHART_ROWS
        sheet.page_setup.fitToHeight = 1
    sheet.print_area = f"A1:{get_column_letter(len(widths))}{last_row}"


def _report_rows(writer: RowWriter, report: ReportTab, widths: Sequence[float]) -> Iterator[list[Any]]:
    sentences = [(report.heading, "heading", 1.6), *((line, "sentence", 1) for line in report.lines if line)]
    for number, (text, look, size) in enumerate(sentences, 1):
        writer.sheet.merged_cells.add(f"A{number}:{get_column_letter(len(widths))}{number}")
        writer.sheet.row_dimensions[number].height = LINE_HEIGHT * size * _lines(text, sum(widths) / size)
        yield [writer.cell(0, text, look)]
    for section in report.sections:
        yield []
        yield [writer.cell(0, section.title, "section")]
        writer.sheet.row_dimensions[writer.rows_written + 1].height = (
            LINE_HEIGHT * _header_lines(section, widths) + 2
        )
        looks = {at: "sentence" for at, width in enumerate(_widths(section)) if width == WIDEST_COLUMN}
        # With no grid, a text would run into the figure on its left.
        figures = [at for at in range(1, len(section.columns)) if _holds_figures(section, at)]
        indented = {at + 1: "indented" for at in figures if at + 1 not in figures}
        yield from _rows(writer, section, {0: "left"} | indented | looks)


def _contents(
    writer: RowWriter, report: ReportTab, links: Sequence[Link], column: int
) -> Iterator[list[Any]]:
    if links:
        yield [writer.cell(column, report.contents, "section")]
    for link in links:
        yield [writer.link(link.tab), writer.cell(column + 1, link.about)]


def _rows(writer: RowWriter, table: ExportTable, looks: dict[int, str]) -> Iterator[list[Any]]:
    """Yield a table's header, rows and totals. Each must be written before the next is asked for."""
    columns = range(len(table.columns))
    formats = {at: table.formats[key] for at, key in enumerate(table.columns) if key in table.formats}
    headers = {
        at: "header of figures" if at not in looks and _holds_figures(table, at) else "header"
        for at in columns
    }
    headers |= {at: "indented header" for at, look in looks.items() if look == "indented"}
    yield writer.cells(table.columns.values(), headers, {})
    writer.start_table(len(table.rows))
    for row in table.rows:
        yield writer.cells(row, looks, formats)
    if table.totals:
        yield []
        yield writer.cells(table.totals, dict.fromkeys(columns, "total"), formats)


def _holds_figures(table: ExportTable, column: int) -> bool:
    filled = (row[column] for row in table.rows if row[column] is not None)
    return not isinstance(shown(next(filled, "")), str)


def _excel_table(table: ExportTable, area: str) -> Table:
    headers = (as_stored(header)[0] for header in table.columns.values())
    return Table(
        displayName=table.excel_name,
        ref=area,
        autoFilter=AutoFilter(ref=area),
        tableColumns=[TableColumn(id=number, name=header) for number, header in enumerate(headers, 1)],
        tableStyleInfo=TableStyleInfo(name="TableStyleLight1", showRowStripes=True),
    )


def _widths(table: ExportTable) -> list[float]:
    """Each column's width: that of its cells, or what its header needs on a few lines."""
    rows = [*table.rows, *filter(None, [table.totals])]
    return [
        max(
            _width([*cells, *header.split()]),
            min(len(header) / MOST_HEADER_LINES + 4, WIDEST_COLUMN) if " " in header else 0,
            FORMATTED_WIDTH if key in table.formats else 0,
        )
        for (key, header), *cells in zip(table.columns.items(), *rows, strict=True)
    ]


def _width(cells: Iterable[Cell]) -> float:
    texts = (str(shown(cell)) for cell in set(cells) - {None})
    longest = max((len(text) * (1.3 if text.isupper() else 1.05) for text in texts), default=0)
    return min(longest + 2, WIDEST_COLUMN)


def _header_lines(table: ExportTable, widths: Sequence[float]) -> int:
    return max(_lines(text, width - 1) for text, width in zip(table.columns.values(), widths, strict=False))


def _lines(text: str, width: float) -> int:
    return 1 if len(text) <= width else len(textwrap.wrap(text, max(int(width), 1)))


def _set_widths(sheet: Any, widths: Sequence[float]) -> None:
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = round(width, 1)


def _prepare_for_print(sheet: Any, heading: str, note: str, width: float) -> None:
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = 9, 0  # A4, and as many pages down as it takes.
    sheet.page_setup.fitToWidth = math.ceil(width / LANDSCAPE_WIDTH)
    sheet.page_setup.orientation = "landscape" if width > PORTRAIT_WIDTH else "portrait"
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    sheet.oddHeader.left.text, sheet.oddHeader.right.text = _margin_text(heading), "&A"
    sheet.oddFooter.left.text, sheet.oddFooter.right.text = _margin_text(note) or None, "&P / &N"


def _margin_text(text: str) -> str:
    """Write a text for a printed header or footer, where "&" starts a code."""
    units = tidy(text).replace("&", "&&").encode("utf-16-le")[: 2 * LONGEST_MARGIN_TEXT]
    cut = units.decode("utf-16-le", errors="ignore")
    return cut[:-1] if (len(cut) - len(cut.rstrip("&"))) % 2 else cut
