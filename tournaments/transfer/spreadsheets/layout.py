"""Finds the table in a file: its sheet, its header, and what each column holds."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile
from operator import eq
from typing import NamedTuple

from games.files.limits import LONGEST_CELL
from games.files.problems import FileProblem, RejectedFile
from games.files.rows import is_misaligned
from games.files.text import has_lost_letters, may_be_misread
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.false_names import false_name_in
from tournaments.transfer.spreadsheets.grids import Grid, GridRow, read_grids
from tournaments.transfer.spreadsheets.headers import Vocabulary, fields_of
from tournaments.transfer.spreadsheets.own_workbooks import holds_our_settings, without_restating_tabs
from tournaments.transfer.spreadsheets.stacked_headers import header_as_written, with_headers_joined

ROWS_SEARCHED = 40
LONGEST_GAP = 50
CELLS_SEARCHED = 60_000  # Filled cells, over all the sheets.
FREE_TEXTS = {"note"}  # Cut when too long, rather than refused.
_SERIAL = re.compile(r"(\D+) (\d+|[A-Z])")
_A_DAY = re.compile(r"\d+[-/.]\d+[-/.]\d")
_WHEN_MADE = re.compile(
    r"(exported|generated|printed|(last )?updated|exporte|genere|imprime|edite|(derniere )?mise? a jour)\W*"
    r"($|\d|(le|par|du|depuis|avec|on|by|at|from|with)\b)"
)
# The words around "Total" that still make it a sum. "Total Scrabble" may be a team.
_OF_A_SUM = (
    r"(sous|grand|montant|somme|cote|elo|club|a|en|du|par|encaisser?|recu|payer?|regler?|percevoir|cheque|espece"
    r"|virement|cb|carte|inscription|recette|repas|amount|paid|received|cash|fee"
    r"|soiree|seance|jour|journee|mois|saison|annee|ronde|point|janvier|fevrier|mars|avril|mai|juin|juillet"
    r"|aout|septembre|octobre|novembre|decembre)e?s?"
)
_FOOTNOTE = re.compile(
    rf"({_OF_A_SUM} )*(totale?|totaux|moyenne|mediane|solde|reste|recettes?|caisse)( {_OF_A_SUM})*\W*"
    r"($|\d|(de|general|of|inscrit|joueur|participant|player)s?\b)"
    r"|(nombre|nb) (de?|des)\b|(#|//|\*+) |(source|note|nb|remarque)s? ?:|page \d"
    rf"|{_WHEN_MADE.pattern}"
)

# Whether a header names the columns that are needed, and how many it names.
Merit = tuple[bool, int]


class Guess(NamedTuple):
    """A decision about a column that was taken from its cells, since its header did not tell.

    A command, which has no preview, refuses a doubtful one.
    """

    column: int
    field: str
    remark: FileProblem
    is_doubtful: bool


@dataclass
class Layout:
    """A table with its header, and the field that each column holds, such as "club".

    `fields` has one item for each column, "" for one that is not read. The preview may change it before the
    rows are read.
    """

    grid: Grid
    header: GridRow | None
    fields: list[str]
    rival_sheets: Sequence[str] = ()
    # Of a festival's table: its events, and the one whose rows are read.
    events: Sequence[str] = ()
    event: str = ""
    skipped: set[int] = field(default_factory=set)
    # The sheets that could not be read, and this one's stray cells.
    left_out: Sequence[FileProblem] = ()
    other_sheets: Sequence[Grid] = ()
    guesses: list[Guess] = field(default_factory=list)
    # The rows were made from the cells of a square grid, one for each game.
    is_a_square_grid: bool = False
    # The remarks on the other rows, columns and sheets of its file.
    around_the_grid: Sequence[FileProblem] = ()
    # Of an entry list: whether its dates of payment leave their order open, and the order that was chosen.
    has_doubtful_dates: bool = False
    date_order: str = ""
    # Of a log: the day that a title above its header gives to the first games.
    title_day: str = ""
    # What the latest reading of the rows left out or reinterpreted.
    remarks: list[FileProblem] = field(default_factory=list)

    @property
    def titles(self) -> list[str]:
        cells = self.header.cells if self.header else []
        return [tidy_cell(cell) for cell in [*cells, *[""] * len(self.fields)][: len(self.fields)]]

    @property
    def rows(self) -> list[GridRow]:
        above = self.header.number if self.header else 0
        return self.grid.rows[bisect_right(self.grid.rows, above, key=lambda row: row.number) :]

    @property
    def rows_above(self) -> list[GridRow]:
        own = self.header.number if self.header else 0
        return [*takewhile(lambda row: row.number < own, self.grid.rows)]

    @property
    def standing_guesses(self) -> list[Guess]:
        """The guesses that the organiser has not overruled in the preview."""
        return [guess for guess in self.guesses if self.header and self.fields[guess.column] == guess.field]

    @property
    def unread_titles(self) -> list[str]:
        """The headers of the filled columns that are not read, less those that a guess already explains."""
        guessed = {guess.column for guess in self.guesses}
        return [
            title
            for column, title in enumerate(self.titles)
            if title and not self.fields[column] and column not in guessed and self.cells(column)
        ]

    def cells(self, column: int) -> list[str]:
        """A column's filled cells."""
        return [cell for row in self.rows if len(row.cells) > column and (cell := row.cells[column].strip())]

    def part(self, columns: slice) -> "Layout":
        """Return some columns as a table of their own, which shares this one's remarks and skipped rows."""
        cut = (GridRow(row.number, row.cells[columns]) for row in self.grid.rows)
        grid = self.grid._replace(rows=[row for row in cut if "".join(row.cells).strip()])
        header = GridRow(self.header.number, self.header.cells[columns]) if self.header else None
        return replace(self, grid=grid, header=header, fields=self.fields[columns])

    def guess(
        self, column: int, field: str, code: str, *, is_doubtful: bool = False, value: str = ""
    ) -> None:
        self.fields[column] = field
        remark = FileProblem(code, params={"column": self.titles[column], "value": value})
        self.guesses.append(Guess(column, field, remark, is_doubtful))

    def remark(self, code: str, row: int | None = None, **params: object) -> None:
        self.remarks.append(FileProblem(code, row, params))

    def drop_header(self) -> None:
        """Treat the table as having no header: every row is data, and no column has a field yet."""
        self.header, self.fields = None, [""] * max(len(row.cells) for row in self.grid.rows)

    def forget_reading(self) -> None:
        self.skipped, self.remarks = set(), []

    def records(self, problems: list[FileProblem]) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield each row's number and its cells by field, and add the faulty rows to `problems`.

        Repeated headers, totals and footnotes are left out, and listed in `skipped`.
        """
        written = header_as_written(self.grid.rows, self.header) if self.header else []
        headers = [[_folded(title) for title in titles if title.strip()] for titles in written]
        above = None
        for row in self.rows:
            # The cells that a short row lacks are "". Of two columns for a field, the last filled one wins.
            used = dict.fromkeys(filter(None, self.fields), "")
            used |= {name: cell for name, cell in zip(self.fields, row.cells, strict=False) if name and cell}
            whole = (cell for name, cell in used.items() if name not in FREE_TEXTS)
            if self._is_no_data(row, headers) or _is_stray(row, above):
                self.skipped.add(row.number)
                continue
            above = row
            if is_misaligned(row.cells, self.grid.separator, len(self.fields)):
                problems.append(FileProblem("misaligned", row.number, {"separator": self.grid.separator}))
            elif long := next((cell for cell in whole if len(cell) > LONGEST_CELL), None):
                problems.append(
                    FileProblem("too-long", row.number, {"value": long[:30], "limit": LONGEST_CELL})
                )
            elif false_name := false_name_in(row.number, used.items()):
                problems.append(false_name)
            else:
                if damaged := next(filter(has_lost_letters, used.values()), None):
                    self.remark("lost-letters", row.number, value=damaged)
                elif odd := next(filter(may_be_misread, used.values()), None):
                    self.remark("doubtful-accents", row.number, value=odd)
                yield row.number, {name: tidy_cell(cell) for name, cell in used.items()}

    def _is_no_data(self, row: GridRow, headers: list[list[str]]) -> bool:
        """Tell whether a row is the header again, a line of dashes, a total or a footnote."""
        filled = list(filter(str.strip, row.cells))
        if any(len(filled) == len(one) and all(map(eq, map(_folded, filled), one)) for one in headers):
            return True
        if all(set(_folded(cell)) <= set("`-_=*~ ") for cell in filled):
            return True
        # A log's total may repeat its day.
        if not any(map(starts_a_footnote, filled[: 2 if _A_DAY.match(filled[0]) else 1])):
            return False
        texts = (cell for cell in filled if any(map(str.isalpha, _folded(cell))))
        return len(list(islice(texts, 2))) == 1


def starts_a_footnote(cell: str) -> bool:
    """Tell whether a cell is such as "Total" or "Source : …"."""
    return bool(_FOOTNOTE.match(_folded(cell)))


def tells_when_made(cells: Sequence[str]) -> bool:
    """Tell whether a row is a note such as "Mis à jour le 20/04/2026", whose date is only the file's."""
    filled = [*filter(str.strip, cells)]
    return len(filled) <= 2 and any(_WHEN_MADE.match(_folded(cell)) for cell in filled)


