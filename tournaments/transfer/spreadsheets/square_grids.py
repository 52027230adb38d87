"""Reads a square grid, with the players down its side and across its top, as one game a row."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from statistics import median_low
from string import ascii_lowercase
from typing import NamedTuple

from games.files.problems import FileProblem, RejectedFile
from tournaments import limits
from tournaments.identity.names import name_key
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import number_between, tidy_cell, two_scores
from tournaments.transfer.spreadsheets.entry_columns import HEADERS
from tournaments.transfer.spreadsheets.grid_totals import names_a_total
from tournaments.transfer.spreadsheets.grids import Grid, GridRow
from tournaments.transfer.spreadsheets.headers import fields_of
from tournaments.transfer.spreadsheets.layout import ROWS_SEARCHED, Layout
from tournaments.transfer.spreadsheets.other_sheets import unread_sheets
from tournaments.transfer.spreadsheets.stray_games import (
    LOW_SCORE,
    holds_scores,
    is_crossed_out,
    rows_with_games,
)
from tournaments.transfer.spreadsheets.undoing_words import may_undo_a_game

FEWEST_PLAYERS = 3
FIELDS = ["winner", "loser", "winner_score", "loser_score"]
NAME_FIELDS = ("name", "reversed", "given", "family", "team")
_LABELLED = re.compile(r"([0-9]+|[A-Z])\W+(.+)")
_WHOLE_FIGURE = re.compile(r"([0-9]{1,4})(?:[.,][0-9]+)?")
_VERSUS = re.compile(r"^(vs|contre|against)\W+", re.IGNORECASE)


class _Square(NamedTuple):
    """The players' rows, with each one's name and the column of their games. `side` is the names' column."""

    header: GridRow
    side: int
    rows: Sequence[GridRow]
    names: Sequence[str]
    columns: Sequence[int]
    name_columns: Sequence[int]

    def cell(self, player: int, opponent: int) -> str:
        text = _cell(self.rows[player], self.columns[opponent])
        return "" if is_crossed_out(text) else text


class _Game(NamedTuple):
    players: tuple[int, int]
    scores: tuple[int, int]


def find_square_grid(grids: Sequence[Grid]) -> Layout | None:
    """Lay out the games of all a sheet's square grids as one table, with rows numbered from 1."""
    found = [(grid, squares) for grid in grids if (squares := _squares_in(grid))]
    if not found:
        return None
    grid, squares = found[0]
    rows: list[GridRow] = []
    for square in squares:
        later = (one.header.number for one in squares if one.header.number > square.rows[-1].number)
        numbers = range(square.rows[-1].number + 1, min(later, default=grid.rows[-1].number + 1))
        below = [row for row in grid.rows if row.number in numbers][:ROWS_SEARCHED]
        _require_no_namesakes(square)
        _require_the_columns_order(square)
        _require_everyone(square, below)
        games = _games(square)
        _require_no_last_player(square, games)
        _require_no_reserve(square)
        if games and _is_by_column(square, below, games):
            games = [game._replace(scores=game.scores[::-1]) for game in games]
        for game in games:
            (high, winner), (low, loser) = sorted(zip(game.scores, game.players, strict=True), reverse=True)
            rows.append(
                GridRow(len(rows) + 1, [square.names[winner], square.names[loser], str(high), str(low)])
            )
    _require_no_restatement(squares)
    players = {name for square in squares for name in square.names}
    if stray := next(rows_with_games(_outside(grid, squares), players), None):
        raise RejectedFile.because("beside-a-grid", stray)
    if not rows:
        raise RejectedFile.because("empty")
    sheets = [grid.sheet for grid, _squares in found if grid.sheet]
    layout = Layout(grid._replace(rows=rows, separator=""), None, [*FIELDS], sheets, is_a_square_grid=True)
    others = [one for one in grids if one is not grid]
    layout.around_the_grid = [*_unread_rows(grid, squares), *_unread_columns(squares), *unread_sheets(others)]
    return layout


def has_a_square_grid(grid: Grid) -> bool:
    return bool(_squares_in(grid))


def _outside(grid: Grid, squares: Sequence[_Square]) -> list[GridRow]:
    """Return a sheet's rows, with the cells of these grids and of their players' totals emptied."""
    cells = {row.number: [*row.cells] for row in grid.rows}
    for square in squares:
        end = max(square.columns) + 1
        while names_a_total(_cell(square.header, end)):
            end += 1
        for row in square.rows:
            cells[row.number][square.side : end] = [""] * (end - square.side)
    return [GridRow(*row) for row in cells.items()]


