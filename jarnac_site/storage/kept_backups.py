"""The automatic backups in one folder: their names, their order, and how many are kept."""

import errno
import hashlib
import os
import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import psutil
from django.utils import timezone

from games.whole_files import PARTIAL_FILES, write_whole
from jarnac_site.storage import photo_files
from jarnac_site.storage.photo_files import NO_PHOTOS, Photos
from jarnac_site.storage.sqlite_files import open_untouched

# How many backups are kept for each occasion, so that an hour of timed backups never replaces a round's.
# "restore" is made just before a restore. It is "interim" if the data is an earlier restore's, unchanged, so
# that trying one backup after another never replaces the backup of the real data.
KEPT = {"timed": 20, "round": 40, "upgrade": 5, "restore": 5, "interim": 2}
# The most room that one folder's backups may take, not counting the photos beside them.
MOST_BYTES = 2**30
MOST_OF_THE_DISK = 0.1
ALWAYS_KEPT = 3

TIME_IN_NAME = "%Y-%m-%d-%Hh%Mm%S"
# Names from before format 2 have no serial number.
_NAME = re.compile(rf"jarnac-(\d{{4}}-\d\d-\d\d-\w+)(?:-n(\d+))?-({'|'.join(KEPT)})\.sqlite3")


class KeptBackup(NamedTuple):
    """An automatic backup's file. Backups sort by serial number, since a laptop's clock can be set back."""

    serial: int
    time_in_name: str
    occasion: str
    path: Path

    @property
    def made_at(self) -> datetime | None:
        with suppress(ValueError):
            return datetime.strptime(self.time_in_name, TIME_IN_NAME)
        return None

    def holds_the_same_as(self, content: bytes) -> bool:
        with (
            suppress(sqlite3.Error),
            closing(open_untouched(self.path)) as backup,
            closing(sqlite3.connect(":memory:")) as other,
        ):
            other.deserialize(content)
            return _rows_digest(backup) == _rows_digest(other)
        return False

    def last_tournament(self) -> str:
        """Return the name of the tournament changed last, which helps to tell whose backup this is."""
        query = (
            "SELECT t.name FROM tournaments_logentry l "
            "JOIN tournaments_tournament t ON t.id = l.tournament_id ORDER BY l.id DESC LIMIT 1"
        )
        with suppress(sqlite3.Error), closing(open_untouched(self.path)) as backup:
            return next((str(name) for (name,) in backup.execute(query)), "")
        return ""


def backup_name(serial: int, occasion: str) -> str:
    return f"jarnac-{timezone.localtime():{TIME_IN_NAME}}-n{serial}-{occasion}.sqlite3"


def backups_in(folder: Path, occasion: str = "") -> list[KeptBackup]:
    """List a folder's backups, the latest first. A folder that cannot be read has none."""
    try:
        return [one for one in _read_backups(folder) if occasion in ("", one.occasion)]
    except OSError:
        return []


def _read_backups(folder: Path) -> Iterator[KeptBackup]:
    found = ((_NAME.fullmatch(path.name), path) for path in folder.iterdir())
    backups = (KeptBackup(int(name[2] or 0), name[1], name[3], path) for name, path in found if name)
    yield from sorted(backups, reverse=True)


def latest_serial(folder: Path) -> int:
    return next((one.serial for one in backups_in(folder)), 0)


def add_backup(content: bytes, path: Path, photos: Photos = NO_PHOTOS, *, leaves_free: int = 0) -> None:
    """Write a backup in a folder, then delete the backups and photos that are no longer kept.

    Its photos are written first, so that no backup ever lacks one. It fails with ENOSPC unless `leaves_free`
    bytes would remain free.
    """
    folder = path.parent
    _sweep_partial_files(folder)
    try:
        lacking = photo_files.lacking(photos, folder)
        _make_room(path, len(content) + photo_files.size_of(lacking) + leaves_free)
        photo_files.write_files(lacking, folder)
        write_whole(content, path, private=True)
        _prune(folder)
    finally:
        photo_files.delete_unused(folder, (one.path for one in _read_backups(folder)), spares=photos)


def _rows_digest(database: sqlite3.Connection) -> bytes:
    """Hash every table's rows, to compare two backups. The same data does not give the same bytes."""
    digest = hashlib.sha256()
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence' ORDER BY name"
    for (table,) in database.execute(tables).fetchall():
        columns = "app, name" if table == "django_migrations" else "*"
        digest.update(table.encode())
        for row in database.execute(f'SELECT {columns} FROM "{table}"'):
            digest.update(repr(row).encode())
    return digest.digest()


def _make_room(path: Path, needed: int) -> None:
    """Delete the oldest backups until `needed` bytes are free. If they cannot be, delete none and fail."""
    lacking, doomed = needed - shutil.disk_usage(path.parent).free, []
    way_back = backups_in(path.parent, "upgrade")[:1]
    spare = [one for one in backups_in(path.parent)[ALWAYS_KEPT - 1 :] if one not in way_back]
    while lacking > 0 and spare:
        doomed.append(spare.pop().path)
        lacking -= doomed[-1].stat().st_size
    if lacking > 0:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
    for old in doomed:
        old.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    """Delete the backups that are beyond the limits on number and size."""
    room = min(MOST_BYTES, shutil.disk_usage(folder).total * MOST_OF_THE_DISK)
    kept: Counter[str] = Counter()
    backups = backups_in(folder)
    # Backups from before an upgrade are large, since they hold their photos. They get the room that is left.
    for backup in sorted(backups, key=lambda one: one.occasion == "upgrade"):
        # Windows cannot delete a file that is open elsewhere. The next backup will try again.
        with suppress(OSError):
            size = backup.path.stat().st_size
            is_within_room = size <= room or backup in backups[:ALWAYS_KEPT]
            is_the_way_back = backup.occasion == "upgrade" and not kept["upgrade"]
            if (is_within_room or is_the_way_back) and kept[backup.occasion] < KEPT[backup.occasion]:
                kept[backup.occasion] += 1
                room -= size
            else:
                backup.path.unlink()


def _sweep_partial_files(folder: Path) -> None:
    """Delete the backups and photos that a killed program was writing. A USB stick's other files stay."""
    of_photos = (folder / photo_files.FOLDER).glob(PARTIAL_FILES)
    for partial in (*folder.glob(".jarnac-*.sqlite3.*.partial"), *of_photos):
        writer = partial.suffixes[-2].lstrip(".")
        if writer.isdecimal() and not psutil.pid_exists(int(writer)):
            partial.unlink(missing_ok=True)
