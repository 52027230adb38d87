"""A database's format, against the one that this code expects."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import AppConfig, apps
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from jarnac_site.environment import SQLITE
from tournaments.errors import Refusal, RefusalCode


def own_apps() -> list[AppConfig]:
    """The installed apps that are not Django's. Backups and restores carry all of their tables."""
    return [app for app in apps.get_app_configs() if not app.name.startswith("django.")]


class DatabaseFormat:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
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
        if self._executor.loader.applied_migrations:
            self._executor.migrate(self._latest)
        else:
            self._create()

    def _create(self) -> None:
        """Make the tables as the last migrations leave them, since replaying each one takes seconds."""
        executor = self._executor
        state = executor.loader.project_state()
        with executor.connection.schema_editor() as editor:
            for key in state.models:
                editor.create_model(state.apps.get_model(*key))
            if not executor.recorder.has_table():
                editor.create_model(executor.recorder.Migration)
            for migration, _backwards in executor.migration_plan(self._latest):
                executor.recorder.record_applied(migration.app_label, migration.name)


@contextmanager
def sqlite_file(path: Path | str) -> Iterator[BaseDatabaseWrapper]:
    """Open a file as a second database, known to this thread only."""
    described = connections.configure_settings({"default": {"ENGINE": SQLITE, "NAME": str(path)}})
    alias = str(path)  # A restore and the backup made before it are open together.
    database = connections[alias] = DatabaseWrapper(described["default"], alias)
    try:
        yield database
    finally:
        BaseDatabaseWrapper.close(database)  # SQLite's own would keep a database in memory open.
        del connections[alias]