def _unread_rows(grid: Grid, squares: Sequence[_Square]) -> list[FileProblem]:
    read = {row.number for square in squares for row in (square.header, *square.rows)}
    others = (row for row in grid.rows if row.number not in read)
    return [FileProblem("skipped", row.number, {"value": " ".join(row.cells)}) for row in others]


def _unread_columns(squares: Sequence[_Square]) -> list[FileProblem]:
    """List the filled columns beside the games, each by its title or else by its first cell."""
    titles = []
    for square in squares:
        top, bottom = square.header.number, square.rows[-1].number
        level = (one for one in squares if one.header.number <= bottom and top <= one.rows[-1].number)
        read = {column for one in level for column in (*one.name_columns, *one.columns)}
        for column in sorted({*range(max(len(row.cells) for row in square.rows))} - read):
            if first := next(filter(None, (_cell(row, column) for row in square.rows)), ""):
                titles.append(_cell(square.header, column)[:40] or f"{first[:40]}…")
    listed = ", ".join(dict.fromkeys(titles))
    return [FileProblem("unread-columns", params={"value": listed})] if titles else []


def _cell(row: GridRow, column: int) -> str:
    return tidy_cell(row.cells[column]) if column < len(row.cells) else ""


def _squares_in(grid: Grid) -> list[_Square]:
    """Find every grid of a sheet, such as a pool's below or beside another's."""
    squares: list[_Square] = []
    last_place = ROWS_SEARCHED
    for place, header in enumerate(grid.rows):
        if place >= last_place:
            break
        if header.count_filled() < FEWEST_PLAYERS:
            continue
        taken = [one for one in squares if header.number <= one.rows[-1].number]
        titles = [name_key(_VERSUS.sub("", tidy_cell(cell))) for cell in header.cells]
        below = grid.rows[place + 1 : place + 1 + len(titles)]
        for side in range(len(titles) - FEWEST_PLAYERS):
            is_free = not any(one.side <= side <= max(one.columns) for one in taken)
            if below and is_free and (square := _square_at(header, titles, below, side)):
                squares.append(square)
                taken.append(square)
                last_place = max(last_place, place + len(square.rows) + ROWS_SEARCHED)
    return squares


def _square_at(header: GridRow, titles: Sequence[str], below: Sequence[GridRow], side: int) -> _Square | None:
    """Find the grid whose names are in this column, or in it and its neighbour as "Nom" and "Prénom"."""
    if not any(map(str.isalpha, _cell(below[0], side))):
        return None
    near = range(max(side - 1, 0), side + 2)
    holding = {_field_under(_cell(header, column)): column for column in near}
    if side in (holding.get("club"), holding.get("category")):
        return None
    parts = [holding[part] for part in ("given", "family") if part in holding]
    parts = parts if side in parts else [side]

    def names_in(parts: Sequence[int]) -> Iterator[str]:
        # Lazily, since on most sheets the first name has no column already.
        return (" ".join(_cell(row, column) for column in parts).strip() for row in below)

    columns = max(
        ([*_columns_of(names_in(one), titles, side)] for one in {(*parts,): 0, (side,): 0}), key=len
    )
    names = [*islice(names_in(parts), len(columns))]
    if len(columns) < FEWEST_PLAYERS or _precedes_the_names(header, names, side, min(columns)):
        return None
    names = _without_labels(names, [_cell(header, column) for column in columns])
    square = _Square(header, side, below[: len(columns)], names, columns, parts)
    # Nobody plays themselves, which tells a grid from a table with a column for each round.
    diagonal = "".join(square.cell(player, player) for player in range(len(columns)))
    return None if {*diagonal} & {*"123456789"} else square


@lru_cache(maxsize=1024)
def _field_under(title: str) -> str:
    return fields_of([title], HEADERS)[0]


def _precedes_the_names(header: GridRow, cells: Sequence[str], side: int, first_game: int) -> bool:
    """Tell whether a column holds the rows' letters, or a detail such as a country, before the players."""
    own, *between = (_field_under(_cell(header, column)) in NAME_FIELDS for column in range(side, first_game))
    return not own and (any(between) or (bool(between) and all(len(cell) == 1 for cell in cells)))


