"""Writes the workbooks of a tournament and of a festival, and caches the latest ones."""

import hashlib
import threading
from collections.abc import Iterable
from functools import partial

from cachetools import LRUCache, cached
from django.utils.translation import gettext as _

from tournaments.models import Festival
from tournaments.models.lock import snapshot
from tournaments.selectors.finals.finalists import finals_rounds
from tournaments.selectors.ranks.standings import round_of_the_standings
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.state import State
from tournaments.transfer.exports import summaries
from tournaments.transfer.exports.events import across_events, named_events
from tournaments.transfer.exports.for_people import ABOUT, table_for_people
from tournaments.transfer.spreadsheets.reports import Tab
from tournaments.transfer.spreadsheets.xlsx import workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_BYTES_KEPT = 16 * 2**20
LEFT_OUT_IF_EMPTY = ("categories", "clubs", "prizes", "words")
# These only make sense for one event at a time.
NOT_OF_A_FESTIVAL = ("cross-table", "pairings")

_written: LRUCache[bytes, bytes] = LRUCache(MOST_BYTES_KEPT, getsizeof=len)


def kept_workbook(tabs: Iterable[Tab], heading: str) -> bytes:
    """Return the tabs as an xlsx file, from the cache if the same cells were written lately."""
    return _write(list(tabs), heading)


def _digest(tabs: list[Tab], heading: str) -> bytes:
    return hashlib.sha256(ascii((heading, tabs)).encode()).digest()


@cached(_written, key=_digest, lock=threading.Lock())
def _write(tabs: list[Tab], heading: str) -> bytes:
    return workbook(tabs, heading)


def printed_heading(state: State) -> str:
    """The words at the top of each printed page. The state comes first, since their end may be cut."""
    return f"{summaries.state_in_words(state)} · {state.tournament.name}"


def tournament_workbook(state: State) -> bytes:
    keys = [key for key in ABOUT if key != "final-places" or finals_rounds(state)]
    tables = {key: table_for_people(state, key) for key in keys}
    tabs: list[Tab] = [table for key, table in tables.items() if table.rows or key not in LEFT_OUT_IF_EMPTY]
    if chart := summaries.tournament_chart(state):
        tabs.insert(keys.index("standings") + 1, chart)
    return kept_workbook([summaries.tournament_summary(state), *tabs], printed_heading(state))


def festival_workbook(festival: Festival) -> bytes:
    """Return one workbook of all a festival's events. Each tab has the rows of them all."""
    with snapshot():
        events = named_events(festival.tournaments.all())
        left_out = {
            *NOT_OF_A_FESTIVAL,
            *([] if any(map(finals_rounds, events.values())) else ["final-places"]),
        }
        keys = [key for key in ABOUT if key not in left_out] if events else []
        tables = {key: across_events(events, partial(table_for_people, key=key)) for key in keys}
        opening = summaries.festival_summary(festival, events)
        in_play = [
            name for name, one in events.items() if round_of_the_standings(one) and not is_finished(one)
        ]
    heading = f"{_('Provisional results')} ({', '.join(in_play)}) · " if in_play else ""
    tabs = [table for key, table in tables.items() if table.rows or key not in LEFT_OUT_IF_EMPTY]
    return kept_workbook([opening, *tabs], heading + festival.name)
