"""Check a backup, bring a copy of it up to date, then load it in one transaction."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.translation import gettext as _

from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.folders import keep_backup
from jarnac_site.storage.rows import replace_rows, stored_models
from jarnac_site.storage.upgrade import make_ready
from tournaments.errors import Refusal, RefusalCode
from tournaments.faults import refusal_for
from tournaments.models import Festival
from tournaments.models.festival import new_revision


def restore(path: Path, *, overwrite: bool) -> None:
    with _checked_copy(path) as backup:
        if _is_damaged():
            _require(overwrite)
            _set_aside()
            make_ready()
        if Festival.objects.exists():
            _require(overwrite)
            keep_backup("restore")
        with transaction.atomic():
            list(Festival.objects.select_for_update())  # Waits for the writes that are under way.
            replace_rows(backup, connection)
            # The same user id may now be somebody else.
            Session.objects.all().delete()
            for festival_id in Festival.objects.values_list("pk", flat=True):
                Festival.objects.filter(pk=festival_id).update(revision=new_revision())


def _require(overwrite: bool) -> None:
    if not overwrite:
        message = _("There is data here already. Nothing was changed. To replace it all, use --overwrite.")
        raise Refusal(RefusalCode.HAS_DATA, message, field="overwrite")


@contextmanager
def _checked_copy(path: Path) -> Iterator[BaseDatabaseWrapper]:
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "copy")))
        # A database taken from a laptop that died has its latest results in this side file.
        if (side_file := Path(f"{path}-wal")).is_file():
            shutil.copyfile(side_file, f"{copy}-wal")
        with sqlite_file(copy) as backup:
            try:
                _check_and_migrate(backup)
            except (DatabaseError, sqlite3.Error, ValueError, ValidationError) as error:
                if (fault := refusal_for(error)) and fault.code == RefusalCode.DISK_FULL:
                    raise
                message = _("This is not a backup of Jarnac Festival, or it is damaged. Nothing was changed.")
                raise Refusal(RefusalCode.BAD_BACKUP, message, field="file") from error
            yield backup


def _check_and_migrate(backup: BaseDatabaseWrapper) -> None:
    if not _is_sound(backup) or (stored := DatabaseFormat(backup)).is_empty:
        raise IntegrityError
    stored.migrate()
    backup.check_constraints()
    for model in stored_models():
        for _row in model._base_manager.using(backup.alias).values_list().iterator():
            pass  # Reading a row converts its values, which fails on a damaged one.


def _is_sound(database: BaseDatabaseWrapper) -> bool:
    with database.cursor() as cursor:
        return bool(cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)])


def _is_damaged() -> bool:
    try:
        make_ready()
        return connection.vendor == "sqlite" and not _is_sound(connection)
    except DatabaseError as error:
        if (fault := refusal_for(error)) and fault.code == RefusalCode.DATABASE_DAMAGED:
            return True
        raise


def _set_aside() -> None:
    connection.close()
    name = connection.settings_dict["NAME"]
    for ending in ("", "-wal", "-shm"):
        if (file := Path(name + ending)).exists():
            file.replace(f"{name}.damaged-{timezone.now():%Y%m%d-%H%M%S}{ending}")
