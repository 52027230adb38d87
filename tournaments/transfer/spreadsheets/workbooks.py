"""Reading a workbook in a process of its own, within limits of time and memory that hold on every system."""

import io
import time
import zipfile
from typing import Any, NamedTuple

from games.capped import Caps, answers_of
from tournaments.transfer.spreadsheets.bounds import MOST_UNPACKED_BYTES
from tournaments.transfer.spreadsheets.records import RejectedFile

ZIP, OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
PATIENCE_SECONDS = 30
# In the processor's time. A real table is large on disk, so a small file is given less.
SECONDS_AN_ATTEMPT, MORE_SECONDS_A_MEGABYTE = 5, 12
# An xls is laid out whole before any sheet can be named, and a cell in the far corner takes 540 MB.
MOST_MEMORY = {ZIP: 400 * 2**20, OLD_EXCEL: 600 * 2**20}
READER = "tournaments.transfer.spreadsheets.workbook_reader"


class Asked(NamedTuple):
    """With no `sheet`, all are read but those that have already stopped the reader."""

    sheet: str
    streamed: bool = False
    passed_over: tuple[str, ...] = ()


class Attempt(NamedTuple):
    """`end` is "" once all is read, else a problem's code, or None if the reader was stopped."""

    sheets: list[dict[str, Any]]
    end: str | None
    unfinished_sheet: str


def read_workbook(data: bytes, sheet: str) -> list[dict[str, Any]]:
    """What `workbook_reader` says of each visible sheet, or of the one that is named."""
    if data.startswith(ZIP) and _unpacked_size(data) > MOST_UNPACKED_BYTES:
        raise RejectedFile.because("too-large-unpacked")
    deadline = time.monotonic() + PATIENCE_SECONDS
    asked = Asked(sheet)
    attempt = _attempt(data, asked, deadline)
    if data.startswith(ZIP) and attempt.end in (None, "unreadable") and time.monotonic() < deadline:
        streamed = _attempt(data, asked._replace(streamed=True), deadline)
        if streamed.end != "unreadable":
            asked, attempt = asked._replace(streamed=True), streamed
    while attempt.unfinished_sheet and time.monotonic() < deadline:
        asked = asked._replace(passed_over=(*asked.passed_over, attempt.unfinished_sheet))
        attempt = _attempt(data, asked, deadline)
    outsize = [*asked.passed_over, *filter(None, [attempt.unfinished_sheet])]
    if attempt.end == "":
        return [*attempt.sheets, *({"sheet": name, "problem": "sheet-too-costly"} for name in outsize)]
    if outsize:
        raise RejectedFile.because("sheet-too-costly", sheet=outsize[0])
    raise RejectedFile.because(attempt.end or "workbook-too-costly")


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise RejectedFile.because("unreadable") from None


def _attempt(data: bytes, asked: Asked, deadline: float) -> Attempt:
    seconds = SECONDS_AN_ATTEMPT + MORE_SECONDS_A_MEGABYTE * len(data) / 2**20
    caps = Caps(MOST_MEMORY[data[:4]], min(seconds, deadline - time.monotonic()))
    messages = list(answers_of(READER, asked._asdict(), data, caps))
    last = messages[-1] if messages else {}
    return Attempt([one for one in messages if "sheet" in one], last.get("end"), last.get("reading", ""))