def _is_stray(row: GridRow, above: GridRow | None) -> bool:
    """Tell whether a row is a single cell far below the table."""
    is_far = above is not None and row.number - above.number > LONGEST_GAP
    return is_far and len(list(filter(str.strip, row.cells))) == 1


def _folded(cell: str) -> str:
    return fold_name(tidy_cell(cell))


def find_layout(
    data: bytes, known: Vocabulary, is_enough: Callable[[Sequence[str]], bool], sheet: str = ""
) -> Layout:
    """Find the row that reads best as a header, on any sheet and with any separator.

    `known` has the headers to look for, and `is_enough` tells whether some fields make a usable table. If no
    row will do, the likeliest grid comes back with no header.
    """
    best: tuple[tuple[bool, Merit], Layout] | None = None
    unread: list[FileProblem] = []
    rival_sheets, sheets = [], []
    for grid in _grids_with_rows(data, sheet, unread):
        sheets += [grid] if grid.sheet else []
        if grid.sheet and holds_our_settings(grid):
            continue
        headers = with_headers_joined(_possible_headers(grid, known), known)
        layouts = [Layout(grid, row, fields_of(row.cells, known)) for row in headers]
        merits = [(is_enough(one.fields), sum(map(bool, one.fields))) for one in layouts]
        merit, layout = max(merits), _lowest_title(layouts, merits)
        if merit[0] and grid.sheet:
            rival_sheets.append(grid.sheet)
        rank = merit[0] and bool(layout.rows), merit
        if not best or rank > best[0]:
            best = rank, layout
    if not best:
        raise RejectedFile(unread[:1] or [FileProblem("empty")])
    (is_usable, merit), layout = best
    if unread and not is_usable:
        raise RejectedFile(unread[:1])
    if layout.grid.sheet:
        layout.left_out = [*unread, *filter(None, [layout.grid.problem])]
    layout.rival_sheets = rival_sheets
    layout.other_sheets = [grid for grid in sheets if grid is not layout.grid]
    if merit[1] == 0 or (not merit[0] and merit[1] < 2 and layout.header != layout.grid.rows[0]):
        layout.drop_header()
    return layout


