"""A backup is one SQLite file, whichever database it was made from."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, transaction

from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.rows import replace_rows

# Whoever finds a backup must not find a way in with it.
LEFT_OUT = {"django_session", "tournaments_signinlink"}


def write_backup(path: Path) -> None:
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        snapshot = Path(folder, "snapshot")
        if connection.vendor == "sqlite":
            _copy_sqlite(snapshot)
        else:
            _copy_postgresql(snapshot)
        with closing(sqlite3.connect(snapshot, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            # A database that awaits an upgrade may lack one.
            for table in LEFT_OUT & {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}:
                copy.execute(f"DELETE FROM {table}")
            copy.execute("VACUUM")
        copy_whole(snapshot, path)


def copy_whole(source: Path, path: Path) -> None:
    """Copy a file so that it appears whole or not at all, even if a USB stick is pulled out."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        with source.open("rb") as original, partial.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def _copy_sqlite(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)


def _copy_postgresql(path: Path) -> None:
    with sqlite_file(path) as copy:
        DatabaseFormat(copy).migrate()
        with transaction.atomic(), transaction.atomic(copy.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            replace_rows(connection, copy)
