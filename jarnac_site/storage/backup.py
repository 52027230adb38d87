"""A backup is one SQLite file, whichever database it was made from.

It is made in memory, so that it can be taken from a disk that is full or read-only.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection, transaction

from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.rows import replace_rows
from jarnac_site.storage.sqlite_files import is_sound, without_wal_mark
from tournaments.faults import damaged_database

# Whoever finds a backup must not find a way in with it.
LEFT_OUT = {"django_session", "tournaments_signinlink"}


def backup_content() -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            connection.connection.backup(copy)
        else:
            _copy_postgresql(copy)
        # Copies of a damaged database would push out the good ones.
        if not is_sound(copy):
            raise damaged_database()
        leave_out_ways_in(copy)
        copy.execute("PRAGMA temp_store=MEMORY")
        copy.execute("VACUUM")
        return without_wal_mark(copy.serialize())


def leave_out_ways_in(copy: sqlite3.Connection) -> None:
    # A database that awaits an upgrade may lack a table.
    for table in LEFT_OUT & {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}:
        copy.execute(f"DELETE FROM {table}")


def write_backup(path: Path) -> None:
    write_whole(backup_content(), path)


def write_whole(content: bytes, path: Path) -> None:
    """Write a file so that it appears whole or not at all, even if a USB stick is pulled out."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from error


def _copy_postgresql(copy: sqlite3.Connection) -> None:
    """Copy the rows in the format that they have, which is an older one until `migrate` is run."""
    with sqlite_file(":memory:") as rows, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        state, done = DatabaseFormat(connection).as_stored()
        DatabaseFormat(rows).create(state, done)
        with transaction.atomic(rows.alias):
            replace_rows(connection, rows, state.apps)
        rows.connection.backup(copy)
