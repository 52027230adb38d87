"""Narrows a table of a festival's workbook to one event, so that an import never mixes two."""

from games.files.problems import RejectedFile
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.own_workbooks import event_column, events_in, of_event


def require_one_event(layout: Layout, named: str, own_name: str) -> Layout:
    """Keep the event that a command names, or else the one of its tournament's name. Refuse any doubt."""
    events = events_in(layout.grid)
    if named and not events:
        raise RejectedFile.because("no-events")
    if named and not _called(named, events):
        raise RejectedFile.because("no-such-event", value=named, events=", ".join(events))
    if not named and len(events) > 1 and not _called(own_name, events):
        raise RejectedFile.because("several-events", events=", ".join(events))
    return keep_one_event(layout, named or own_name)


def keep_one_event(layout: Layout, likeliest: str) -> Layout:
    """Keep the rows of the event of that name, or else of the first, on every sheet."""
    events, column = events_in(layout.grid), event_column(layout.grid)
    if not events or column is None:
        return layout
    layout.events, layout.event = events, _called(likeliest, events) or events[0]
    layout.grid = of_event(layout.grid, layout.event)
    layout.other_sheets = [of_event(grid, layout.event) for grid in layout.other_sheets]
    layout.header = layout.grid.rows[0]
    del layout.fields[column : column + 1]
    layout.guesses = [
        guess._replace(column=guess.column - (guess.column > column))
        for guess in layout.guesses
        if guess.column != column
    ]
    return layout


def _called(name: str, events: list[str]) -> str:
    return name if name in events else next((one for one in events if fold_name(one) == fold_name(name)), "")
