"""Writes the workbooks of a tournament and of a festival, and caches the latest ones."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace

from tournaments.models import Festival
from tournaments.models.lock import snapshot
from tournaments.selectors.state import State, read_together
from tournaments.transfer.exports.tables import TABLES, keys_for
from tournaments.transfer.spreadsheets.writing import ExportTable, in_words, workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NAME_IN_A_TITLE = 12
MOST_BYTES_KEPT = 16 * 2**20

_written: OrderedDict[bytes, bytes] = OrderedDict()
_keeping = threading.Lock()


def kept_workbook(tables: Iterable[ExportTable], heading: str) -> bytes:
    """Return the tables as an xlsx file, from the cache if the same cells were written lately."""
    tables = list(tables)
    cells = [(str(table.title), list(map(str, table.columns.values())), in_words(table)) for table in tables]
    digest = hashlib.sha256(ascii((heading, cells)).encode()).digest()
    content = _written.get(digest) or workbook(tables, heading)
    with _keeping:
        _written[digest] = content
        _written.move_to_end(digest)
        while sum(map(len, _written.values())) > MOST_BYTES_KEPT:
            _written.popitem(last=False)
    return content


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
