"""The one reader of tables: it turns CSV, TSV, pasted text, xlsx, xls and ods into rows of text."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.files.limits import Limits
from games.files.problems import RejectedFile
from games.files.text import decode_text, mend_accents
from games.files.workbooks import OLD_EXCEL, ZIP, NumberedCells, Worksheet, read_workbook

GZIP = b"\x1f\x8b"
# Of two that split as many lines, the first is the likelier, since names and numbers often hold commas.
SEPARATORS = "\t;|,"
LETTERS_SAMPLED = 100_000
_NAMED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[^\S\n]*(?=\n)', re.IGNORECASE)


@dataclass(frozen=True)
class SplitText:
    """A text as one separator splits it. Its rows are split only when they are asked for."""

    text: str
    separator: str
    limits: Limits
    was_garbled: bool = False
    # Only a workbook's sheet has these.
    sheet = ""
    problem = None

    def rows(self) -> Iterator[NumberedCells]:
        """Yield the number and cells of each row that is not empty. Raises RejectedFile past a limit."""
        limits = self.limits
        number = row_length = cell_count = 0

        def lines() -> Iterator[str]:
            # Rows are measured, and not lines, since quotes can carry a row over any number of lines.
            nonlocal row_length
            for line in re.finditer(".*\n|.+", self.text):
                if (row_length := row_length + line.end() - line.start()) > limits.longest_row:
                    raise csv.Error
                yield line[0]

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=self.separator != " ")
        try:
            for number, cells in enumerate(reader, 1):
                row_length, cell_count = 0, cell_count + len(cells)
                if number > limits.last_row:
                    raise RejectedFile.because("too-many-rows", limit=limits.rows)
                if cell_count > limits.cells:
                    raise RejectedFile.because("too-many-cells", limit=limits.cells)
                if "".join(cells).strip():
                    yield number, cells
        except csv.Error:
            raise RejectedFile.because("huge-row", number + 1) from None


Table = Worksheet | SplitText


def read_tables(data: bytes, limits: Limits, sheet: str = "") -> Sequence[Table]:
    """Return the tables that a file may hold. The caller keeps the one in which it finds its columns.

    A workbook gives one for each visible sheet, or only `sheet`. A text gives one for each separator that it
    holds, the likeliest first. Either may be gzipped. Raises RejectedFile for any other file.
    """
    if data.startswith(GZIP) and len(data) <= limits.most_bytes:
        data = _gunzipped(data, limits.most_bytes + 1)
    if len(data) > limits.most_bytes:
        raise RejectedFile.because("too-large", limit=limits.megabytes)
    if data.startswith((ZIP, OLD_EXCEL)):
        return read_workbook(data, limits, sheet)
    text = mend_accents(written := decode_text(data))
    return split_text(text.lstrip("\ufeff"), limits, was_garbled=text != written)


def split_text(text: str, limits: Limits, *, was_garbled: bool = False) -> list[SplitText]:
    """Split a text at the separator that its first line names ("sep=;"), or else at each that it holds."""
    if named := _NAMED_SEPARATOR.match(text):
        return [SplitText(text[named.end() :], named[1], limits, was_garbled)]
    lines = text[:LETTERS_SAMPLED].splitlines()
    held = [mark for mark in SEPARATORS if mark in text] or ["\t"]
    held.sort(key=lambda mark: sum(mark in line for line in lines), reverse=True)
    return [SplitText(text, mark, limits, was_garbled) for mark in held]


def is_misaligned(cells: Sequence[str], separator: str, width: int) -> bool:
    """Tell whether a separator inside a cell has shifted a row, or an open quote has swallowed the next.

    `width` is the header's number of cells. A workbook has no separator, and its rows are never misaligned.
    """
    if not separator:
        return False
    # On the last line it swallows no line break. In a narrow table, that could be "Roy, Anne" alone.
    is_short = max(len(cells), 3) < width
    swallowed = any((is_short or "\n" in cell) and cell.count(separator) >= width - 1 for cell in cells)
    return swallowed or any(map(str.strip, cells[width:]))


def _gunzipped(data: bytes, most_bytes: int) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise RejectedFile.because("unreadable") from None
