"""Puts the tables of several events together, with a column that names the event."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.state import State, read_together
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable
from tournaments.wording.days import day_name


def named_events(tournaments: Iterable[Tournament]) -> dict[str, State]:
    """Read events in the order of their dates, each under a name that no other has."""
    events = sorted(tournaments, key=lambda one: (one.date or date.max, one.pk))
    return dict(zip(event_names(events), read_together(events), strict=True))


def event_names(events: list[Tournament]) -> list[str]:
    """Name each event. Those of one name get their dates and, if that is not enough, their short names."""
    names = [one.name for one in events]
    marks: list[Callable[[Tournament], str]] = [lambda one: day_name(one.date), lambda one: one.slug]
    for mark in marks:
        uses = Counter(map(fold_name, names))
        names = [
            f"{name} ({mark(one)})" if uses[fold_name(name)] > 1 and mark(one) else name
            for name, one in zip(names, events, strict=True)
        ]
    return names


def across_events(events: Mapping[str, State], make: Callable[[State], ExportTable]) -> ExportTable:
    """Return one table of every event's rows. A column that only some events have is empty for the others."""
    own = {name: make(state) for name, state in events.items()}
    columns = {"event": _("Event")}
    for table in own.values():
        columns |= table.columns
    rows: list[list[Cell]] = []
    for name, table in own.items():
        keys = ["event", *table.columns]
        if keys == list(columns):
            rows += ([name, *row] for row in table.rows)
        else:
            by_key = (dict(zip(keys, [name, *row], strict=True)) for row in table.rows)
            rows += ([cells.get(key) for key in columns] for cells in by_key)
    return replace(next(iter(own.values()), ExportTable("", {}, [])), columns=columns, rows=rows)
