"""Making a write in private, to see what it would do. Previews and dry runs are made this way.

Both databases look for a table among the connection's temporary tables first. So just before a trial first
writes to a table, it gets a temporary copy under the same name, and the services run unchanged.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet

from games.models import Ruling, Scoresheet
from tournaments.models.lock import is_on_trial, snapshot
from tournaments.models.photos import Photo, PhotoImage
from tournaments.models.results import Result, Submission
from tournaments.models.rounds import Pairing, Seat
from tournaments.models.tournament import Tournament

# The table that a statement writes to, or whose rows it locks.
_WRITTEN = re.compile(
    r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM|SELECT (?=.* FOR UPDATE).*? FROM) "(\w+)"', re.S
)
# A temporary table cannot point to a real one. Such keys are only checked on commit, which never comes.
_FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')


@contextmanager
def trial(*tournaments: Tournament | None) -> Iterator[None]:
    """Run writes without the write lock, and then undo them. Nobody else sees them or waits for them.

    `tournaments` are those whose games may be changed. Only their games are copied, so once games are
    written to, those of other tournaments can no longer be read.
    """
    with snapshot(), connection.execute_wrapper(_PrivateTables([one.pk for one in tournaments if one])):
        before = is_on_trial.set(True)
        try:
            yield
        finally:
            is_on_trial.reset(before)


class _PrivateTables:
    def __init__(self, tournament_ids: list[int]) -> None:
        self._parts = {rows.model._meta.db_table: rows for rows in _rows_of_games(tournament_ids)}
        self._copied: set[str] = set()

    def __call__(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if sql.startswith("ROLLBACK"):
            # Going back to a savepoint drops the copies that were made since.
            self._copied.clear()
        elif (written := _WRITTEN.match(sql)) and written[1] not in self._copied:
            self._copied.add(written[1])
            self._copy(written[1])
        return execute(sql, *details)

    def _copy(self, table: str) -> None:
        wanted = ""
        if (rows := self._parts.get(table)) is not None:
            wanted = f"WHERE id IN ({','.join(map(str, [0, *rows.values_list('pk', flat=True)]))})"
        create = _create_on_sqlite if connection.vendor == "sqlite" else _create_on_postgresql
        with connection.cursor() as cursor:
            if real := create(cursor, table):
                cursor.execute(f'INSERT INTO "{table}" SELECT * FROM {real} {wanted}')


def _rows_of_games(ids: list[int]) -> list[QuerySet[Any]]:
    """The rows to copy from the largest tables, so that a trial's cost does not grow with the site."""
    results = Result.objects.filter(pairing__round__tournament__in=ids)
    submissions = Submission.objects.filter(pairing__round__tournament__in=ids)
    sheets = Scoresheet.objects.filter(
        Q(pk__in=results.values("sheet")) | Q(pk__in=submissions.values("sheet"))
    )
    return [
        *(Pairing.objects.filter(round__tournament__in=ids), Seat.objects.filter(round__tournament__in=ids)),
        *(results, submissions, sheets, Ruling.objects.filter(sheet__in=sheets)),
        *(Photo.objects.filter(tournament__in=ids), PhotoImage.objects.filter(photo__tournament__in=ids)),
    ]


def _create_on_sqlite(cursor: Any, table: str) -> str:
    """Create an empty temporary copy of a table. Return the real one's full name, or "" if already copied."""
    if cursor.execute("SELECT 1 FROM sqlite_temp_master WHERE name = %s", [table]).fetchall():
        return ""
    definitions = "SELECT sql FROM main.sqlite_master WHERE tbl_name = %s AND sql NOTNULL ORDER BY type DESC"
    for (sql,) in cursor.execute(definitions, [table]).fetchall():
        cursor.execute(_FOREIGN_KEY.sub("", sql).replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
    if last := cursor.execute("SELECT seq FROM main.sqlite_sequence WHERE name = %s", [table]).fetchall():
        cursor.execute("INSERT INTO temp.sqlite_sequence VALUES (%s, %s)", [table, last[0][0]])
    return f'main."{table}"'


def _create_on_postgresql(cursor: Any, table: str) -> str:
    """As `_create_on_sqlite`."""
    cursor.execute(
        "SELECT relnamespace::regnamespace::text, relpersistence FROM pg_class WHERE oid = %s::regclass",
        [table],
    )
    schema, persistence = cursor.fetchone()
    if persistence == "t":
        return ""
    real = f'{schema}."{table}"'
    cursor.execute(f'CREATE TEMP TABLE "{table}" (LIKE {real} INCLUDING ALL)')
    # A table whose key is a text, or another table's key, has no counter.
    cursor.execute(
        "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attidentity <> ''", [table]
    )
    for (key,) in cursor.fetchall():
        cursor.execute(
            f'SELECT setval(pg_get_serial_sequence(%s, %s), max("{key}")) FROM {real}', [table, key]
        )
    return real
