"""From a file's bytes to grids of text: one for each sheet, or for each separator that might be meant."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from games.lexicon.text import NotText, decode_text
from tournaments.spreadsheets.cells import unguarded
from tournaments.spreadsheets.records import RejectedFile

MOST_BYTES = 10 * 2**20
MOST_UNPACKED_BYTES = 100 * 2**20
MOST_ROWS = 50_000
MOST_COLUMNS = 200
PATIENCE_SECONDS = 30
SEPARATORS = "\t;,|"
ZIP, OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*?[\r\n]', re.IGNORECASE)
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<html)", re.IGNORECASE)


class GridRow(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    """Empty rows are left out. A text file's grid has its separator, and a workbook's its sheet's name."""

    rows: list[GridRow]
    sheet: str = ""
    separator: str = ""


def read_grids(data: bytes) -> Iterator[Grid]:
    if len(data) > MOST_BYTES:
        raise RejectedFile.because("too-large")
    return _sheets(data) if data.startswith((ZIP, OLD_EXCEL)) else _splits(_decoded(data))


def _sheets(data: bytes) -> Iterator[Grid]:
    if data.startswith(ZIP) and _unpacked_size(data) > MOST_UNPACKED_BYTES:
        raise RejectedFile.because("too-large-unpacked")
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_reader.py")), str(MOST_ROWS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise RejectedFile.because("too-many-rows") from None
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise RejectedFile.because(answer)
    return (Grid(_filled(rows), sheet=name) for name, rows in answer)


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise RejectedFile.because("unreadable") from None


def _decoded(data: bytes) -> str:
    try:
        text = decode_text(data, guess=True, controls=20 + len(data) // 50)
    except NotText:
        raise RejectedFile.because("unreadable") from None
    if _DOCUMENT.match(text):
        raise RejectedFile.because("unreadable")
    if "Ã" in text:
        # UTF-8 that Excel opened as Windows-1252 and saved again.
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return text.lstrip("\ufeff")


def _splits(text: str) -> Iterator[Grid]:
    named = _NAMED_SEPARATOR.match(text)
    likeliest_first = sorted((mark for mark in SEPARATORS if mark in text), key=text.count, reverse=True)
    for separator in named[1] if named else likeliest_first or ["\t"]:
        lines = io.StringIO(f"\n{text[named.end() :].lstrip(chr(10))}" if named else text, newline=None)
        with suppress(csv.Error, ValueError):
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
            rows = [cells[:MOST_COLUMNS] for cells in islice(reader, MOST_ROWS + 2)]
            if len(rows) > MOST_ROWS + 1:
                raise RejectedFile.because("too-many-rows")
            yield Grid(_filled([unguarded(cell) for cell in cells] for cells in rows), separator=separator)


def _filled(rows: Iterable[list[str]]) -> list[GridRow]:
    return [GridRow(number, cells) for number, cells in enumerate(rows, 1) if any(map(str.strip, cells))]
