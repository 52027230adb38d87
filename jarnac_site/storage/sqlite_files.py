"""Check, read and replace SQLite's files directly, for when they are damaged or the disk is read-only."""

import shutil
import sqlite3
import sys
from collections import deque
from contextlib import closing
from pathlib import Path

from jarnac_site.sqlite_connection import Connection
from jarnac_site.storage.checkpoints import checkpoint

# Bytes 18 and 19 of the header say whether the latest writes are in a side file, named "…-wal".
WAL_MARK = slice(18, 20)
WITH_WAL = b"\2\2"
WAL_MAGIC = b"\x37\x7f\x06"
PATIENCE_SECONDS = 60


def side_file(path: Path) -> Path:
    return Path(f"{path}-wal")


def is_side_file(start: bytes) -> bool:
    return start[:3] in (b"", WAL_MAGIC)


def may_have_side_file(path: Path) -> bool:
    """Whether this is a working database, and not a backup."""
    with path.open("rb") as file:
        return file.read(WAL_MARK.stop)[WAL_MARK] == WITH_WAL


def is_damage(error: BaseException) -> bool:
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_sound(database: sqlite3.Connection) -> bool:
    try:
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return False
        _decode_every_text(database)
    except UnicodeDecodeError:
        return False
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise
    return True


def _decode_every_text(database: sqlite3.Connection) -> None:
    """Read every text in the database, and raise `UnicodeDecodeError` if one is garbled.

    SQLite's own check reads no text, and a backup with a garbled one could never be restored.
    """
    query = """
        SELECT t.name, group_concat('"' || c.name || '"') FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND (c.type LIKE 'varchar%' OR c.type LIKE 'text' OR c.type LIKE 'date%')
        GROUP BY t.name
    """
    # The usual decoder hides its failure in an error that has no code.
    usual, database.text_factory = database.text_factory, bytes.decode
    try:
        for table, columns in database.execute(query).fetchall():
            deque(database.execute(f'SELECT {columns} FROM "{table}"'), maxlen=0)
    finally:
        database.text_factory = usual


def open_untouched(path: Path) -> sqlite3.Connection:
    """Open a database, with what its side file holds, and write nothing beside it.

    It takes no lock, so it is only for a file that nothing can be writing to.
    """
    without_locks = "win32-none" if sys.platform == "win32" else "unix-none"
    way = f"mode=ro&vfs={without_locks}" if side_file(path).exists() else "immutable=1"
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # A network share: SQLite wants its host in the path.
        uri = uri.replace("file://", "file:////", 1)
    database = sqlite3.connect(f"{uri}?{way}", uri=True, factory=Connection)
    # The side file's index is then kept in memory, and not in a third file.
    database.execute("PRAGMA locking_mode=EXCLUSIVE")
    return database


def copy_as_it_is(path: Path, copy: Path) -> None:
    """Copy a database's file and its side file byte for byte, even if they are damaged.

    Close this process's connections first: on POSIX, closing any handle on a file drops its locks.
    """
    side_file(copy).unlink(missing_ok=True)
    for source, target in ((path, copy), (side_file(path), side_file(copy))):
        if source == path or source.is_file():
            target.touch(mode=0o600)
            shutil.copyfile(source, target)


def overwrite_pages(path: Path, source: sqlite3.Connection) -> None:
    """Replace a damaged database's content by that of `source`, in one transaction and in the same file.

    Renaming a new file over it would not do: a process that has the old file open would go on writing to it.
    """
    try:
        _copy_pages(source, path)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        _write_blank_first_page(path)
        _copy_pages(source, path)


def _copy_pages(source: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS, factory=Connection)) as target:
        target.execute("PRAGMA fullfsync=ON")
        target.execute("PRAGMA wal_autocheckpoint=0")
        source.backup(target)
    checkpoint(path)


def _write_blank_first_page(path: Path) -> None:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute("PRAGMA user_version=1")
        page = bytearray(blank.serialize())
    page[WAL_MARK] = WITH_WAL
    with path.open("r+b") as file:
        file.write(page)
