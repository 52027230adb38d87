"""Ways to get the filled rows of a workbook's visible sheets. They run in `workbook_reader`'s process."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from python_calamine import CalamineWorkbook, SheetVisibleEnum

# A row's number and its cells. An empty cell is "".
NumberedCells = tuple[int, Sequence[object]]
# A sheet's name, and its rows, which are read only when they are asked for.
NamedRows = tuple[str, Iterator[NumberedCells]]


def laid_out_sheets(data: bytes) -> Iterator[NamedRows]:
    """Fast, and for every format, but each cell up to the farthest takes memory, even if empty."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            yield about.name, _laid_out_rows(workbook, about.name)


def _laid_out_rows(workbook: CalamineWorkbook, name: str) -> Iterator[NumberedCells]:
    sheet = workbook.get_sheet_by_name(name)
    if not sheet.start:
        return
    margin: list[object] = [""] * sheet.start[1]
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield number, [*margin, *cells]


def streamed_xlsx_sheets(data: bytes) -> Iterator[NamedRows]:
    """Ten times slower, but it holds one row at a time."""
    import openpyxl  # Slow to import, and seldom needed.

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _streamed_rows(sheet)


def _streamed_rows(sheet: Any) -> Iterator[NumberedCells]:
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells:
            yield (
                number,
                ["" if cell.value is None or cell.data_type == "e" else cell.value for cell in cells],
            )
