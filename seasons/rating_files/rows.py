"""Picks columns out of a table, a row at a time, since an archive of games can have a million rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile
from operator import itemgetter
from typing import IO, NamedTuple

from games.files.limits import ARCHIVES, MOST_COLUMNS
from games.files.problems import FileProblem, RejectedFile
from games.files.rows import Table, is_misaligned, read_tables
from games.files.workbooks import NumberedCells
from tournaments.transfer.spreadsheets.cells import tidy_cell, unguarded
from tournaments.transfer.spreadsheets.false_names import false_name_in
from tournaments.transfer.spreadsheets.grids import Grid, GridRow
from tournaments.transfer.spreadsheets.headers import Vocabulary, fields_of, words_of
from tournaments.transfer.spreadsheets.layout import ROWS_SEARCHED
from tournaments.transfer.spreadsheets.log_headings import with_headings
from tournaments.transfer.spreadsheets.own_workbooks import without_restating_tabs
from tournaments.transfer.spreadsheets.stacked_headers import header_as_written, with_headers_joined


class Archive(NamedTuple):
    """A table with the number of its header's row, its titles, and the field that each column holds."""

    table: Table
    header_row: int
    titles: list[str]
    fields: list[str]
    data: bytes
    other_sheets: Sequence[str] = ()

    def rows_above(self) -> Iterator[list[str]]:
        return (
            cells for _number, cells in takewhile(lambda row: row[0] < self.header_row, self.table.rows())
        )

    def rows_below(self) -> Iterator[NumberedCells]:
        return (row for row in self.table.rows() if row[0] > self.header_row)

    def rows(self, wanted: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
        """Yield each filled row's number, and the cells of these fields, in their order.

        If "date" is one of them, a heading gives a row of its own, with its day.
        """
        separator, width = self.table.separator, len(self.titles)
        columns = [self.fields.index(name) if name in self.fields else width for name in wanted]
        header, first = [*map(_title, self.titles)], min(columns)
        written = header_as_written(self.table.rows(), (self.header_row, self.titles))
        repeats = [[*filter(None, map(_title, titles))] for titles in written]
        starts = {_title("".join(titles[first : first + 1])) for titles in written}
        for column in columns:
            if column < width and header.count(header[column]) > 1 and not self._are_all_read(header, column):
                raise RejectedFile.because("column-twice", self.header_row, value=self.titles[column])
        is_dated = "date" in wanted
        cleaned = cache(lambda cell: tidy_cell(unguarded(cell)))
        for number, cells, heading in with_headings(self.rows_below()):
            day = heading if is_dated else None
            # A quote that is never closed also leaves one cell, with separators in it.
            if day is not None and not (separator and day.count(separator) > 2):
                yield number, [day if name == "date" else "" for name in wanted]
                continue
            # A quote that is never closed leaves a short row, with the rest of it in the last cell.
            is_cut_short = len(cells) < width and (separator in cells[-1] or "\n" in "".join(cells))
            if (separator and is_cut_short) or is_misaligned(cells, separator, width):
                raise RejectedFile.because("misaligned", number, separator=separator)
            picked = [cleaned(cells[column]) if column < min(len(cells), width) else "" for column in columns]
            starts_like_the_header = first < len(cells) and _title(cells[first]) in starts
            if any(picked) and not (
                starts_like_the_header and [*filter(None, map(_title, cells))] in repeats
            ):
                if false_name := false_name_in(number, zip(wanted, picked, strict=True)):
                    raise RejectedFile([false_name])
                yield number, picked

    def _are_all_read(self, header: Sequence[str], column: int) -> bool:
        return all(field for field, title in zip(self.fields, header, strict=True) if title == header[column])


def find_archive(
    file: IO[bytes],
    known: Vocabulary,
    is_enough: Callable[[Sequence[str]], bool],
    problem: str,
    sheet: str = "",
) -> Archive:
    """Find the first row whose headers are enough, or refuse the file with `problem`.

    A workbook is refused if part of it could not be read, or if two sheets would do: games could be missed.
    """
    tables = read_tables(data := file.read(ARCHIVES.most_bytes + 1), ARCHIVES, sheet)
    if problems := [table.problem for table in tables if table.problem]:
        raise RejectedFile(problems)
    tables = _without_restating_tabs(tables) if tables and tables[0].sheet else tables
    found, likeliest = [], (0, "")
    for table in tables:
        top = ((number, cells[:MOST_COLUMNS]) for number, cells in islice(table.rows(), ROWS_SEARCHED))
        for number, cells in with_headers_joined(top, known):
            titles = [*map(tidy_cell, cells)]
            if is_enough(fields := fields_of(titles, known)):
                found.append(Archive(table, number, titles, fields, data))
                break
            likeliest = max(
                likeliest, (1 + sum(map(bool, fields)), ", ".join(filter(None, titles))), key=itemgetter(0)
            )
        if found and not table.sheet:
            break
    if len(found) > 1:
        raise RejectedFile.because("several-sheets", sheets=", ".join(one.table.sheet for one in found))
    if not found:
        raise RejectedFile([FileProblem(problem, params={"headers": likeliest[1][:300]})])
    others = (table for table in tables if table.sheet != found[0].table.sheet)
    return found[0]._replace(other_sheets=[table.sheet for table in others if any(table.rows())])


def _without_restating_tabs(sheets: Sequence[Table]) -> list[Table]:
    tops = (Grid([GridRow(*row) for row in islice(one.rows(), 1)], one.sheet) for one in sheets)
    kept = {grid.sheet for grid in without_restating_tabs(tops)}
    return [one for one in sheets if one.sheet in kept]


@lru_cache(maxsize=1024)
def _title(cell: str) -> str:
    return " ".join(words_of(cell))