def _without_labels(names: Sequence[str], titles: Sequence[str]) -> list[str]:
    """Turn "1. Odile" into "Odile", if each name starts with the number or the letter of its column."""
    found = [_LABELLED.fullmatch(name) for name in names[: len(titles)]]
    bare = [one[2] for one, title in zip(found, titles, strict=True) if one and one[1] == title]
    return bare if len(bare) == len(titles) else [*names[: len(titles)]]


def _columns_of(names: Iterable[str], titles: Sequence[str], side: int) -> Iterator[int]:
    """Yield each player's column, up to the first row that has none.

    It has their name as its title. If the columns follow the rows, it may have their number or part of it.
    """
    free, last = dict([*enumerate(titles)][side + 1 :]), None
    for number, name in enumerate(names, 1):
        if not any(map(str.isalpha, name)) or names_a_total(name):
            return
        key, stands_for = name_key(name), _short_for(name, number)
        named = [column for column, title in free.items() if title == key]
        next_in_turn = [column for column in free if last is None or column == last + 1]
        named += [column for column in next_in_turn if stands_for(free[column])]
        if not named:
            return
        del free[last := named[0]]
        yield last


def _short_for(name: str, number: int) -> Callable[[str], bool]:
    """Make the test of whether a title such as "2", "B", "Gérard P." or "GP" may stand for that row."""
    words = fold_name(name).split()
    labels = {str(number), *ascii_lowercase[number - 1 : number], "".join(word[0] for word in words)}
    starts = {word[:end] for word in words for end in range(1, len(word) + 1)}

    def stands_for(title: str) -> bool:
        parts = title.replace(".", " ").split()
        return title in labels or (bool(parts) and starts.issuperset(parts))

    return stands_for


def _require_no_namesakes(square: _Square) -> None:
    keys = [*map(name_key, square.names)]
    for place, (row, name) in enumerate(zip(square.rows, square.names, strict=True)):
        if keys[place] in keys[:place]:
            raise RejectedFile.because("grid-namesakes", row.number, value=name)


def _require_the_columns_order(square: _Square) -> None:
    """Refuse a grid with numbered columns whose rows were sorted, as their own numbers or crosses show."""
    titles = [_cell(square.header, column) for column in square.columns]
    sides = [at for at in range(min(square.columns)) if not names_a_total(_cell(square.header, at))]
    labels = [[_LABELLED.sub(r"\1", _cell(row, at)) for row in square.rows] for at in sides]
    crosses = [
        title
        for row in square.rows
        for title, column in zip(titles, square.columns, strict=True)
        if len(title) <= 2 and _cell(row, column) and is_crossed_out(_cell(row, column))
    ]
    if any(order != titles and sorted(order) == sorted(titles) for order in (*labels, crosses)):
        raise RejectedFile.because("grid-order", square.header.number)


def _require_no_last_player(square: _Square, games: Sequence[_Game]) -> None:
    """Refuse a column of scores after the last player's, unless its title or its figures make it a total."""
    column = max(square.columns) + 1
    title, cells = _cell(square.header, column), [_cell(row, column) for row in square.rows]
    if (
        not (_may_be_games(title, cells) and all(map(holds_scores, cells)))
        or _field_under(title)
        or "%" in title
    ):
        return
    figures = [_figure(row, column) for row in square.rows]
    for side in (0, 1):
        scores = [
            [game.scores[game.players.index(player) - side] for game in games if player in game.players]
            for player in range(len(cells))
        ]
        if figures in ([sum(own) for own in scores], [max(own, default=0) for own in scores]):
            return
    raise RejectedFile.because("grid-row" if title else "grid-untitled", square.header.number, value=title)


def _require_everyone(square: _Square, below: Sequence[GridRow]) -> None:
    """Refuse a grid next to which is a player with no column or no row, as after a slip in a name."""
    header = square.header
    for row in below[:1]:
        name, cells = _cell(row, square.side), [_cell(row, column) for column in square.columns]
        if any(map(str.isalpha, name)) and _may_be_games(name, cells):
            raise RejectedFile.because("grid-column", row.number, value=name)
    last = max(square.columns)
    for column in sorted({*range(min(square.columns), last + 2)} - {*square.columns}):
        title, cells = _cell(header, column), [_cell(row, column) for row in square.rows]
        # One with a figure for every player may be a total.
        if any(cells) if column < last else _may_be_games(title, cells) and not all(cells):
            raise RejectedFile.because("grid-row" if title else "grid-untitled", header.number, value=title)