def _grids_with_rows(data: bytes, sheet: str, unread: list[FileProblem]) -> Iterator[Grid]:
    """Yield the grids to search, and note why any other could not be read."""
    searched = 0
    grids = read_grids(data, sheet)
    for grid in grids if sheet else without_restating_tabs(grids):
        if grid.problem and not grid.rows:
            unread.append(grid.problem)
        elif grid.rows and sheet in ("", grid.sheet):
            searched += sum(row.count_filled() for row in grid.rows[:ROWS_SEARCHED])
            if searched > CELLS_SEARCHED:
                raise RejectedFile.because("too-many-sheets")
            yield grid


def _possible_headers(grid: Grid, known: Vocabulary) -> list[GridRow]:
    """Return the top rows, among which the header must be.

    They stop before a series such as "Player 1" above "Player 2", which reads as a header but is data.
    """
    rows = grid.rows[:ROWS_SEARCHED]
    for place, (row, below) in enumerate(pairwise(rows)):
        for pair in zip(row.cells, below.cells, strict=False):
            one, other = (_SERIAL.fullmatch(tidy_cell(cell[:80])) for cell in pair)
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


def _lowest_title(layouts: list[Layout], merits: list[Merit]) -> Layout:
    """Choose the best header. Where a title "Joueurs" is just above "Nom", take the lower of the two."""
    place = merits.index(max(merits))
    while max(merits) == (True, 1) and merits[place + 1 : place + 2] == [merits[place]]:
        if any(_SERIAL.fullmatch(title) for title in layouts[place + 1].titles):
            break
        place += 1
    return layouts[place]


def require_no_doubt(layout: Layout, *, is_sheet_chosen: bool = False) -> Layout:
    """Refuse a file with two possible sheets or a doubtful column. Commands do, as they have no preview."""
    if len(layout.rival_sheets) > 1 and not is_sheet_chosen:
        raise RejectedFile.because("several-sheets", sheets=", ".join(layout.rival_sheets))
    if doubts := [guess.remark for guess in layout.guesses if guess.is_doubtful]:
        raise RejectedFile(doubts)
    return layout
