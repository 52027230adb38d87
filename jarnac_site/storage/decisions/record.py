"""Read and append to the record: the file of decisions, with one line of JSON for each.

It holds no name. A row is known by its marks, each of which is a random id, or a row's id with a time.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import BaseFileLock, FileLock


@dataclass(frozen=True)
class Decision:
    """A decision about any row that has one of `marks`. A `value` of False takes a decision back."""

    kind: str
    marks: list[str]
    value: bool | int | str = True
    # The ids that its rows had on this site.
    ids: list[int] = field(default_factory=list)
    # The marks of rows to leave alone though they seem to match, such as a namesake's entries.
    spares: list[str] = field(default_factory=list)
    # When it was made, as a `stamp`. It is set for the kinds where a backup may hold a later decision.
    at: int = 0
    # If it was read from a backup or a database, and not seen being made: the mark of that log's last line.
    read_at: str = ""
    # The mark of a line of the log. Data that has this line already reflects the record up to here.
    logged_as: str = ""
    # False if a restore must not apply it: it was read from an old backup, after being taken back here.
    binds: bool = True

    def is_about(self, row: "Decision | MarkedRow") -> bool:
        has_its_id = not self.ids or not set(self.ids).isdisjoint(row.ids)
        return has_its_id and not set(self.marks).isdisjoint(row.marks)

    def left_by(self, reversal: "Decision") -> "Decision | None":
        """Return what remains of this decision after `reversal`, or None if it is wholly taken back.

        Part remains when it was about two merged people, and is taken back for only one of them.
        """
        if not self.is_about(reversal):
            return self
        ids = [pk for pk in self.ids if pk not in reversal.ids]
        marks = [one for one in self.marks if one not in reversal.marks]
        return replace(self, ids=ids, marks=marks) if ids and marks else None


class MarkedRow(NamedTuple):
    """A row's marks and ids, and whether the database shows a given decision on it, such as "closed"."""

    marks: set[str]
    ids: list[int]
    is_decided: bool


def stamp(moment: datetime) -> int:
    """Convert a moment to whole microseconds since 1970, which both databases keep exactly."""
    return int(moment.replace(microsecond=0).timestamp()) * 10**6 + moment.microsecond


def mark(moment: datetime, pk: int) -> str:
    """Make a row's mark from its id and a time. On another laptop, the id alone is someone else's."""
    return f"{stamp(moment)}/{pk}"


def fingerprint(secret: str) -> str:
    """Shorten a token's digest or a password's hash to a mark, from which neither can be recovered."""
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


def record_file() -> Path:
    return Path(settings.DATA_DIR, "decisions.jsonl")


def record_lock() -> BaseFileLock:
    return FileLock(Path(settings.DATA_DIR, "decisions.lock"))


def append(decisions: Iterable[Decision]) -> None:
    """Add decisions to the record, and wait until they are on the disk. The caller holds `record_lock`."""
    # The line break comes first, so that a line cut short by a kill does not spoil the next one.
    if lines := "".join(f"\n{json.dumps(asdict(one))}" for one in decisions):
        record_file().touch(mode=0o600)
        with record_file().open("ab") as file:
            file.write(lines.encode())
            file.flush()
            os.fsync(file.fileno())


@lru_cache(maxsize=1)
def _parsed(content: bytes) -> tuple[Decision, ...]:
    """Parse the record, and skip broken lines. It is cached, since an import may ask for each person."""
    decisions = []
    for line in content.splitlines():
        with suppress(ValueError, TypeError):
            decisions.append(Decision(**json.loads(line)))
    return tuple(decisions)


class DecisionRecord:
    """The decisions so far, in order, to be compared with a database.

    Pass `is_an_old_copy` when that database is an old backup. It can then add decisions about rows that the
    record has never seen, but cannot contradict the record.

    Pass `goes_past`, which is `marks.log_goes_past`, to get only the decisions that apply to restored data.
    That leaves out those read from an earlier state of the same data, and those whose `binds` is False.
    """

    def __init__(
        self, *, is_an_old_copy: bool = False, goes_past: Callable[[str], bool] | None = None
    ) -> None:
        self.is_an_old_copy = is_an_old_copy
        path = record_file()
        self._decisions = _parsed(path.read_bytes()) if path.exists() else ()
        if goes_past:
            outdated = set(filter(goes_past, {one.read_at for one in self._decisions if one.read_at}))
            self._decisions = tuple(
                one for one in self._decisions if one.binds and one.read_at not in outdated
            )

    def unobeyed(self, log_has: Callable[[str], bool]) -> "DecisionRecord":
        """Return the record without the decisions that the data is known to reflect already."""
        rest = copy(self)
        latest_first = reversed(self._decisions)
        later = takewhile(lambda one: not (one.logged_as and log_has(one.logged_as)), latest_first)
        rest._decisions = tuple(later)[::-1]
        return rest

    def was_taken_back(self, decision: Decision) -> bool:
        return any(not one.value and decision.is_about(one) for one in self.of(decision.kind))

    def of(self, kind: str) -> list[Decision]:
        return [one for one in self._decisions if one.kind == kind]

    def in_force(self, kind: str) -> list[Decision]:
        """List the decisions of a kind that were not taken back."""
        standing: list[Decision] = []
        for decision in self.of(kind):
            if decision.value:
                standing.append(decision)
            else:
                standing = [left for one in standing if (left := one.left_by(decision))]
        return standing

    def marks_in_force(self, kind: str) -> set[str]:
        return {mark for one in self.in_force(kind) for mark in one.marks}

    def news(self, kind: str, rows: Iterable[MarkedRow]) -> Iterator[Decision]:
        """Yield the decisions, made or taken back, that these rows show and the record lacks."""
        standing, covered = self.in_force(kind), self.marks_in_force(kind)
        heard_of = {mark for one in self.of(kind) for mark in one.marks}
        for row in rows:
            if self.is_an_old_copy and row.marks & heard_of:
                continue
            if row.is_decided:
                is_news = not row.marks <= covered
            else:
                is_news = bool(row.marks & covered) and any(one.is_about(row) for one in standing)
            if is_news:
                yield Decision(kind, sorted(row.marks), row.is_decided, row.ids)
