"""Decisions about privacy and access, kept beside the database so that no restore undoes them.

Each subject has a module. Its `notice` yields what the database shows and the record lacks, and its
`apply_again` makes restored data obey the record, with a sentence for what it changed. `watching.py` records
each decision as it is committed.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from types import ModuleType

from django.db import DatabaseError

from jarnac_site.storage.decisions import (
    accounts,
    festivals,
    former_entries,
    leftovers,
    people,
    photos,
    roles,
    sign_ups,
    tokens,
)
from jarnac_site.storage.decisions.marks import log_goes_past
from jarnac_site.storage.decisions.record import DecisionRecord, append, record_lock

SUBJECTS = (accounts, tokens, roles, photos, sign_ups, people, leftovers, festivals)
# Those whose decisions are read from the state of a row, which may have been changed back since.
REVERSIBLE = (accounts, sign_ups, people, festivals)
# What reading a row raises once its values are garbled.
GARBLED = (LookupError, ValueError, TypeError, AttributeError)
is_applying_again = ContextVar("is_applying_again", default=False)


def catch_up(*subjects: ModuleType, is_an_old_copy: bool = False) -> None:
    """Record what only the database knows: decided under an older release, or just before a kill."""
    with record_lock():
        record = DecisionRecord(is_an_old_copy=is_an_old_copy)
        append([decision for subject in subjects or SUBJECTS for decision in subject.notice(record)])


def learn_from_backup(last_line: str, *, is_an_old_copy: bool = False) -> None:
    """Record what a backup shows, so that it binds earlier backups, and not those that went on from it.

    What was taken back here is no new decision. For a person, the log has told which it is.
    """
    with record_lock():
        record = DecisionRecord(is_an_old_copy=is_an_old_copy)
        news = [decision for subject in REVERSIBLE for decision in subject.notice(record)]
        append(
            replace(one, read_at=last_line, binds=one.kind in people.FIELDS or not record.was_taken_back(one))
            if one.value is True
            else one
            for one in news
        )


def salvage(despite: tuple[type[Exception], ...] = (DatabaseError, OSError, *GARBLED)) -> None:
    """Catch up with as much as can be read and written, though the database or the disk may have failed."""
    for subject in SUBJECTS:
        with suppress(*despite):
            catch_up(subject)


def apply_again(hashes: list[str]) -> list[str]:
    """Make freshly restored data obey the record, and return what that changed, in sentences.

    `hashes` come from `accounts.present_hashes`, before the data was replaced.
    """
    former_entries.forget(record := DecisionRecord(goes_past=log_goes_past))
    with _unwatched():
        told = [*accounts.apply_again(record, hashes)]
        return told + [sentence for subject in SUBJECTS[1:] for sentence in subject.apply_again(record)]


@contextmanager
def _unwatched() -> Iterator[None]:
    token = is_applying_again.set(True)
    try:
        yield
    finally:
        is_applying_again.reset(token)
