"""The program that reads a workbook from standard input with calamine, and answers in lines of JSON.

A tiny file with one far cell can make calamine ask for gigabytes, or abort its process. That process must
not be the server's. Each sheet is named before it is read, so that `workbooks.py` can tell which one did it.
"""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from games.capped import receive, say
from games.files import limits
from games.files.text import mend_accents


class WorksheetReader:
    """Reads sheets in turn, within the cells and letters allowed to the whole workbook.

    A sheet that does not fit is refused, and takes nothing from the others.
    """

    def __init__(self, last_row: int) -> None:
        self.last_row = last_row
        self.cells_left, self.letters_left = limits.MOST_WORKBOOK_CELLS, limits.MOST_WORKBOOK_LETTERS

    def read(self, sheet: CalamineSheet) -> dict[str, Any]:
        """Return a sheet's rows and the first row with a stray cell, or the problem that refuses it."""
        kept: list[tuple[int, list[str]]] = []
        first_stray, rows_below, width, letters = None, 0, 0, 0
        for number, cells in _filled_rows(sheet):
            far = cells[limits.MOST_COLUMNS :] if number <= self.last_row else cells
            if far.count("") < len(far):
                first_stray = first_stray or number
            if number > self.last_row:
                rows_below += 1
                # Rows that follow closely on the table are part of it, and no strays.
                runs_on = kept and kept[-1][0] > self.last_row - limits.MOST_STRAY_ROWS
                if runs_on or rows_below > limits.MOST_STRAY_ROWS:
                    return {"problem": "sheet-too-long"}
            elif texts := _texts(cells[: limits.MOST_COLUMNS]):
                kept.append((number, texts))
                width, letters = max(width, len(texts)), letters + sum(map(len, texts))
                if width * len(kept) > self.cells_left or letters > self.letters_left:
                    return {"problem": "sheet-too-large"}
        if first_stray and not kept:
            return {"problem": "sheet-too-far"}
        self.cells_left -= width * len(kept)
        self.letters_left -= letters
        mend = cache(mend_accents)
        rows = [(number, [cell if cell.isascii() else mend(cell) for cell in row]) for number, row in kept]
        problem = "stray-cells" if first_stray else ""
        return {"rows": rows, "was_garbled": rows != kept, "problem": problem, "first_stray": first_stray}


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[object]]]:
    if not sheet.start:
        return
    margin: list[object] = [""] * sheet.start[1]
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield number, [*margin, *cells]


def _texts(cells: Sequence[object]) -> list[str]:
    """Write a row's cells as text, up to the last one that is filled."""
    texts = [_text(cell) if cell != "" else "" for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = str(int(cell)) if cell.is_integer() else f"{cell:.6f}".rstrip("0").rstrip(".")
        # A fourth decimal keeps 1.825 from being taken for a number with a thousands separator.
        return f"{text}0" if text[-4:-3] == "." else text
    # One letter too many shows that the cell was cut.
    return str(cell).strip()[: limits.LONGEST_CELL + 1]


def main() -> None:
    asked, data = receive()
    reader = WorksheetReader(asked["last_row"])
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible):
            if asked["sheet"] in ("", name) and name not in asked["passed_over"]:
                say(reading=name)
                say(sheet=name, **reader.read(workbook.get_sheet_by_name(name)))
    except PasswordError:
        say(end="password")
    except MemoryError:
        raise
    except BaseException as error:  # A panic in the library is no Exception.
        # Past calamine's own limit on cells, the program ends in silence, as it does past ours.
        if "limit exceeded" not in str(error):
            say(end="unreadable-workbook")
    else:
        say(end="")


if __name__ == "__main__":
    main()
