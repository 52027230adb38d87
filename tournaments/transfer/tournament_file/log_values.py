"""Which log entries go into a .jarnac file, and how the ids in their values are translated."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from tournaments.identity.scrubbing import ERASED
from tournaments.models.log_events import LISTS_OF_PEOPLE, LogEvent

LINKS = {"entrant": "entrants", "other": "entrants", "game": "games"}
PAYMENTS = {LogEvent.ENTRANT_PAID, LogEvent.ENTRANT_UNPAID}
# Entries with these codes stay out of a file: they tell of the installation, not of the tournament.
STAYING = (
    "staff.",
    "result.photos-",
    "tournament.file-",
    "tournament.season-",
    LogEvent.RATINGS_IMPORTED.value,
)

LogMark = tuple[datetime, str, int]


def travels(code: str, with_contacts: bool) -> bool:
    return not code.startswith(STAYING) and (with_contacts or code not in PAYMENTS)


def public_part(code: str, values: Mapping[str, Any], announced: Collection[str]) -> dict[str, Any]:
    """Leave out what only the staff can read: a file's name, and an announcement that was taken down."""
    hidden = {"name": ERASED} if code == LogEvent.WORDS_UPLOADED else {}
    if "text" in values and values["text"] not in announced:
        hidden["text"] = ERASED
    return {**values, **hidden}


def marks(entries: Iterable[tuple[datetime, str]]) -> list[LogMark]:
    """Return each log entry's key, the same on every laptop: its time, code and rank among twins."""
    seen: Counter[tuple[datetime, str]] = Counter()
    found = []
    for entry in entries:
        found.append((*entry, seen[entry]))
        seen[entry] += 1
    return found


def relinked(values: Mapping[str, Any], ids: Mapping[str, Mapping[Any, int]]) -> dict[str, Any]:
    """Return a log entry's values with their ids translated by `ids`. An id that `ids` lacks becomes None."""
    rows = {name: ids[table].get(values[name]) for name, table in LINKS.items() if name in values}
    people = {name: [*map(ids["people"].get, values[name])] for name in LISTS_OF_PEOPLE if name in values}
    return {**values, **rows, **people}
