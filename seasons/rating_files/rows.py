"""Picks named columns out of a table, a row at a time, since an archive of games can have a million rows."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import IO, NamedTuple

from games.files.limits import ARCHIVES
from games.files.problems import RejectedFile
from games.files.rows import Table, is_misaligned, read_tables
from tournaments.transfer.spreadsheets.cells import tidy_cell, unguarded
from tournaments.transfer.spreadsheets.headers import words_of

ROWS_SEARCHED = 20


class _Header(NamedTuple):
    table: Table
    row: int
    titles: list[str]


def read_rows(
    file: IO[bytes], needed: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Yield each filled row's number, and its cells in the order asked for."""
    table, header_row, titles = _find_header(
        read_tables(file.read(ARCHIVES.most_bytes + 1), ARCHIVES), needed
    )
    wanted = [*needed, *optional]
    if doubled := [name for name in wanted if titles.count(name) > 1]:
        raise RejectedFile.because("column-twice", header_row, value=doubled[0])
    columns = [titles.index(name) if name in titles else len(titles) for name in wanted]
    cleaned = cache(lambda cell: tidy_cell(unguarded(cell)))
    separator, width = table.separator, len(titles)
    for number, cells in table.rows():
        if number <= header_row:
            continue
        # A quote that is never closed leaves a short row, with the rest of it in the last cell.
        is_cut_short = len(cells) < width and (separator in cells[-1] or "\n" in "".join(cells))
        if is_cut_short or is_misaligned(cells, separator, width):
            raise RejectedFile.because("misaligned", number, separator=separator)
        picked = [cleaned(cells[column]) if column < len(cells) else "" for column in columns]
        is_header_again = _title(picked[0]) == needed[0] and list(map(_title, cells)) == titles
        if any(picked) and not is_header_again:
            yield number, picked


def _find_header(tables: Sequence[Table], needed: Sequence[str]) -> _Header:
    """Find the first row that names all the needed columns.

    A workbook is refused if part of it could not be read, or if two sheets would do: games could be missed.
    """
    if problems := [table.problem for table in tables if table.problem]:
        raise RejectedFile(problems)
    found, fewest_missing = [], list(needed)
    for table in tables:
        for number, cells in islice(table.rows(), ROWS_SEARCHED):
            titles = list(map(_title, cells))
            if not (missing := [name for name in needed if name not in titles]):
                found.append(_Header(table, number, titles))
                break
            fewest_missing = min(fewest_missing, missing, key=len)
        if found and not table.sheet:
            break
    if len(found) > 1:
        raise RejectedFile.because("several-sheets", sheets=", ".join(one.table.sheet for one in found))
    if not found:
        raise RejectedFile.because("no-columns", missing=", ".join(fewest_missing), needed=",".join(needed))
    return found[0]


@lru_cache(maxsize=1024)
def _title(cell: str) -> str:
    return "_".join(words_of(cell))
