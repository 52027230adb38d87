"""Knows the workbooks that this program exports, so that an import reads the right tab and a single event."""

from collections.abc import Iterable, Iterator

from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.grids import Grid, GridRow


def _folded(names: str) -> set[str]:
    return {fold_name(name) for name in names.split(",")}


# These tabs only show the players and the results in other ways.
RESTATING_TABS = _folded(
    "Summary,Résumé,Final places,Classement final,Standings,Classement,Chart,Graphique,Categories,Catégories,"
    "Clubs,Prizes,Prix,Cross-table,Grille américaine,Games,Parties,Pairings,Appariements,"
    "Words played,Mots joués"
)
EVENT_HEADERS = _folded("Event,Épreuve")
# Headers that only our own tables have.
OWN_RESULTS = _folded("second_number,Second number,N° du second")
OWN_GAMES = (
    _folded("opponent_score,started"),
    _folded("Opponent’s score,Started"),
    _folded("Score adverse,A commencé"),
)
OWN_SETTINGS = _folded("Setting,Value"), _folded("Réglage,Valeur")
OWN_PLAYERS = _folded("Entrant number,Numéro d’inscription")


def without_restating_tabs(grids: Iterable[Grid]) -> Iterator[Grid]:
    """Leave out the tabs of one of our workbooks that are not meant for an import. Others are kept whole."""
    sheets = []
    for grid in grids:
        if grid.sheet:
            sheets.append(grid)
        else:
            yield grid
    results = [grid.sheet for grid in sheets if _headers(grid) & OWN_RESULTS]
    for grid in sheets:
        if not results or grid.sheet in results or fold_name(grid.sheet) not in RESTATING_TABS:
            yield grid


def holds_our_settings(grid: Grid) -> bool:
    """Tell whether this is our table of settings, whose row "Name" would pass for a header."""
    return _headers(grid) - EVENT_HEADERS in OWN_SETTINGS


def has_each_game_twice(grid: Grid) -> bool:
    """Tell whether this is our table of games, which has a row for each side of a game."""
    return any(own <= _headers(grid) for own in OWN_GAMES)


def events_in(grid: Grid) -> list[str]:
    """List the events of a table from a festival's workbook, in its order. Any other table has none."""
    if not _headers(grid) & (OWN_RESULTS | OWN_PLAYERS) or (column := event_column(grid)) is None:
        return []
    return list(dict.fromkeys(_event_of(row, column) or "?" for row in grid.rows[1:]))


def of_event(grid: Grid, event: str) -> Grid:
    """Return one event's part of a festival's table, as that event's own workbook has it."""
    if (column := event_column(grid)) is None:
        return grid
    kept = [grid.rows[0], *(row for row in grid.rows[1:] if (_event_of(row, column) or "?") == event)]
    return grid._replace(
        rows=[GridRow(number, cells[:column] + cells[column + 1 :]) for number, cells in kept]
    )


def _headers(grid: Grid) -> set[str]:
    return {fold_name(tidy_cell(cell)) for row in grid.rows[:1] for cell in row.cells}


def event_column(grid: Grid) -> int | None:
    headers = (fold_name(tidy_cell(cell)) for row in grid.rows[:1] for cell in row.cells)
    return next((column for column, header in enumerate(headers) if header in EVENT_HEADERS), None)


def _event_of(row: GridRow, column: int) -> str:
    return tidy_cell("".join(row.cells[column : column + 1]))
