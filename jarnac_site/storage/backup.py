"""Make a backup, which is one SQLite file whether the site runs on SQLite or on PostgreSQL.

It is made in memory, so that it can be taken from a disk that is full or read-only. An automatic backup
leaves its photos in a folder beside it: see `photo_files.py`.
"""

import re
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Func

from games.whole_files import write_whole
from jarnac_site.storage.database_format import sqlite_file
from jarnac_site.storage.photo_files import DIGESTS, IMAGES, NO_PHOTOS, Photos, digest_of
from jarnac_site.storage.rows import copy_in_its_format
from jarnac_site.storage.sqlite_files import is_sound
from tournaments.runtime.faults import damaged_database

# Sessions and sign-in links are left out, so that whoever finds a backup cannot sign in with it.
LEFT_OUT = {"django_session", "tournaments_signinlink"}


class Backup(NamedTuple):
    content: bytes
    # The photos that are not in `content`, and must be written beside it.
    photos: Photos = NO_PHOTOS


def backup_content() -> bytes:
    """Make a backup that holds everything, photos included."""
    return _copy_sqlite(connection) if connection.vendor == "sqlite" else _copy_postgresql(None).content


def backup_with_photos_apart(on_disk: Mapping[bytes, Path]) -> Backup:
    """Make a backup that holds each photo's SHA-256 in place of its image, and list the images apart.

    `on_disk` gives the photos that already have a file, by digest. Those are not held in memory.
    """
    if connection.vendor != "sqlite":
        return _copy_postgresql(on_disk)
    photos: dict[bytes, bytes | Path] = {}

    def set_apart(image: bytes) -> bytes:
        digest = digest_of(image)
        photos[digest] = on_disk.get(digest, image)
        return digest

    connection.ensure_connection()
    connection.connection.create_function("set_apart", 1, set_apart)
    try:
        return Backup(_copy_sqlite(connection, digest="set_apart(content)"), photos)
    finally:
        connection.connection.create_function("set_apart", 1, None)


def leave_out_ways_in(copy: sqlite3.Connection) -> None:
    """Delete the sessions and sign-in links from a copy of a database."""
    # A database that awaits an upgrade may lack a table.
    for table in LEFT_OUT & {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}:
        copy.execute(f"DELETE FROM {table}")


def write_backup(path: Path) -> None:
    write_whole(backup_content(), path, private=True)


def _copy_sqlite(database: BaseDatabaseWrapper, digest: str = "") -> bytes:
    """Copy a database as it is at one moment, with no free space and nothing that was deleted.

    To leave the photos out, give as `digest` the SQL expression to store in place of each image.
    """
    database.ensure_connection()
    source = database.connection
    # Backups of a damaged database would in time replace all the good ones.
    if not is_sound(source):
        raise damaged_database()
    with database.constraint_checks_disabled():
        source.execute("ATTACH ':memory:' AS copy")
        try:
            source.execute("BEGIN")
            _copy_tables(source, digest)
            source.commit()
            return bytes(source.serialize(name="copy"))
        finally:
            source.rollback()
            source.execute("DETACH copy")


def _copy_tables(source: sqlite3.Connection, digest: str) -> None:
    def create(*kinds: str) -> list[str]:
        query = "SELECT name, sql FROM main.sqlite_master WHERE type = ? AND name NOT GLOB 'sqlite_*'"
        definitions = dict(row for kind in kinds for row in source.execute(query, [kind]))
        for sql in definitions.values():
            source.execute(re.sub(r"^CREATE (UNIQUE )?\w+ ", r"\g<0>copy.", sql))
        return list(definitions)

    tables = create("table")
    # With its indexes in place, SQLite copies a table without decoding or sorting it.
    create("index")
    for table in tables:
        if table not in LEFT_OUT:
            values = _with_digest(source, digest) if digest and table == IMAGES else "*"
            source.execute(f'INSERT INTO copy."{table}" SELECT {values} FROM main."{table}"')
    # Copy the counters of ids too, so that a restored database never reuses the id of a deleted row.
    source.execute("DELETE FROM copy.sqlite_sequence")
    source.execute("INSERT INTO copy.sqlite_sequence SELECT * FROM main.sqlite_sequence")
    create("view", "trigger")
    if digest and IMAGES in tables and source.execute(f"SELECT 1 FROM copy.{IMAGES} LIMIT 1").fetchall():
        source.execute(f"ALTER TABLE copy.{IMAGES} RENAME TO {DIGESTS}")


def _with_digest(source: sqlite3.Connection, digest: str) -> str:
    columns = source.execute("SELECT name FROM pragma_table_info(?, 'main')", [IMAGES])
    return ", ".join(digest if name == "content" else f'"{name}"' for (name,) in columns)


def _copy_postgresql(on_disk: Mapping[bytes, Path] | None) -> Backup:
    """Copy PostgreSQL's rows into an SQLite backup, in the format that they have, even an older one.

    If `on_disk` is None the backup holds its photos. Otherwise see `backup_with_photos_apart`.
    """
    stand_ins = {} if on_disk is None else {(IMAGES, "content"): Func(F("content"), function="sha256")}
    photos: dict[bytes, bytes | Path] = {}
    with sqlite_file(":memory:") as rows, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        copy_in_its_format(connection, rows, stand_ins)
        if on_disk is None or IMAGES not in rows.introspection.table_names():
            return Backup(_copy_sqlite(rows))
        for pk, digest in rows.connection.execute(f"SELECT id, content FROM {IMAGES}").fetchall():
            if digest in on_disk:
                photos[digest] = on_disk[digest]
            else:
                cursor.execute(f"SELECT content FROM {IMAGES} WHERE id = %s", [pk])
                photos[digest] = bytes(cursor.fetchone()[0])
        return Backup(_copy_sqlite(rows, digest="content"), photos)
