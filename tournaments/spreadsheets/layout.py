"""Finding the table in a file: its sheet, its header, and what each column holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tournaments.spreadsheets.grids import Grid, GridRow, read_grids
from tournaments.spreadsheets.headers import Vocabulary, fields_of
from tournaments.spreadsheets.records import FileProblem, RejectedFile
from tournaments.text import fold_name, tidy

ROWS_SEARCHED = 40
_SERIAL = re.compile(r"(\D+) (\d+|[A-Z])")
_FOOTNOTE = re.compile(
    r"(sous |grand )?(total|totaux|moyenne)\W*"
    r"($|\d|(de|general|of|inscrit|joueur|participant|player)s?\b)"
    r"|(nombre|nb) (de?|des)\b|(#|//|\*+) |(source|note|nb|remarque)s? ?:|page \d"
    r"|(exported|generated|printed|exporte|genere|imprime|edite|mise? a jour)\W*"
    r"($|\d|(le|par|du|depuis|avec|on|by|at|from|with)\b)"
)


@dataclass
class Layout:
    """`fields` has one item for each column, and may be changed before the rows are read."""

    grid: Grid
    header: GridRow | None
    fields: list[str]
    rival_sheets: Sequence[str] = ()
    skipped: set[int] = field(default_factory=set)

    @property
    def titles(self) -> list[str]:
        cells = self.header.cells if self.header else []
        return [tidy(cell) for cell in [*cells, *[""] * len(self.fields)][: len(self.fields)]]

    @property
    def rows(self) -> list[GridRow]:
        return [row for row in self.grid.rows if not self.header or row.number > self.header.number]

    def records(self, problems: list[FileProblem]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's cells by field. Repeated headers, totals and footnotes are skipped, and noted."""
        self.skipped = set()
        header = [fold_name(title) for title in self.titles if title]
        for row in self.rows:
            record = {name: tidy(cell) for name, cell in zip(self.fields, row.cells, strict=False) if name}
            if self._is_no_data(row, header):
                self.skipped.add(row.number)
            elif self._is_misaligned(row):
                problems.append(FileProblem("misaligned", row.number, {"separator": self.grid.separator}))
            else:
                yield row.number, record

    def _is_no_data(self, row: GridRow, header: list[str]) -> bool:
        filled = [fold_name(tidy(cell)) for cell in row.cells if cell.strip()]
        if self.header and filled == header:
            return True
        has_one_text = sum(any(map(str.isalpha, cell)) for cell in filled) == 1
        is_a_rule = set("".join(filled)) <= set("`-_=*~ ")
        return is_a_rule or bool(has_one_text and _FOOTNOTE.match(filled[0]))

    def _is_misaligned(self, row: GridRow) -> bool:
        """Whether a separator inside a cell, or an unclosed quote, has shifted or swallowed what follows."""
        if not (separator := self.grid.separator):
            return False
        width = len(self.fields)
        swallowed = any("\n" in cell and cell.count(separator) >= width - 1 for cell in row.cells)
        return swallowed or any(map(str.strip, row.cells[width:]))


def find_layout(
    data: bytes, known: Vocabulary, is_enough: Callable[[Sequence[str]], bool], sheet: str = ""
) -> Layout:
    """The header that is best understood, on any sheet. Failing one, the likeliest grid with no header."""
    best: list[tuple[tuple[bool, int], Layout]] = []
    for grid in read_grids(data):
        if grid.rows and sheet in ("", grid.sheet):
            layouts = [
                Layout(grid, row, fields_of(row.cells, known)) for row in _possible_headers(grid, known)
            ]
            merits = [(is_enough(one.fields), sum(map(bool, one.fields))) for one in layouts]
            best.append((max(merits), _lowest_title(layouts, merits)))
    if not best:
        raise RejectedFile.because("empty")
    merit, layout = max(best, key=lambda item: (item[0][0] and bool(item[1].rows), item[0]))
    layout.rival_sheets = [one.grid.sheet for (usable, _), one in best if usable and one.grid.sheet]
    if merit[1] == 0 or (not merit[0] and merit[1] < 2 and layout.header is not layout.grid.rows[0]):
        layout.header, layout.fields = None, [""] * max(len(row.cells) for row in layout.grid.rows)
    return layout


def _possible_headers(grid: Grid, known: Vocabulary) -> list[GridRow]:
    """The rows that could be the header. "Player 1" could, but not above "Player 2": that is data."""
    rows = grid.rows[:ROWS_SEARCHED]
    for place, (row, below) in enumerate(pairwise(rows)):
        for pair in zip(row.cells, below.cells, strict=False):
            one, other = (_SERIAL.fullmatch(tidy(cell)) for cell in pair)
            if (
                place
                and one
                and other
                and one[1] == other[1]
                and one[2] != other[2]
                and fields_of([one[1]], known)[0]
            ):
                return rows[:place]
    return rows


def _lowest_title(layouts: list[Layout], merits: list[tuple[bool, int]]) -> Layout:
    """Prefer the header "Nom" to a title just above it, such as "Joueurs", which reads as well."""
    place = merits.index(max(merits))
    while max(merits) == (True, 1) and merits[place + 1 : place + 2] == [merits[place]]:
        if any(_SERIAL.fullmatch(title) for title in layouts[place + 1].titles):
            break
        place += 1
    return layouts[place]
