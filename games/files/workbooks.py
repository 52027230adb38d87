"""Reads a workbook in a process of its own, within limits of time and memory that hold on every system."""

import io
import time
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.capped import Caps, answers_of
from games.files.limits import MEGABYTE, MOST_COLUMNS, MOST_UNPACKED_MEGABYTES, Limits
from games.files.problems import FileProblem, RejectedFile

ZIP, OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
PATIENCE_SECONDS = 30
# In the processor's time. A real table is large on disk, so a small file is given less.
SECONDS_AN_ATTEMPT, MORE_SECONDS_A_MEGABYTE = 5, 12
# An xls is laid out whole before any sheet can be named, and a cell in the far corner takes 540 MB.
MOST_MEMORY = {ZIP: 400 * MEGABYTE, OLD_EXCEL: 600 * MEGABYTE}
READER = "games.files.workbook_reader"

# A row's number, from 1, and its cells.
NumberedCells = tuple[int, list[str]]


@dataclass(frozen=True)
class Worksheet:
    """One sheet of a workbook. `problem` says what was left out of it, or why it has no rows."""

    sheet: str
    filled_rows: Sequence[NumberedCells] = ()
    problem: FileProblem | None = None
    was_garbled: bool = False
    # Only a text has one.
    separator = ""

    def rows(self) -> Iterator[NumberedCells]:
        """Yield the number and cells of each row that is not empty. All have as many cells."""
        width = max((len(cells) for _number, cells in self.filled_rows), default=0)
        return ((number, cells + [""] * (width - len(cells))) for number, cells in self.filled_rows)


def read_workbook(data: bytes, limits: Limits, sheet: str) -> list[Worksheet]:
    """Read each visible sheet, or only the one that is named.

    A sheet that takes too much memory or time stops the reader, which is started again without that sheet.
    """
    if data.startswith(ZIP) and _unpacked_size(data) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise RejectedFile.because("too-large-unpacked", limit=MOST_UNPACKED_MEGABYTES)
    deadline = time.monotonic() + PATIENCE_SECONDS
    seconds = SECONDS_AN_ATTEMPT + MORE_SECONDS_A_MEGABYTE * len(data) / MEGABYTE
    costly: list[str] = []
    while True:
        caps = Caps(MOST_MEMORY[data[:4]], min(seconds, deadline - time.monotonic()))
        asked = {"sheet": sheet, "passed_over": costly, "last_row": limits.last_row}
        answers = list(answers_of(READER, asked, data, caps))
        last = answers[-1] if answers else {}
        if last.get("end") == "":
            answers += [{"sheet": name, "problem": "sheet-too-costly"} for name in costly]
            sheets = [_sheet(answer, limits) for answer in answers if "sheet" in answer]
            if sheet and not sheets:
                raise RejectedFile.because("no-such-sheet", sheet=sheet)
            return sheets
        costly += [last["reading"]] if "reading" in last else []
        if "reading" not in last or time.monotonic() >= deadline:
            break
    if costly:
        raise RejectedFile.because("sheet-too-costly", sheet=costly[0])
    raise RejectedFile.because(last.get("end", "workbook-too-costly"))


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise RejectedFile.because("unreadable") from None


def _sheet(answer: dict[str, Any], limits: Limits) -> Worksheet:
    name, code = answer["sheet"], answer["problem"]
    params = {"sheet": name, "limit": limits.rows, "columns": MOST_COLUMNS, "row": answer.get("first_stray")}
    problem = FileProblem(code, params=params) if code else None
    return Worksheet(name, answer.get("rows", ()), problem, answer.get("was_garbled", False))
