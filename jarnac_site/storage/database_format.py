"""Tell whether a database is empty, older or newer than this code, and migrate it in one transaction."""

import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import AppConfig, apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils.translation import gettext as _

from jarnac_site.environment import SQLITE
from tournaments.errors import Refusal, RefusalCode

# An app's label and a migration's name; a table's name and a column's.
MigrationKey = tuple[str, str]
Column = tuple[str, str]

MIGRATIONS_TABLE = "django_migrations"
# Releases 1 and 2 did not migrate in one transaction. Django commits each of these migrations before it
# records it, so a kill could leave a site stuck between the two. Each is recognised by a table that it makes.
MAY_BE_UNRECORDED = {
    ("auth", "0001_initial"): "auth_user",
    ("games", "0001_initial"): "games_scoresheet",
    ("sessions", "0001_initial"): "django_session",
    ("tournaments", "0001_initial"): "tournaments_tournament",
    ("tournaments", "0002_open_matters"): "tournaments_sentform",
    ("tournaments", "0006_entry_desk"): "tournaments_organisation",
    ("tournaments", "0011_photos"): "tournaments_photo",
    ("tournaments", "0013_live_games"): "tournaments_livegame",
    ("seasons", "0001_initial"): "seasons_season",
}


def own_apps() -> list[AppConfig]:
    """List the installed apps that are not Django's. Backups and restores carry all of their tables."""
    return [app for app in apps.get_app_configs() if not app.name.startswith("django.")]


def site_tables(database: BaseDatabaseWrapper) -> list[str]:
    """List the tables that are the site's, in any format. Other programs may have some beside them."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in database.introspection.table_names() if name.startswith(prefixes)]


class DatabaseFormat:
    """The migrations that a database has been through. It refuses a database from a newer release."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database = database
        self._tables = site_tables(database)
        self.recorded: set[MigrationKey] = set()
        if MIGRATIONS_TABLE in self._tables:
            with database.cursor() as cursor:
                cursor.execute(f"SELECT app, name FROM {MIGRATIONS_TABLE}")
                self.recorded.update(cursor.fetchall())
        known = _known_migrations()
        # Django's apps are left out, and not ours listed, since a newer release may have added an app.
        of_django = {app.label for app in apps.get_app_configs() if app not in own_apps()}
        own = {key for key in self.recorded if key[0] not in of_django}
        self.is_empty = not own
        self.is_behind = bool(known - self.recorded)
        if own - known:
            message = _("This data comes from a newer Jarnac Festival. Install the latest one to open it.")
            raise Refusal(RefusalCode.NEWER_DATA, message)

    @property
    def unrecorded(self) -> list[MigrationKey]:
        """The migration that a site is stuck on, if any: its tables are there, and its record is not."""
        found = [
            key
            for key, table in MAY_BE_UNRECORDED.items()
            if table in self._tables and key not in self.recorded
        ]
        # A kill leaves only one. More would be damage, which must not be migrated as if it were sound.
        return found if len(found) == 1 else []

    def migrate(self) -> None:
        """Bring the database up to date in one transaction, so that a kill or a failure changes nothing."""
        if not self.is_behind:
            return
        # Django's own command, as the site's `migrate` calls this method. Importing it slows a start.
        from django.core.management.commands.migrate import Command

        database = self._database
        with (
            # SQLite alters tables only with its foreign keys off, and cannot turn them off in a transaction.
            database.constraint_checks_disabled(),
            transaction.atomic(database.alias),
            database.execute_wrapper(_check_rows_before_altering_tables),
        ):
            # `migrate --fake` cannot name a step of a squashed migration that has not been begun.
            record = f"INSERT INTO {MIGRATIONS_TABLE} (app, name, applied) VALUES (%s, %s, CURRENT_TIMESTAMP)"
            with database.cursor() as cursor:
                for key in self.unrecorded:
                    cursor.execute(record, key)
            call_command(Command(), database=database.alias, verbosity=0)

    def has_todays_tables(self) -> bool:
        """Tell whether the database is up to date, and really has every column of today's models."""
        wanted = {
            (model._meta.db_table, str(field.column))
            for model in apps.get_models(include_auto_created=True)
            for field in model._meta.concrete_fields
        }
        return not self.is_behind and wanted <= self._columns()

    def _columns(self) -> set[Column]:
        found: set[Column] = set()
        with self._database.cursor() as cursor:
            for table in self._tables:
                cursor.execute(f"SELECT * FROM {self._database.ops.quote_name(table)} LIMIT 0")
                found.update((table, column[0]) for column in cursor.description)
        return found


def _known_migrations() -> set[MigrationKey]:
    """List the migrations of this release by their files' names, which is quicker than importing them."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
        if module.name[0].isdigit()
    }


def _check_rows_before_altering_tables(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Run PostgreSQL's deferred checks before a change of schema, which it refuses while any is pending."""
    is_about_rows = sql.startswith(("SELECT", "INSERT", "UPDATE", "DELETE"))
    if context["connection"].vendor == "postgresql" and not is_about_rows:
        execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED", None, False, context)
    return execute(sql, values, many, context)


@contextmanager
def sqlite_file(path: Path | str, *, as_default: bool = False) -> Iterator[BaseDatabaseWrapper]:
    """Open an SQLite file as a second Django database, for this thread only.

    With `as_default`, the thread's queries go to the file in place of the site's database.
    """
    described = connections.configure_settings({"default": {"ENGINE": SQLITE, "NAME": str(path)}})
    # By its path, since a restore and the backup made before it are open together.
    alias, own = DEFAULT_DB_ALIAS if as_default else str(path), connections[DEFAULT_DB_ALIAS]
    database = connections[alias] = DatabaseWrapper(described["default"], alias)
    try:
        yield database
    finally:
        BaseDatabaseWrapper.close(database)  # SQLite's own would keep a database in memory open.
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = own
