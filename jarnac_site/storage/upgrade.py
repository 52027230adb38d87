"""Create or upgrade the database before a command uses it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock

from jarnac_site.running import running_address
from jarnac_site.storage import decisions, folders
from jarnac_site.storage.database_format import MIGRATIONS_TABLE, DatabaseFormat
from jarnac_site.storage.kept_backups import backups_in
from jarnac_site.storage.photo_files import DIGESTS
from jarnac_site.storage.sqlite_files import is_damage, is_sound, open_untouched
from tournaments.errors import Refusal, RefusalCode
from tournaments.models.lock import write_lock
from tournaments.runtime.faults import damaged_database, refusal_for
from tournaments.services.filling_in import fill_in_after_an_upgrade
from tournaments.services.people.separating import separate_every_former_organiser


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def make_ready() -> None:
    """Create the database if it is empty, and upgrade it if it is SQLite and in an older format.

    PostgreSQL in an older format is refused, and waits for `jarnac migrate`.
    """
    with _one_at_a_time():
        if _has_lost_its_data():
            raise damaged_database()
        stored = DatabaseFormat(connection)
        if stored.is_empty:
            _migrate()
        elif stored.is_behind and connection.vendor != "sqlite":
            # Nothing here can tell whether an older server is running on another machine.
            message = _("The database needs an upgrade. Stop the site, then run: jarnac migrate")
            raise Refusal(RefusalCode.NEEDS_UPGRADE, message)
        elif stored.is_behind:
            _back_up_and_migrate()
        fill_in_after_an_upgrade()


def upgrade() -> Path | None:
    """Create or upgrade the database. If it was in an older format, return the backup that was made first."""
    with _one_at_a_time():
        if _has_lost_its_data():
            raise damaged_database()
        stored = DatabaseFormat(connection)
        if stored.is_empty:
            _migrate()
        if stored.is_empty or not stored.is_behind:
            return None
        backup = _back_up_and_migrate()
    make_ready()
    return backup


def make_readable(*, upgrades: bool = True) -> None:
    """Prepare the database for a command that only reads. On a read-only disk, use a copy in memory.

    With `upgrades=False`, an existing database stays in the format that it has.
    """
    is_a_file = connection.vendor == "sqlite" and database_file().exists()
    try:
        if upgrades:
            is_unready = not is_a_file or DatabaseFormat(connection).is_behind
        else:
            is_unready = MIGRATIONS_TABLE not in connection.introspection.table_names()
        if is_unready:
            make_ready()
    except (DatabaseError, sqlite3.Error, OSError) as error:
        if is_damage(error) or not is_a_file:
            raise
        _move_to_memory()
        if upgrades:
            DatabaseFormat(connection).migrate()


def is_damaged() -> bool:
    if connection.vendor != "sqlite" or not database_file().exists():
        return False
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        if is_damage(error):
            return True
        raise
    return not is_sound(connection.connection) or _has_lost_its_data()


def _has_lost_its_data() -> bool:
    """Tell whether the SQLite file opens but cannot be the site's whole database.

    Either it is empty though there are backups, as after a crash, or it is an automatic backup that someone
    copied into place, without its photos.
    """
    if connection.vendor != "sqlite" or not database_file().exists():
        return False
    tables = connection.introspection.table_names()
    return DIGESTS in tables if tables else bool(backups_in(folders.main_folder()))


def _one_at_a_time() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "upgrade.lock")


def _back_up_and_migrate() -> Path:
    if connection.vendor == "sqlite" and running_address():
        raise Refusal(
            RefusalCode.OLDER_SERVER, _("An older Jarnac Festival is running. Stop it, then try again.")
        )
    backup = folders.keep_backup_once("upgrade")
    try:
        _migrate()
    except Exception as error:
        if refusal_for(error):
            raise
        message = _(
            "The upgrade failed, and changed nothing. Go back to the version that you had, "
            "or restore a backup. The cause: %(cause)s"
        )
        raise Refusal(RefusalCode.NEEDS_UPGRADE, message % {"cause": repr(error)}) from error
    decisions.salvage()
    return backup


def _migrate() -> None:
    # The format is read again under the lock, since another machine may have just upgraded it.
    with connection.constraint_checks_disabled(), write_lock():
        DatabaseFormat(connection).migrate()
        separate_every_former_organiser()


def _move_to_memory() -> None:
    connection.close()
    with closing(open_untouched(database_file())) as stored:
        connection.settings_dict["NAME"] = ":memory:"
        connection.ensure_connection()
        stored.backup(connection.connection)
