"""A new database, such as the tests' own, comes from a squashed migration. An old one takes every step."""

import re
from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.rows import stored_models
from tests.released.old_sites import migrate_without_squashes

pytestmark = pytest.mark.django_db
DEFINITIONS = {
    "sqlite": "SELECT tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL",
    "postgresql": """
        SELECT table_name, concat_ws(
            ' ', column_name, data_type, character_maximum_length, numeric_precision, numeric_scale,
            is_nullable, is_identity, column_default, collation_name
        ) FROM information_schema.columns WHERE table_schema = current_schema
        UNION ALL SELECT conrelid::regclass::text, pg_get_constraintdef(oid)
        FROM pg_constraint WHERE connamespace = current_schema::regnamespace
        UNION ALL SELECT tablename, regexp_replace(indexdef, 'INDEX .* USING', '')
        FROM pg_indexes WHERE schemaname = current_schema
    """,
}
MADE_UP = r'"\w+_[0-9a-f]{8}(_uniq)?"'


@contextmanager
def empty_database():
    if connection.vendor == "sqlite":
        with sqlite_file(":memory:") as database:
            yield database
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA empty; SET LOCAL search_path TO empty")
        yield connection
        transaction.set_rollback(True)


def tables_of(database):
    """Without the order of columns or the names that Django makes up, which depend on the way there."""
    with database.cursor() as cursor:
        cursor.execute(DEFINITIONS[database.vendor])
        return Counter(
            (table, part)
            for table, definition in cursor.fetchall()
            for part in re.sub(MADE_UP, "", definition).removesuffix(")").split(", ")
        )


def contents_of(database):
    rows = {model: model._base_manager.using(database.alias).count() for model in stored_models()}
    return tables_of(database), rows, set(MigrationRecorder(database).applied_migrations())


def test_a_new_database_is_the_same_as_one_upgraded_from_the_first_release():
    new = contents_of(connection)
    with empty_database() as database:
        assert DatabaseFormat(database).is_empty
        migrate_without_squashes(database, [("tournaments", "0001_initial")])
        DatabaseFormat(database).migrate()
        for made, wanted in zip(contents_of(database), new, strict=True):
            assert made == wanted
        assert not DatabaseFormat(database).is_behind


def test_a_new_database_takes_none_of_the_squashed_steps():
    statements = []

    def note(execute, sql, *details):
        statements.append(sql)
        return execute(sql, *details)

    with empty_database() as database, database.execute_wrapper(note):
        DatabaseFormat(database).migrate()
    (people,) = (sql for sql in statements if sql.startswith('CREATE TABLE "tournaments_player" '))
    assert "surname" in people


def test_a_first_start_that_is_cut_short_leaves_no_table(monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(MigrationRecorder, "record_applied", interrupt)
    with empty_database() as database:
        with pytest.raises(KeyboardInterrupt):
            DatabaseFormat(database).migrate()
        assert tables_of(database) == {}
