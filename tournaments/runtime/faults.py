"""Put a failure of the disk or the database in words, for pages and commands alike."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode

POSTGRESQL_DISK_FULL = "53100"
NEXT_TO_NOTHING = 2**20


def refusal_for(error: BaseException) -> Refusal | None:
    """Word a failure of the disk or the database. Any other error is a bug, and gives None."""
    cause = error.__cause__ if isinstance(error.__cause__, sqlite3.Error) else error
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if _is_disk_full(error, sqlite_code):
        return Refusal(
            RefusalCode.DISK_FULL,
            _(
                "The disk is full, so this change was not saved. Everything saved before is safe. "
                "Free some space on the computer that runs Jarnac Festival, then try again. "
                "A backup to another disk still works."
            ),
        )
    if _is_read_only(error, sqlite_code):
        message = _(
            "Nothing can be saved in %(folder)s: it is read-only. Everything saved before is safe, "
            "and a backup can still be taken."
        )
        return Refusal(RefusalCode.READ_ONLY, message % {"folder": settings.DATA_DIR})
    if sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged_database()
    is_from_sqlite = isinstance(cause, sqlite3.Error)
    is_out_of_reach = (
        sqlite_code not in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        if is_from_sqlite
        else isinstance(error, OperationalError | InterfaceError)
    )
    if is_out_of_reach:
        return Refusal(
            RefusalCode.DATABASE_DOWN,
            _("The database does not answer. Everything saved before is safe. Try again in a moment."),
        )
    return None


def damaged_database() -> Refusal:
    message = _(
        "The database is damaged. Stop Jarnac Festival, take the latest backup in %(folder)s, "
        "and run: jarnac restore FILE --overwrite"
    )
    return Refusal(RefusalCode.DATABASE_DAMAGED, message % {"folder": settings.DATA_DIR / "backups"})


def _is_read_only(error: BaseException, sqlite_code: int) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.EROFS, errno.EACCES) and not os.access(settings.DATA_DIR, os.W_OK)
    cannot_open = sqlite_code == sqlite3.SQLITE_CANTOPEN and not os.access(settings.DATA_DIR, os.W_OK)
    return cannot_open or sqlite_code == sqlite3.SQLITE_READONLY


def _is_disk_full(error: BaseException, sqlite_code: int) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if sqlite_code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        # That is all SQLite says when it has no room for its side files.
        with suppress(OSError):
            return shutil.disk_usage(settings.DATA_DIR).free < NEXT_TO_NOTHING
    sqlstate = getattr(error.__cause__, "sqlstate", None)
    return sqlite_code == sqlite3.SQLITE_FULL or sqlstate == POSTGRESQL_DISK_FULL
