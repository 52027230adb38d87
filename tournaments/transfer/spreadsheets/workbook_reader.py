"""A program of its own: a workbook on standard input, and lines of JSON on standard output.

A tiny file with one far cell can make the library ask for gigabytes, or abort its process. That process must
not be the server's. Each sheet is named before it is read, so that `workbooks.py` can tell which one did it.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from python_calamine import PasswordError

from games.capped import receive, say
from tournaments.transfer.spreadsheets import bounds, ods_rows, sheet_rows
from tournaments.transfer.spreadsheets.sheet_rows import NamedRows, NumberedCells


def text(cell: object) -> str:
    if isinstance(cell, float):
        # Six decimals, so that 1.825 is never taken for a number with a thousands separator.
        return str(int(cell)) if cell.is_integer() else f"{cell:.6f}"
    # One letter too many shows that the cell was cut.
    return str(cell).strip()[: bounds.LONGEST_CELL + 1]


class Allowance:
    """What is left for a workbook's sheets. One that does not fit takes nothing from the others."""

    def __init__(self) -> None:
        self.cells, self.letters = bounds.MOST_CELLS, bounds.MOST_LETTERS

    def take(self, rows: Iterator[NumberedCells]) -> dict[str, Any]:
        """A sheet's rows and the first one with a stray cell, or why it cannot be read."""
        kept: list[tuple[int, list[str]]] = []
        first_stray, rows_below, width, letters = None, 0, 0, 0
        for number, cells in rows:
            far = cells[bounds.MOST_COLUMNS :] if number <= bounds.LAST_ROW else cells
            if far.count("") < len(far):
                first_stray = first_stray or number
                rows_below += number > bounds.LAST_ROW
            if rows_below:
                runs_on = kept and kept[-1][0] > bounds.LAST_ROW - bounds.MOST_STRAY_ROWS
                if runs_on or rows_below > bounds.MOST_STRAY_ROWS:
                    return {"problem": "sheet-too-long"}
            elif number <= bounds.LAST_ROW and (texts := _near_texts(cells[: bounds.MOST_COLUMNS])):
                kept.append((number, texts))
                width, letters = max(width, len(texts)), letters + sum(map(len, texts))
                if width * len(kept) > self.cells or letters > self.letters:
                    return {"problem": "sheet-too-large"}
        if first_stray and not kept:
            return {"problem": "sheet-too-far"}
        self.cells, self.letters = self.cells - width * len(kept), self.letters - letters
        return {"rows": kept, "first_stray": first_stray}


def _near_texts(cells: Any) -> list[str]:
    texts = [text(cell) if cell != "" else "" for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def sheets(data: bytes, *, streamed: bool) -> Iterator[NamedRows]:
    if not streamed:
        return sheet_rows.laid_out_sheets(data)
    if ods_rows.CONTENT in zipfile.ZipFile(io.BytesIO(data)).namelist():
        return ods_rows.streamed_ods_sheets(data)
    return sheet_rows.streamed_xlsx_sheets(data)


def main() -> None:
    (asked, data), allowance = receive(), Allowance()
    try:
        for name, rows in sheets(data, streamed=asked["streamed"]):
            if asked["sheet"] in ("", name) and name not in asked["passed_over"]:
                say(reading=name)
                say(sheet=name, **allowance.take(rows))
    except PasswordError:
        say(end="password")
    except MemoryError:
        raise
    except BaseException:  # A panic in the library is no Exception.
        say(end="unreadable")
    else:
        say(end="")


if __name__ == "__main__":
    main()
