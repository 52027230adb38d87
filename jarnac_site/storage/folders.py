"""Write the automatic backups to the main folder and to a second one, often a USB stick.

What goes wrong with either folder is noted in `troubles`, which the desk shows.
"""

import errno
import logging
import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import StrEnum
from pathlib import Path

import psutil
from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from games.whole_files import write_whole
from jarnac_site.storage import photo_files
from jarnac_site.storage.backup import Backup, backup_content, backup_with_photos_apart
from jarnac_site.storage.kept_backups import KeptBackup, add_backup, backup_name, backups_in, latest_serial
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival

logger = logging.getLogger(__name__)


class BackupTrouble(StrEnum):
    DAMAGED = "damaged"
    DISK_FULL = "disk-full"
    FAILED = "failed"
    SECOND_MISSING = "second-missing"
    SECOND_FULL = "second-full"
    SECOND_FAILED = "second-failed"


# What is wrong with the "main" or the "second" folder. It is kept in memory, since the disk may have failed.
troubles: dict[str, BackupTrouble] = {}
# A choice of second folder that could not be saved, as on a full disk. It is used until the site stops.
_unsaved_choices: dict[Path, str] = {}
_writing = threading.RLock()


def main_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _choice() -> Path:
    """Return the file that names the second folder.

    The choice is a file and not a row because it belongs to this computer, and must not travel in a backup.
    """
    return Path(settings.DATA_DIR, "second-backup-folder")


def second_folder() -> Path | None:
    named = _choice().read_text(encoding="utf-8") if _choice().exists() else settings.JARNAC_BACKUP_DIR
    named = _unsaved_choices.get(_choice(), named)
    return Path(as_typed(named)) if named else None


def as_typed(named: str) -> str:
    """Clean a folder's path as people type it: Windows copies a path in quotes, and calls a drive "E:"."""
    bare = named.strip().strip("\"'“”«» \xa0")
    return f"{bare}\\" if re.fullmatch("[A-Za-z]:", bare) else bare


def choose_second_folder(named: str) -> None:
    if named := as_typed(named):
        try:
            named = str(_tried(Path(named).expanduser()))
        except (OSError, ValueError, RuntimeError):
            message = _(
                "Nothing can be written in “%(folder)s”. Give the whole path of a folder that exists."
            )
            raise Refusal(RefusalCode.BAD_FOLDER, message % {"folder": named}, field="folder") from None
    troubles.pop("second", None)
    _unsaved_choices[_choice()] = named
    with suppress(OSError):
        write_whole(named.encode(), _choice())
        del _unsaved_choices[_choice()]


def _tried(folder: Path) -> Path:
    """Write a first backup in a folder or, if the site is empty, only see that one could be written."""
    if not folder.is_absolute():
        raise NotADirectoryError
    if not Festival.objects.exists():
        write_whole(b"", probe := folder / ".jarnac-trial")
        probe.unlink()
        return folder
    with _alone():
        backup, name = _backup_for("timed"), _next_name("timed", folder)
        add_backup(backup.content, folder / name, backup.photos)
        # Write it in the main folder too, so that serial numbers keep rising once the stick is pulled out.
        with suppress(OSError):
            _add_to_main(backup, name)
    return folder


def places_for_photos(backup: Path) -> list[Path]:
    """List the folders where a backup's photos may be.

    A browser uploads a file without saying where it came from, so the top of each drive is searched too.
    """
    drives = (Path(drive.mountpoint) for drive in psutil.disk_partitions())
    places = filter(None, (backup.parent, main_folder(), second_folder(), settings.DATA_DIR, *drives))
    return [place for place in places if os.path.isdir(place / photo_files.FOLDER)]  # noqa: PTH112


def latest_backups() -> list[KeptBackup]:
    """List the backups of both folders, the latest first. One that is in both is listed once."""
    folders = filter(None, (second_folder(), main_folder()))
    by_name = {backup.path.name: backup for folder in folders for backup in backups_in(folder)}
    return sorted(by_name.values(), reverse=True)


def keep_backup(occasion: str) -> Path:
    """Write a backup in both folders, and return its path in the main one.

    If one folder fails, the other is still tried. A failure of the main folder is raised, and one of the
    second is only noted in `troubles`.
    """
    with _alone():
        return _add_to_both(_backup_for(occasion), occasion)


def keep_backup_once(occasion: str) -> Path:
    """Write a backup before an upgrade or a restore, unless the latest such backup has the same rows.

    Otherwise, trying a failing upgrade again and again would replace all the older backups.
    """
    with _alone():
        backup = _backup_for(occasion)
        for latest in backups_in(main_folder(), occasion)[:1]:
            if latest.holds_the_same_as(backup.content):
                photo_files.write_files(photo_files.lacking(backup.photos, main_folder()), main_folder())
                return latest.path
        return _add_to_both(backup, occasion)


@contextmanager
def _alone() -> Iterator[None]:
    """Lock the backup folders, so that nobody else deletes a photo whose backup is not written yet."""
    with _writing, ExitStack() as held:
        with suppress(OSError):  # The second folder must get its backup, though this disk takes no write.
            held.enter_context(FileLock(settings.DATA_DIR / "backups.lock"))
        yield


def _backup_for(occasion: str) -> Backup:
    # A backup from before an upgrade holds its photos, so that the earlier release can restore it.
    if occasion == "upgrade":
        return Backup(backup_content())
    return backup_with_photos_apart(photo_files.sound_files(main_folder()))


def _add_to_both(backup: Backup, occasion: str) -> Path:
    name = _next_name(occasion, second := second_folder())
    try:
        return _add_to_main(backup, name)
    finally:
        if second:
            with _noting_second_folders_trouble():
                add_backup(backup.content, second / name, backup.photos)


def look_after_second_folder(*, retries: bool) -> None:
    """Notice a USB stick that is pulled out, and bring it up to date when it is back."""
    with _writing:
        second, latest = second_folder(), backups_in(main_folder())[:1]
        if not second:
            troubles.pop("second", None)
        elif not os.path.isdir(second):  # noqa: PTH112  Path's own raises for a drive that is not ready.
            troubles["second"] = BackupTrouble.SECOND_MISSING
        elif retries or troubles.get("second") in (None, BackupTrouble.SECOND_MISSING):
            if latest and latest[0].serial > latest_serial(second):
                _copy_to_second(latest[0].path, second)
            elif troubles.get("second") == BackupTrouble.SECOND_MISSING:
                del troubles["second"]


def _next_name(occasion: str, second: Path | None) -> str:
    return backup_name(1 + max(map(latest_serial, filter(None, (main_folder(), second)))), occasion)


def _add_to_main(backup: Backup, name: str) -> Path:
    main_folder().mkdir(exist_ok=True)
    # Leave as much room free as the backup takes: saving results matters more than backing them up.
    add_backup(backup.content, path := main_folder() / name, backup.photos, leaves_free=len(backup.content))
    return path


def _copy_to_second(backup: Path, second: Path) -> None:
    with _alone(), _noting_second_folders_trouble():
        on_disk = photo_files.sound_files(main_folder())
        photos = {digest: on_disk.get(digest, b"") for digest in photo_files.digests_in(backup)}
        add_backup(backup.read_bytes(), second / backup.name, photos)


@contextmanager
def _noting_second_folders_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.warning("No copy in the second backup folder: %s", error)
        known = {errno.ENOSPC: BackupTrouble.SECOND_FULL, errno.ENOENT: BackupTrouble.SECOND_MISSING}
        troubles["second"] = known.get(error.errno or 0, BackupTrouble.SECOND_FAILED)
    else:
        troubles.pop("second", None)
