"""Turning pairs into numbered tables, each with its starter and its notes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from .field import Pair, PairingRequest
from .notes import Note, NoteCode, Why, notes_on
from .starts import starter_first


class PlannedTable(NamedTuple):
    """A table of a paired round, at which `first` starts. A bye has neither a `second` nor a `number`."""

    first: int
    second: int | None
    number: int | None
    notes: tuple[Note, ...] = ()


def plan_tables(
    pairs: Iterable[Pair], request: PairingRequest, keep_starts: bool = False, why: Why = Why.ASKED_FOR
) -> list[PlannedTable]:
    """Give pairs their starts, notes and tables. The pairs need not cover the field."""
    tables = []
    for first, second in pairs:
        if second is not None and not keep_starts:
            first, second = starter_first(first, second, request)
        tables.append(PlannedTable(first, second, None, notes_on(first, second, request, why)))
    return numbered(tables, request)


def numbered(tables: Sequence[PlannedTable], request: PairingRequest) -> list[PlannedTable]:
    """Number the tables, best pair first, around the fixed and taken ones. Byes are listed last."""
    _refuse_double_seats(tables)
    games = sorted((table for table in tables if table.second is not None), key=lambda t: _best(t, request))
    taken = set(request.taken_tables)
    free = _free_numbers(request)
    by_number = {}
    for table in games:
        wishes = _fixed_tables(table, request)
        number = next((wish for _, wish in wishes if wish not in taken), None)
        if number is None:
            number = next(free)
        taken.add(number)
        clashes = tuple(
            Note(NoteCode.FIXED_TABLE_CLASH, {"entrant": entrant, "table": wish})
            for entrant, wish in wishes
            if wish != number
        )
        by_number[number] = table._replace(number=number, notes=table.notes + clashes)
    byes = [table for table in tables if table.second is None]
    return [by_number[number] for number in sorted(by_number)] + byes


def _entrants(table: PlannedTable) -> list[int]:
    return [table.first] if table.second is None else [table.first, table.second]


def _best(table: PlannedTable, request: PairingRequest) -> list[int]:
    """The positions of the table's entrants, the better first."""
    return sorted(request.positions[entrant] for entrant in _entrants(table))


def _fixed_tables(table: PlannedTable, request: PairingRequest) -> list[tuple[int, int]]:
    seated = (request.field[position] for position in _best(table, request))
    return [(one.id, one.fixed_table) for one in seated if one.fixed_table is not None]


def _free_numbers(request: PairingRequest) -> Iterator[int]:
    reserved = request.taken_tables | {competitor.fixed_table for competitor in request.field}
    return (number for number in count(request.first_table) if number not in reserved)


def _refuse_double_seats(tables: Sequence[PlannedTable]) -> None:
    seated = [entrant for table in tables for entrant in _entrants(table)]
    if len(set(seated)) < len(seated):
        raise ValueError("An entrant is seated twice in one round.")
