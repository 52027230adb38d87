"""A program of its own: a workbook on standard input, and its sheets as JSON on standard output.

The library lays a sheet out whole in memory, so a tiny file with one far cell can ask for gigabytes and
abort its process. That process must not be the server's.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

MOST_MEMORY = 600 * 2**20
MOST_CELLS = 3_000_000


def text(cell: object) -> str:
    if isinstance(cell, float):
        # Six decimals, so that 1.825 is never taken for a number with a thousands separator.
        return str(int(cell)) if cell.is_integer() else f"{cell:.6f}"
    return str(cell)


def sheets(data: bytes, most_rows: int) -> object:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found, cells = [], 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if last_row > most_rows or cells > MOST_CELLS:
            return "too-many-rows"
        found.append([about.name, [[text(cell) for cell in row] for row in sheet.to_python(False)]])
    return found


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        answer = sheets(sys.stdin.buffer.read(), int(sys.argv[1]))
    except PasswordError:
        answer = "password"
    except MemoryError:
        answer = "too-many-rows"
    except BaseException:  # A panic in the library is no Exception.
        answer = "unreadable"
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
