"""The automatic backups of a site on PostgreSQL. However many servers it has, one of them makes them."""

from contextlib import suppress
from functools import cache

from django.db import Error, close_old_connections, connection

from jarnac_site.serving.helper_process import HelperProcess
from jarnac_site.storage import folders
from jarnac_site.storage.folders import BackupTrouble
from jarnac_site.storage.schedule import BackupSchedule

# The number of an advisory lock, which PostgreSQL frees when its holder's connection ends.
BACKUP_LOCK = int.from_bytes(b"JARNAC-B")


def tick(helper: HelperProcess | None, *, is_last: bool = False) -> None:
    """Make a backup if one is due, in the helper if there is one: copying every row would slow the desk."""
    troubles = helper.call(None, _back_up_if_in_charge, is_last) if helper else _back_up_if_in_charge(is_last)
    # The desk's pages are built in this process.
    folders.troubles.update(troubles)
    for mended in folders.troubles.keys() - troubles.keys():
        folders.troubles.pop(mended, None)


def _back_up_if_in_charge(is_last: bool) -> dict[str, BackupTrouble]:
    # While the database is down, every page says so, and there is nothing new to keep.
    with suppress(Error):
        close_old_connections()
        if _take_charge():
            _schedule().tick(is_last=is_last)
        else:
            _schedule.cache_clear()
            folders.troubles.clear()
    return dict(folders.troubles)


def _take_charge() -> bool:
    """Take the lock, or find that we hold it already. False means that another server does."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [BACKUP_LOCK])
        return bool(cursor.fetchone()[0])


@cache
def _schedule() -> BackupSchedule:
    return BackupSchedule()
