"""Keep closed accounts closed, and changed passwords changed, after a restore.

The record holds only a fingerprint of each password's hash. The hash itself is taken from the database that
is being replaced, or from a backup.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress

from django.contrib.auth.hashers import is_password_usable, make_password
from django.contrib.auth.models import User
from django.db import DatabaseError
from django.db.models import Max
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import account_marks, decided_log
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, fingerprint, mark, stamp
from jarnac_site.storage.folders import latest_backups
from jarnac_site.storage.sqlite_files import open_untouched
from tournaments.models.log_events import LogEvent
from tournaments.wording import labels

CLOSED, PASSWORD = "closed-account", "password"


def closing_of(user: User) -> Decision:
    return Decision(CLOSED, [mark(user.date_joined, user.pk)], ids=[user.pk])


def notice(record: DecisionRecord) -> Iterator[Decision]:
    marks, history = account_marks(), _passwords(record)
    users = list(User.objects.values_list("pk", "is_active", "password"))
    yield from record.news(CLOSED, (MarkedRow({marks[pk]}, [pk], not active) for pk, active, _hash in users))
    for pk, _active, password in users:
        known = history[marks[pk]]
        if known and (record.is_an_old_copy or known[-1].value == fingerprint(password)):
            continue
        # Skip a password that a restore locked, so that the record keeps the last real one: a backup may have
        # it.
        if is_password_usable(password):
            yield Decision(PASSWORD, [marks[pk]], fingerprint(password), at=_last_sign_of_life())


def present_hashes() -> list[str]:
    with suppress(DatabaseError):
        return list(User.objects.values_list("password", flat=True))
    return []


def apply_again(record: DecisionRecord, hashes: list[str]) -> Iterator[str]:
    """Close accounts again, and give each its latest password, or lock it if that hash cannot be found.

    `hashes` are the password hashes of the database that was replaced.
    """
    marks, history, backup_time = account_marks(), _passwords(record), _last_sign_of_life()
    closed, changed, locked = list[str](), list[str](), list[str]()
    for user in User.objects.order_by("username"):
        row, known = User.objects.filter(pk=user.pk), history[marks[user.pk]]
        if user.is_active and marks[user.pk] in record.marks_in_force(CLOSED):
            row.update(is_active=False, is_superuser=False)
            closed.append(user.username)
        if not known or known[-1].value == (restored := fingerprint(user.password)):
            continue
        # Keep the backup's password only if it is unknown here and the backup is later than our last change.
        # It was then changed on another laptop.
        if backup_time <= known[-1].at or any(one.value == restored for one in known):
            latest = next((one for one in _and_kept(hashes) if fingerprint(one) == known[-1].value), None)
            row.update(password=latest or make_password(None))
            (changed if latest else locked).append(user.username)
    for sentence, names in (
        (_("Accounts closed: %(names)s."), closed),
        (_("These keep their latest password: %(names)s."), changed),
        (_("These had changed their password, and need a sign-in link to set it again: %(names)s."), locked),
    ):
        if names:
            yield sentence % {"names": labels.listed(names)}


def _passwords(record: DecisionRecord) -> dict[str, list[Decision]]:
    history = defaultdict(list)
    for decision in record.of(PASSWORD):
        history[decision.marks[0]].append(decision)
    return history


def _last_sign_of_life() -> int:
    """Return the time of the database's latest log line, sign-in or new account, as a `stamp`."""
    moments = [
        decided_log(*LogEvent).aggregate(last=Max("created_at"))["last"],
        *User.objects.aggregate(Max("last_login"), Max("date_joined")).values(),
    ]
    return max(map(stamp, filter(None, moments)), default=0)


def _and_kept(hashes: list[str]) -> Iterator[str]:
    """Yield these hashes, then those in the automatic backups, since a damaged database may give none."""
    yield from hashes
    for backup in latest_backups():
        with suppress(sqlite3.Error), closing(open_untouched(backup.path)) as kept:
            yield from [password for (password,) in kept.execute("SELECT password FROM auth_user")]
