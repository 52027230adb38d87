"""Read the log's lines that edited, merged, parted or unlisted people.

A blank detail does not show whether it was erased on purpose, came with a merge, or came back with an old
backup. These lines do.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from jarnac_site.storage.decisions.marks import log_after
from jarnac_site.storage.decisions.record import Decision, mark
from tournaments.models.log_events import LogEvent

UNLISTED = "is_unlisted"
# A note, not a decision: these lines of the log were written on this site, when its data reflected the
# record.
SEEN = "lines-seen"
MERGES = (LogEvent.PEOPLE_MERGED, LogEvent.PEOPLE_PARTED, LogEvent.ENTRANT_MERGED)
LISTINGS = (LogEvent.PERSON_UNLISTED, LogEvent.PERSON_LISTED)


class Line(NamedTuple):
    pk: int
    mark: str
    people: list[int]
    # The fields that it sets.
    fields: Collection[str]
    is_a_merge: bool


def lines_after(line_mark: str = "") -> list[Line]:
    log = log_after(line_mark).filter(code__in=(LogEvent.ENTRANT_EDITED, *MERGES, *LISTINGS))
    return [
        Line(
            pk,
            mark(moment, pk),
            values.get("players", []),
            [UNLISTED] if code in LISTINGS else values.get("changes", ()),
            code in MERGES,
        )
        for pk, moment, code, values in log.values_list("pk", "created_at", "code", "values")
    ]


def seen(lines: Iterable[Line]) -> list[Decision]:
    marks = [line.mark for line in lines]
    return [Decision(SEEN, marks, logged_as=marks[-1])] if marks else []
