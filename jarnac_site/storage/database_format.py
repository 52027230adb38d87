"""A database's format, against the one that this code expects."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import AppConfig, apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.utils.translation import gettext as _

from jarnac_site.environment import SQLITE
from tournaments.errors import Refusal, RefusalCode

# An app's label and a migration's name; a table's name and a column's.
MigrationKey = tuple[str, str]
Column = tuple[str, str]


def own_apps() -> list[AppConfig]:
    """The installed apps that are not Django's. Backups and restores carry all of their tables."""
    return [app for app in apps.get_app_configs() if not app.name.startswith("django.")]


def site_tables(database: BaseDatabaseWrapper) -> list[str]:
    """List the tables that are the site's, in any format. Other programs may have some beside them."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in database.introspection.table_names() if name.startswith(prefixes)]


class DatabaseFormat:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database = database
        self._executor = MigrationExecutor(database, self._after_a_migration)
        loader = self._executor.loader
        self._latest = loader.graph.leaf_nodes()
        # Not by today's apps alone, since a newer version may have added one.
        of_django = {app.label for app in apps.get_app_configs() if app not in own_apps()}
        applied = {key for key in loader.applied_migrations if key[0] not in of_django}
        self.is_empty = not applied
        self.is_behind = bool(self._executor.migration_plan(self._latest))
        if applied - set(loader.graph.nodes):
            message = _("This data comes from a newer Jarnac Festival. Install the latest one to open it.")
            raise Refusal(RefusalCode.NEWER_DATA, message)

    def migrate(self) -> None:
        """Bring the database up to date in one transaction, so that a kill or a failure changes nothing."""
        # SQLite alters tables only with its foreign keys off, and cannot turn them off in a transaction.
        with self._database.constraint_checks_disabled(), transaction.atomic(self._database.alias):
            if not self._executor.loader.applied_migrations:
                self.create(self._executor.loader.project_state(), self._executor.loader.graph.nodes)
            elif self.is_behind:
                for key in self._unrecorded():
                    self._executor.recorder.record_applied(*key)
                self._executor.loader.build_graph()
                self._executor.migrate(self._latest)

    def as_stored(self) -> tuple[ProjectState, list[MigrationKey]]:
        """Return the models as this database has them, and the migrations that made them so."""
        done = [*self._recorded(), *self._unrecorded()]
        return self._executor.loader.project_state(done), done

    def has_todays_tables(self) -> bool:
        return not self.is_behind and _columns_of(apps) <= self._columns()

    def create(self, state: ProjectState, done: Iterable[MigrationKey]) -> None:
        """Make the tables as these migrations leave them, since replaying each one takes seconds."""
        recorder = self._executor.recorder
        with self._database.schema_editor() as editor:
            for key in state.models:
                editor.create_model(state.apps.get_model(*key))
            if not recorder.has_table():
                editor.create_model(recorder.Migration)
            for key in done:
                recorder.record_applied(*key)

    def _recorded(self) -> list[MigrationKey]:
        loader = self._executor.loader
        return [key for key in loader.applied_migrations if key in loader.graph.nodes]

    def _unrecorded(self) -> list[MigrationKey]:
        """Find a migration whose tables are there, though the database does not list it.

        By itself, Django commits a migration's tables and then records it. Format 2's release upgraded that
        way, so a kill between the two could leave one.
        """
        loader, recorded = self._executor.loader, self._recorded()
        next_ones = [
            key
            for key, node in loader.graph.node_map.items()
            if key not in recorded and all(parent.key in recorded for parent in node.parents)
        ]
        if not next_ones:
            return []
        state, found = loader.project_state(recorded), self._columns()
        before = _columns_of(state.apps)

        def is_done(key: MigrationKey) -> bool:
            after = _columns_of(loader.graph.nodes[key].mutate_state(state).apps)
            return after != before and after - before <= found and not (before - after) & found

        return [*filter(is_done, next_ones)]

    def _columns(self) -> set[Column]:
        found: set[Column] = set()
        with self._database.cursor() as cursor:
            for table in site_tables(self._database):
                cursor.execute(f"SELECT * FROM {self._database.ops.quote_name(table)} LIMIT 0")
                found.update((table, column[0]) for column in cursor.description)
        return found

    def _after_a_migration(self, step: str, *_details: object) -> None:
        # PostgreSQL alters no table that has checks pending from an earlier migration's rows.
        if step == "apply_success" and self._database.vendor == "postgresql":
            self._database.check_constraints()


def _columns_of(models: Apps) -> set[Column]:
    return {
        (model._meta.db_table, str(field.column))
        for model in models.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
    }


@contextmanager
def sqlite_file(path: Path | str, *, as_default: bool = False) -> Iterator[BaseDatabaseWrapper]:
    """Open a file as a second database, known to this thread only, or there in place of the site's own."""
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
