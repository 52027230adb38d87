"""From a CSV file, gzipped or not, to the cells of the columns that are wanted."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import IO, NamedTuple

from games.lexicon.text import NotText, encoding_of
from tournaments.transfer.spreadsheets.cells import tidy_cell, unguarded
from tournaments.transfer.spreadsheets.grids import SEPARATORS
from tournaments.transfer.spreadsheets.headers import words_of
from tournaments.transfer.spreadsheets.mojibake import mended
from tournaments.transfer.spreadsheets.records import RejectedFile

MOST_MEGABYTES = 100
MOST_ROWS = 1_000_000
MOST_CELLS = 30_000_000
LONGEST_ROW = 100_000
ROWS_SEARCHED = 20
_GZIP = b"\x1f\x8b"


class _Text(NamedTuple):
    """A file that is decoded a line at a time, since its whole text can take four times its size."""

    data: bytes
    encoding: str

    def lines(self) -> Iterator[str]:
        """A line that is too long comes in parts. DOS ended its files with Ctrl-Z."""
        file = io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
        while line := file.readline(LONGEST_ROW + 1):
            yield line.rstrip("\x1a") if len(line) <= LONGEST_ROW else line


def read_rows(
    file: IO[bytes], needed: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Yield each filled row's number, and its cells in the order asked for."""
    text = _text_of(file)
    separator, header_row, titles = _find_header(text, needed)
    wanted = [*needed, *optional]
    if doubled := [name for name in wanted if titles.count(name) > 1]:
        raise RejectedFile.because("column-twice", header_row, value=doubled[0])
    columns = [titles.index(name) if name in titles else len(titles) for name in wanted]
    cleaned = cache(lambda cell: tidy_cell(unguarded(cell)))
    for number, cells in islice(_split(text.lines(), separator), header_row, None):
        if number > header_row + MOST_ROWS:
            raise RejectedFile.because("too-many-games", limit=MOST_ROWS)
        if _is_misaligned(cells, separator, len(titles)):
            raise RejectedFile.because("misaligned", number, separator=separator)
        picked = [cleaned(cells[column]) if column < len(cells) else "" for column in columns]
        is_header_again = _title(picked[0]) == needed[0] and list(map(_title, cells)) == titles
        if any(picked) and not is_header_again:
            yield number, picked


def _is_misaligned(cells: Sequence[str], separator: str, width: int) -> bool:
    """Whether a separator inside a cell, or an unclosed quote, has shifted or swallowed what follows."""
    if len(cells) < width:
        return any("\n" in cell for cell in cells) or separator in "".join(cells[-1:])
    swallowed = any("\n" in cell and cell.count(separator) >= width - 1 for cell in cells)
    return swallowed or any(map(str.strip, cells[width:]))


def _text_of(file: IO[bytes]) -> _Text:
    most_bytes = MOST_MEGABYTES * 2**20
    data = file.read(most_bytes + 1)
    try:
        if data.startswith(_GZIP) and len(data) <= most_bytes:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
        if len(data) > most_bytes:
            raise RejectedFile.because("too-many-bytes", limit=MOST_MEGABYTES)
        return _Text(data, encoding_of(data, guess=True))
    except (NotText, gzip.BadGzipFile, EOFError, zlib.error):
        raise RejectedFile.because("not-csv") from None


def _find_header(text: _Text, needed: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, number and titles of the first row that has all the needed columns."""
    top = list(islice(text.lines(), ROWS_SEARCHED))
    fewest_missing = list(needed)
    for separator in sorted(SEPARATORS, key="".join(top).count, reverse=True):
        for number, cells in _split(top, separator):
            titles = list(map(_title, cells))
            if not (missing := [name for name in needed if name not in titles]):
                return separator, number, titles
            fewest_missing = min(fewest_missing, missing, key=len)
    raise RejectedFile.because("no-columns", missing=", ".join(fewest_missing), needed=",".join(needed))


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    number = length = cell_count = 0

    def bounded() -> Iterator[str]:
        """Measure rows and not lines, since quotes can carry a row over any number of them."""
        nonlocal length
        for line in lines:
            if (length := length + len(line)) > LONGEST_ROW:
                raise csv.Error
            yield mended(line)

    try:
        for number, cells in enumerate(csv.reader(bounded(), delimiter=separator, skipinitialspace=True), 1):
            length, cell_count = 0, cell_count + len(cells)
            if cell_count > MOST_CELLS:
                raise RejectedFile.because("too-many-cells", limit=MOST_CELLS)
            yield number, cells
    except csv.Error:
        raise RejectedFile.because("huge-row", number + 1) from None


@lru_cache(maxsize=1024)
def _title(cell: str) -> str:
    return "_".join(words_of(cell))
