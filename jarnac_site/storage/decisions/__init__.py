"""Keep decisions about privacy and access in a file beside the database, so that no restore undoes them.

For example, Odile is anonymised on Tuesday, and Monday's backup is restored on Wednesday. The backup holds
her name. The file, called the record, holds the decision, so the restore anonymises her again.

The record names nobody. It knows a row by its marks: ids that are the same in every backup (`marks.py`).
`watching.py` adds each decision to the record as it is committed.

Each subject, such as accounts or photos, has a module with two functions. `notice` yields the decisions that
the database shows and the record lacks. `apply_again` repeats the record's decisions on restored data, and
yields sentences that say what it changed.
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
# The subjects whose decisions are read from a row's present state, and can be taken back.
REVERSIBLE = (accounts, sign_ups, people, festivals)
# The errors that reading a damaged row can raise.
GARBLED = (LookupError, ValueError, TypeError, AttributeError)
is_applying_again = ContextVar("is_applying_again", default=False)


def catch_up(*subjects: ModuleType, is_an_old_copy: bool = False) -> None:
    """Add to the record the decisions that only the database shows.

    They were made under an older release, which kept no record, or just before the program was killed.
    """
    with record_lock():
        record = DecisionRecord(is_an_old_copy=is_an_old_copy)
        append([decision for subject in subjects or SUBJECTS for decision in subject.notice(record)])


def learn_from_backup(last_line: str, *, is_an_old_copy: bool = False) -> None:
    """Add to the record the decisions that a backup shows. `last_line` marks the end of that backup's log.

    They will apply when an earlier backup is restored, but not to a later one of the same site. A decision
    that was taken back here does not apply again, unless it is about a person: for those, `people.notice` has
    checked in the log that it is new.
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
    """Run `catch_up` on each subject, and skip any that a damaged database or a failed disk makes fail."""
    for subject in SUBJECTS:
        with suppress(*despite):
            catch_up(subject)


def apply_again(hashes: list[str]) -> list[str]:
    """Repeat the record's decisions on freshly restored data, and return sentences that say what changed.

    `hashes` come from `accounts.present_hashes`, called before the data was replaced.
    """
    former_entries.forget(record := DecisionRecord(goes_past=log_goes_past))
    with _unwatched():
        told = [*accounts.apply_again(record, hashes)]
        return told + [sentence for subject in SUBJECTS[1:] for sentence in subject.apply_again(record)]


@contextmanager
def _unwatched() -> Iterator[None]:
    """Keep `watching.py` from recording the writes of this block, which only repeat decisions."""
    token = is_applying_again.set(True)
    try:
        yield
    finally:
        is_applying_again.reset(token)
