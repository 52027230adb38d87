"""Check a backup, and bring a copy of it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DatabaseError, IntegrityError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.exceptions import InconsistentMigrationHistory
from django.utils.translation import gettext as _

from jarnac_site.storage import folders, photo_files, sqlite_files
from jarnac_site.storage.backup import leave_out_ways_in
from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.rows import stored_models
from jarnac_site.storage.scratch import scratch_folder
from tournaments.errors import Refusal, RefusalCode
from tournaments.runtime.faults import refusal_for
from tournaments.services.writing import renew_every_revision

DAMAGE = (DatabaseError, sqlite3.Error, ValueError, ValidationError, InconsistentMigrationHistory)


@contextmanager
def checked_copy(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Open a scratch copy of a backup, upgraded to today's format. Refuse a file that is no sound backup.

    Photos that were kept beside the backup are put back in the copy. One that cannot be found gets an empty
    image.
    """
    with scratch_folder() as folder:
        sqlite_files.copy_as_it_is(path, copy := folder / "copy")
        with sqlite_file(copy) as backup:
            try:
                _check_and_migrate(backup, path)
            except DAMAGE as error:
                if (fault := refusal_for(error)) and fault.code == RefusalCode.DISK_FULL:
                    raise
                message = _("This is not a backup of Jarnac Festival, or it is damaged. Nothing was changed.")
                raise Refusal(RefusalCode.BAD_BACKUP, message, field="file") from error
            leave_out_ways_in(backup.connection)
            renew_every_revision(backup.alias)
            yield backup


def _check_and_migrate(backup: BaseDatabaseWrapper, original: Path) -> None:
    # Check it with sqlite3 first. Django leaves a file open if it fails to connect, and Windows could then
    # not delete it.
    with closing(sqlite3.connect(backup.settings_dict["NAME"], isolation_level=None)) as file:
        if (is_sound := sqlite_files.is_sound(file)) and photo_files.has_digests(file):
            photo_files.put_back(file, folders.places_for_photos(original))
    if not is_sound or (stored := DatabaseFormat(backup)).is_empty:
        raise IntegrityError
    stored.migrate()
    backup.check_constraints()
    for model in stored_models():
        for _row in model._base_manager.using(backup.alias).values_list().iterator():
            pass  # Reading a row converts its values, which fails on a damaged one.