def _require_no_restatement(squares: Sequence[_Square]) -> None:
    """Refuse a grid that only adds up the others, or repeats one, be it as the points conceded."""
    grids = [Counter(dict(_points_by_pair(square))) for square in squares]
    in_all = sum(grids, Counter())
    for square, own in reversed([*zip(squares, grids, strict=True)]):
        if len(own) > 1 and all(in_all[pair] - points == points for pair, points in own.items()):
            raise RejectedFile.because("grid-restated", square.header.number)


def _points_by_pair(square: _Square) -> Iterator[tuple[frozenset[str], int]]:
    for game in _games(square):
        yield frozenset(name_key(square.names[player]) for player in game.players), sum(game.scores)


def _may_be_games(title: str, cells: Sequence[str]) -> bool:
    if names_a_total(title.partition(" ")[0]):
        return False
    figures = (figure for cell in cells for figure in two_scores(cell) or [cell])
    return any(number_between(one, 0, limits.SCORE) for one in figures)


def _require_no_reserve(square: _Square) -> None:
    """Refuse a grid in which a player's row ends with a word such as "hors concours"."""
    for row in square.rows:
        if cell := next(filter(may_undo_a_game, row.cells[max(square.columns) + 1 :]), ""):
            raise RejectedFile.because("may-not-count", row.number, value=cell)


def _games(square: _Square) -> list[_Game]:
    games, problems, figures = [], [], []
    for one, other in combinations(range(len(square.names)), 2):
        cells = square.cell(one, other), square.cell(other, one)
        if not any(cell.strip("0") for cell in cells):
            continue
        figures += [int(figure) for cell in cells for figure in _WHOLE_FIGURE.findall(cell)]
        if scores := _scores(*cells):
            games.append(_Game((one, other), scores))
        else:
            params = {
                "value": f"{square.names[one]} – {square.names[other]}",
                "one": cells[0],
                "other": cells[1],
            }
            problems.append(FileProblem("grid-cells", square.rows[one].number, params))
    # A margin may also be written on both sides.
    are_all_draws = len(games) > 1 and all(game.scores[0] == game.scores[1] for game in games)
    if are_all_draws or ((games or problems) and median_low(figures or [0]) < LOW_SCORE):
        raise RejectedFile.because("grid-without-scores")
    if problems:
        raise RejectedFile(problems)
    return games


def _scores(cell: str, mirror: str) -> tuple[int, int] | None:
    """Read a game's two cells: one score in each, or both in either, with the row's own first."""
    stated = {pair for pair in (two_scores(cell), (two_scores(mirror) or ())[::-1]) if pair}
    if len(stated) > 1 or (stated and not all(two_scores(one) for one in (cell, mirror) if one)):
        return None
    first, second = (
        number_between(text, 0, limits.SCORE) for text in (stated.pop() if stated else (cell, mirror))
    )
    return None if first is None or second is None else (first, second)


def _is_by_column(square: _Square, below: Sequence[GridRow], games: Sequence[_Game]) -> bool:
    """Tell from the totals whether a cell holds the score of its column's player, and not of its row's."""
    players = range(len(square.names))
    scored, conceded, won, lost = ([0 for _player in players] for _list in range(4))
    for game in games:
        for player, own, other in zip(game.players, game.scores, game.scores[::-1], strict=True):
            scored[player] += own
            conceded[player] += other
            won[player] += own > other
            lost[player] += own < other
    width = max(len(row.cells) for row in square.rows)
    beside = [[_figure(row, at) for row in square.rows] for at in range(width) if at not in square.columns]
    if scored in beside or won in beside:
        return False
    under = [[_figure(row, column) for column in square.columns] for row in below]
    # Wins settle it. A sum under each column could as well be the points conceded.
    if lost != won and lost in under + beside:
        return True
    if conceded in under + beside and won not in under:
        raise RejectedFile.because("grid-direction")
    return False


def _figure(row: GridRow, column: int) -> int | None:
    return number_between(_cell(row, column), 0, limits.SCORE * limits.ENTRANTS)
