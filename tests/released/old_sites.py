"""Sites as each release left them, on either database, and what they must show once they are upgraded."""

import csv
import gzip
import json
import sqlite3
from contextlib import closing
from importlib import import_module
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.rows import replace_rows
from tests.day import exported
from tests.laptop import ROOT
from tests.released.full_site import readings

FORMATS = sorted(path.parent for path in ROOT.glob("tests/formats/*/database.sqlite3.gz"))
FIRST = FORMATS[0]
# The migrations that release 1 ran up to, in this order, on an empty database.
FIRST_START = [
    ("auth", "0012_alter_user_first_name_max_length"),
    ("contenttypes", "0002_remove_content_type_name"),
    ("games", "0001_initial"),
    ("sessions", "0001_initial"),
    ("tournaments", "0001_initial"),
]


def unpack(folder, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.decompress((folder / "database.sqlite3.gz").read_bytes()))
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def without_additions(now, then):
    """A later release may add columns and fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_reads_as_stored(now, folder):
    then = json.loads(gzip.decompress((folder / "readings.json.gz").read_bytes()))
    if folder.name == "2":
        # That release gave a substitute another club in this export than in the standings.
        then["open players"][3]["club"] = "Jarnac"
    assert without_additions(now, then) == then


def call(laptop, function, *arguments):
    """Run one of this module's functions on a site of its own."""
    name = function.__name__
    return laptop.run("shell", "-v0", "-c", f"from {__name__} import {name}; {name}(*{arguments!r})")


def migrate_without_squashes(database, wanted):
    """Migrate up to these migrations one by one, as a release did, and return the state that they leave."""
    executor = MigrationExecutor(database)
    executor.loader.replace_migrations = False
    executor.loader.build_graph()
    latest = dict(sorted(set(wanted) - set(executor.loader.replacements)))
    return executor.migrate(list(latest.items()))


def run_step_of_the_upgrade(name):
    """Run one function of the migration that rewrites release 1's rows, on the tests' database."""
    step = getattr(import_module("tournaments.migrations.0019_rows_of_release_1"), name)
    then = MigrationExecutor(connection).loader.project_state(("tournaments", "0001_squashed_0019"))
    step(then.apps, SimpleNamespace(connection=connection))


def load(name):
    """Fill an empty PostgreSQL database as the release of this format would have."""
    with TemporaryDirectory() as scratch:
        path = unpack(FIRST.with_name(name), ROOT.joinpath(scratch, "stored"))
        with sqlite_file(path) as stored:
            state = migrate_without_squashes(connection, DatabaseFormat(stored).recorded)
            with transaction.atomic():
                replace_rows(stored, connection, state.apps)


def open_and_check(name, command="signin_link"):
    """Open the site as a user would, and check every result against those that the release stored."""
    call_command(command)
    folder = FIRST.with_name(name)
    if folder != FIRST:
        assert_reads_as_stored(json.loads(json.dumps(readings())), folder)
        return
    for table in folder.glob("*.csv"):
        then = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
        assert [{key: row[key] for key in then[0]} for row in exported("demo", table.stem)] == then, table


def get_stuck(name="0011_photos"):
    """Leave the database as Django does if it is killed between a migration's tables and its record."""
    call_command("migrate", "tournaments", name, verbosity=0)
    MigrationRecorder(connection).record_unapplied("tournaments", name)


def get_stuck_at_the_first_start():
    """Leave an empty database as release 1 did if it was killed just before its very last record."""
    migrate_without_squashes(connection, FIRST_START)
    MigrationRecorder(connection).record_unapplied(*FIRST_START[-1])
