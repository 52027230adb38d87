"""The file of decisions: one line of JSON each, only ever added to.

It names nothing and nobody. A row is known by its marks, which are random ids, or a row's id with a time.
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
    """Something decided about whatever bears one of `marks`. A `value` of False takes a decision back."""

    kind: str
    marks: list[str]
    value: bool | int | str = True
    # The ids that its rows had on this site.
    ids: list[int] = field(default_factory=list)
    # The marks of what it does not concern, though it may seem to.
    spares: list[str] = field(default_factory=list)
    # From `stamp`, where a backup may know of something later.
    at: int = 0
    # For one that was only read in a backup or a database, the mark of the last line of its log.
    read_at: str = ""
    # The mark of a line of the log. Data that has it has obeyed the record up to here.
    logged_as: str = ""
    # False for a state that only came back with a backup, after the decision had been taken back.
    binds: bool = True

    def is_about(self, row: "Decision | MarkedRow") -> bool:
        has_its_id = not self.ids or not set(self.ids).isdisjoint(row.ids)
        return has_its_id and not set(self.marks).isdisjoint(row.marks)

    def left_by(self, reversal: "Decision") -> "Decision | None":
        """Keep what is not taken back: of two people who were one when it was decided, the other."""
        if not self.is_about(reversal):
            return self
        ids = [pk for pk in self.ids if pk not in reversal.ids]
        marks = [one for one in self.marks if one not in reversal.marks]
        return replace(self, ids=ids, marks=marks) if ids and marks else None


class MarkedRow(NamedTuple):
    """A row of the database, and whether some decision holds for it there."""

    marks: set[str]
    ids: list[int]
    is_decided: bool


def stamp(moment: datetime) -> int:
    """Write a moment in whole microseconds, which both databases keep exactly."""
    return int(moment.replace(microsecond=0).timestamp()) * 10**6 + moment.microsecond


def mark(moment: datetime, pk: int) -> str:
    """Make a row's lasting id. Its own would not do: on another laptop, it is someone else's."""
    return f"{stamp(moment)}/{pk}"


def fingerprint(secret: str) -> str:
    """Make a mark of a digest or a salted hash, from which neither can be found or tested."""
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


def record_file() -> Path:
    return Path(settings.DATA_DIR, "decisions.jsonl")


def record_lock() -> BaseFileLock:
    return FileLock(Path(settings.DATA_DIR, "decisions.lock"))


def append(decisions: Iterable[Decision]) -> None:
    """Put decisions on the disk. The caller holds `record_lock`."""
    # Each starts a line, so that one cut short by a kill spoils no other.
    if lines := "".join(f"\n{json.dumps(asdict(one))}" for one in decisions):
        record_file().touch(mode=0o600)
        with record_file().open("ab") as file:
            file.write(lines.encode())
            file.flush()
            os.fsync(file.fileno())


@lru_cache(maxsize=1)
def _parsed(content: bytes) -> tuple[Decision, ...]:
    """Cached, since an import may ask once for each of its people."""
    decisions = []
    for line in content.splitlines():
        with suppress(ValueError, TypeError):
            decisions.append(Decision(**json.loads(line)))
    return tuple(decisions)


class DecisionRecord:
    """The decisions so far, in their order, to be compared with a database.

    If that database `is_an_old_copy`, it can tell of what the record never heard of, and contradict nothing.
    If its log `goes_past` the data in which a decision was read, it knows better, and that one is left out,
    as are those that bind no backup.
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
        """Keep only what was decided after the last moment at which the data is known to have obeyed."""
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
