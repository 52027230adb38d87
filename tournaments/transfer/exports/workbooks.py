"""Writes the workbooks of a tournament and of a festival, and caches the latest ones."""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import replace

from cachetools import LRUCache, cached

from tournaments.models import Festival
from tournaments.models.lock import snapshot
from tournaments.selectors.state import State, read_together
from tournaments.transfer.exports.tables import TABLES, keys_for
from tournaments.transfer.spreadsheets.writing import ExportTable, in_words, workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NAME_IN_A_TITLE = 12
MOST_BYTES_KEPT = 16 * 2**20

_written: LRUCache[bytes, bytes] = LRUCache(MOST_BYTES_KEPT, getsizeof=len)


def kept_workbook(tables: Iterable[ExportTable], heading: str) -> bytes:
    """Return the tables as an xlsx file, from the cache if the same cells were written lately."""
    return _write(list(tables), heading)


def _digest(tables: list[ExportTable], heading: str) -> bytes:
    cells = [(str(table.title), list(map(str, table.columns.values())), in_words(table)) for table in tables]
    return hashlib.sha256(ascii((heading, cells)).encode()).digest()


@cached(_written, key=_digest, lock=threading.Lock())
def _write(tables: list[ExportTable], heading: str) -> bytes:
    return workbook(tables, heading)


def tournament_workbook(state: State) -> bytes:
    return kept_workbook((TABLES[key](state) for key in keys_for(state)), state.tournament.name)


def festival_workbook(festival: Festival) -> bytes:
    """Return one workbook of all a festival's tournaments. Each sheet's title starts with its tournament."""
    with snapshot():
        states = read_together(festival.tournaments.all())
        names = [state.tournament.name[:NAME_IN_A_TITLE].strip() for state in states]
        if len(set(names)) < len(names):
            names = [f"{number} {name[:-2]}" for number, name in enumerate(names, 1)]
        tables = [
            (name, TABLES[key](state))
            for name, state in zip(names, states, strict=True)
            for key in keys_for(state)
        ]
    return kept_workbook(
        (replace(table, title=f"{name} · {table.title}") for name, table in tables), festival.name
    )
