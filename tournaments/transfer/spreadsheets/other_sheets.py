"""Reads the sheets beside a workbook's results, for the details of the players."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.files.problems import FileProblem, RejectedFile
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import name_key
from tournaments.transfer.spreadsheets import entry_columns
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.entry_lists import read_entry_list
from tournaments.transfer.spreadsheets.grids import Grid, read_grids
from tournaments.transfer.spreadsheets.headers import fields_of
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.own_workbooks import holds_our_settings
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow

# In a festival's workbook of releases 1 and 2, each sheet is titled with its tournament: "Open · Results".
TITLE_JOINER = " · "


def read_other_sheets(data: bytes, layout: Layout) -> list[Grid]:
    """Read the sheets other than the layout's. If one cannot be read, note that in `layout.left_out`."""
    try:
        grids = [grid for grid in read_grids(data) if grid.sheet != layout.grid.sheet]
    except RejectedFile:
        layout.left_out = [*layout.left_out, FileProblem("other-sheets")]
        return []
    if not all(grid.rows or not grid.problem for grid in grids):
        layout.left_out = [*layout.left_out, FileProblem("other-sheets")]
    return [grid for grid in grids if grid.rows]


def unread_sheets(others: Sequence[Grid]) -> list[FileProblem]:
    """Name the other sheets, which may hold games in a shape that is not read. Our own hold none."""
    if not others or any(map(holds_our_settings, others)):
        return []
    return [FileProblem("unread-sheets", params={"value": ", ".join(grid.sheet for grid in others)})]


def with_listed_details(rows: list[ResultRow], layout: Layout) -> list[ResultRow]:
    """Add to each side of the results what the workbook's sheet of players says of that entrant."""
    listed = {(one.number, name_key(one.name)): one for one in _numbered_entrants(layout)}
    if not listed:
        return rows
    sides = {side for row in rows for side in row.sides}
    detailed = {side: _detailed(side, listed.get((side.number, name_key(side.name)))) for side in sides}
    return [row._replace(sides=tuple(detailed[side] for side in row.sides)) for row in rows]


def _detailed(side: NamedEntrant, entrant: NewEntrant | None) -> NamedEntrant:
    if not entrant:
        return side
    side = side._replace(withdrawn=entrant.withdrawn)
    if entrant.team_name or entrant.players[1:]:
        players = (NewPlayer(one.name, one.club, one.category, one.rating) for one in entrant.players)
        return side._replace(players=tuple(players), team_name=entrant.team_name)
    (player,) = entrant.players
    return side._replace(club=side.club or player.club, category=player.category, rating=player.rating)


def _numbered_entrants(layout: Layout) -> list[NewEntrant]:
    lists = []
    for grid in of_the_same_tournament(layout):
        fields = fields_of([tidy_cell(cell) for cell in grid.rows[0].cells], entry_columns.HEADERS)
        if entry_columns.has_names(fields) and "number" in fields:
            lists.append(Layout(grid, grid.rows[0], fields))
    # The standings have names and numbers too, but fewer details.
    for players in sorted(lists, key=lambda one: sum(map(bool, one.fields)), reverse=True):
        with suppress(RejectedFile):
            return [entrant for entrant in read_entry_list(players) if entrant.number]
    return []


def of_the_same_tournament(layout: Layout) -> Iterator[Grid]:
    """Yield the other sheets of the layout's tournament, since a festival's workbook has several."""
    tournament = layout.grid.sheet.rpartition(TITLE_JOINER)[0]
    return (grid for grid in layout.other_sheets if grid.sheet.rpartition(TITLE_JOINER)[0] == tournament)
