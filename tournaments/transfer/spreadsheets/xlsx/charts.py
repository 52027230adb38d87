"""Draws a table as a chart that can still be read when it is printed in black and white."""

import math
from collections.abc import Sequence
from typing import Any

from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.legend import Legend
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from tournaments.transfer.spreadsheets.reports import ChartKind
from tournaments.transfer.spreadsheets.writing import ExportTable, Value, in_words
from tournaments.transfer.spreadsheets.xlsx.cells import BURGUNDY, as_stored

CHART_ROWS = 27
PENS: Sequence[tuple[str, Any, Any]] = (
    (BURGUNDY, "circle", "solid"),
    ("1F5C99", "square", "solid"),
    ("B7791F", "triangle", "solid"),
    ("2F7D4F", "diamond", "dash"),
    ("555555", "circle", "sysDot"),
)
LINE_WIDTH = 25_400  # Two points.
MOST_GRID_LINES = 12


def draw(sheet: Any, kind: ChartKind, table: ExportTable, last_row: int) -> None:
    """Add a chart of a table below it. The table's last row is the sheet's `last_row`."""
    header_row = last_row - len(table.rows)
    chart = (_bars if kind == ChartKind.BARS else _ranks)(sheet, table, header_row)
    chart.x_axis.delete, chart.roundedCorners = False, False
    corners = AnchorMarker(row=last_row + 1), AnchorMarker(col=len(table.columns), row=last_row + CHART_ROWS)
    chart.anchor = TwoCellAnchor("oneCell", *corners)
    sheet.add_chart(chart)


def _bars(sheet: Any, table: ExportTable, header_row: int) -> Any:
    rows, chart = in_words(table), BarChart(barDir="bar", gapWidth=45, varyColors=False)
    first, last = header_row + 1, header_row + len(rows)
    bars = Series(
        tx=SeriesLabel(_texts(Reference(sheet, 2, header_row), [list(table.columns.values())[1]])),
        cat=AxDataSource(strRef=_texts(Reference(sheet, 1, first, 1, last), [row[0] for row in rows])),
        val=_figures(Reference(sheet, 2, first, 2, last), [row[1] for row in rows]),
        spPr=GraphicalProperties(solidFill=BURGUNDY),
    )
    hidden: Any = dict.fromkeys(("showSerName", "showCatName", "showLegendKey", "showPercent"), False)
    bars.dLbls = DataLabelList(showVal=True, **hidden)
    chart.series.append(bars)
    chart.legend = chart.y_axis.majorGridlines = None
    chart.x_axis.scaling.orientation = "maxMin"
    chart.y_axis.delete, chart.y_axis.scaling.min = True, 0
    return chart


def _ranks(sheet: Any, table: ExportTable, header_row: int) -> Any:
    rows, chart, last = in_words(table), LineChart(varyColors=False), len(table.columns)
    rounds = _texts(Reference(sheet, 2, header_row, last, header_row), list(table.columns.values())[1:])
    for at, ((name, *ranks), (colour, symbol, dash)) in enumerate(zip(rows, PENS, strict=False)):
        row, line = header_row + 1 + at, LineProperties(solidFill=colour, w=LINE_WIDTH, prstDash=dash)
        dot = GraphicalProperties(solidFill=colour, ln=LineProperties(solidFill=colour))
        chart.series.append(
            Series(
                idx=at,
                order=at,
                tx=SeriesLabel(_texts(Reference(sheet, 1, row), [name])),
                cat=AxDataSource(strRef=rounds),
                val=_figures(Reference(sheet, 2, row, last, row), ranks),
                spPr=GraphicalProperties(ln=line),
                marker=Marker(symbol=symbol, size=9, spPr=dot),
                smooth=False,
            )
        )
    lowest = max(rank for row in rows for rank in row[1:] if isinstance(rank, int))
    axis: Any = chart.y_axis
    axis.delete, axis.scaling.orientation, axis.scaling.min = False, "maxMin", 1
    axis.majorUnit = 1 + (lowest - 1) // MOST_GRID_LINES
    axis.scaling.max = 1 + axis.majorUnit * max(math.ceil((lowest - 1) / axis.majorUnit), 1)
    axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="DDDDDD"))
    chart.legend = Legend(legendPos="b", overlay=False)
    return chart


def _texts(cells: Reference, texts: Sequence[Value]) -> StrRef:
    """Refer to cells, with a copy of their texts for a viewer that does not calculate."""
    points = [StrVal(at, as_stored(str(text))[0]) for at, text in enumerate(texts)]
    return StrRef(str(cells), StrData(len(points), points))


def _figures(cells: Reference, figures: Sequence[Value]) -> NumDataSource:
    points = [NumVal(at, v=figure) for at, figure in enumerate(figures) if figure is not None]
    return NumDataSource(NumRef(str(cells), NumData("General", len(figures), points)))
