"""Build a scene through the services once, and copy its rows in for each later test that asks for it."""

import pickle
from datetime import date, datetime
from functools import cache, wraps

from django.db import connection
from django.utils import timezone, translation

from jarnac_site.storage.rows import stored_models
from seasons.models import Event
from tournaments.models.festival import new_revision, new_uid

_scenes = {}
_is_first_of_its_test = False


def begin_test():
    global _is_first_of_its_test
    _is_first_of_its_test = True


def built_once(build):
    """Decorate a function or a fixture that fills an empty site, and run it once for each set of arguments.

    It must only write rows, with no account, file, patch or client, and return what pickle can store.
    It runs as usual if the site is not empty, or if the test commits its writes.
    """

    @wraps(build)
    def build_or_copy(*args, **kwargs):
        global _is_first_of_its_test
        try:
            if not (_is_first_of_its_test and connection.in_atomic_block) or _filled_tables():
                return build(*args, **kwargs)
            key = build, pickle.dumps((args, kwargs)), translation.get_language(), date.today()
            if key in _scenes:
                return _scenes[key].copy_in()
            result = build(*args, **kwargs)
            _scenes[key] = _Scene(result)
            return result
        finally:
            # A second scene must not take the ids of a first one that the test has deleted.
            _is_first_of_its_test = False

    return build_or_copy


class _Scene:
    """The site's rows as they now stand, and the `result` of the function that wrote them."""

    def __init__(self, result):
        tables = {table: _read(table) for table in _filled_tables()}
        self._makers_by_token = {
            row[columns.index(field.column)]: field.default
            for table, (columns, rows) in tables.items()
            for field in _models_by_table()[table]._meta.concrete_fields
            # An event keeps its revision, which only a stored checkpoint of the ratings refers to.
            if field.default in (new_revision, new_uid) and field.model is not Event
            for row in rows
        }
        if connection.vendor == "sqlite":
            # A rollback takes SQLite's counters of ids back too, and a deleted row's id would be used again.
            tables = {"sqlite_sequence": _read("sqlite_sequence"), **tables}
        self._stored, self._built_at = pickle.dumps((tables, result)), timezone.now()

    def copy_in(self):
        """Write the rows as if they had just been built, and return a copy of the result.

        Revisions and lasting ids are new, since caches and the data folder remember those of earlier tests.
        """
        stored, age = self._stored, timezone.now() - self._built_at
        for token, make_new in self._makers_by_token.items():
            stored = stored.replace(token.encode(), make_new().encode())
        tables, result = pickle.loads(stored)
        quoted = connection.ops.quote_name
        with connection.cursor() as cursor:
            if "sqlite_sequence" in tables:
                cursor.execute("DELETE FROM sqlite_sequence")
            for table, (columns, rows) in tables.items():
                names, blanks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
                cursor.executemany(
                    f"INSERT INTO {quoted(table)} ({names}) VALUES ({blanks})",
                    [[one + age if isinstance(one, datetime) else one for one in row] for row in rows],
                )
        return result


@cache
def _models_by_table():
    return {model._meta.db_table: model for model in stored_models() if model._meta.app_label != "auth"}


def _filled_tables():
    probes = (f"SELECT '{table}' WHERE EXISTS (SELECT 1 FROM {table})" for table in _models_by_table())
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(probes))
        return [table for (table,) in cursor.fetchall()]


def _read(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        return [column[0] for column in cursor.description], cursor.fetchall()
