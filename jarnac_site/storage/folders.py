"""Where the automatic backups go, and what is keeping them from it."""

import errno
import logging
import os
import re
import threading
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from jarnac_site.storage.backup import backup_content, write_whole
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


# By folder. In memory, since the disk may be what has failed.
troubles: dict[str, BackupTrouble] = {}
# A stick that is chosen when the disk is already full holds until the site stops.
_unsaved_choices: dict[Path, str] = {}
_writing = threading.RLock()


def main_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _choice() -> Path:
    """The file that names the second folder.

    It belongs to this computer, so it must not travel in a backup as a row would.
    """
    return Path(settings.DATA_DIR, "second-backup-folder")


def second_folder() -> Path | None:
    named = _choice().read_text(encoding="utf-8") if _choice().exists() else settings.JARNAC_BACKUP_DIR
    named = _unsaved_choices.get(_choice(), named)
    return Path(as_typed(named)) if named else None


def as_typed(named: str) -> str:
    """Read a folder as people give it: Windows copies a path in quotes, and calls a drive "E:"."""
    bare = named.strip().strip("\"'“”«» \xa0")
    return f"{bare}\\" if re.fullmatch("[A-Za-z]:", bare) else bare


def choose_second_folder(named: str) -> None:
    if named := as_typed(named):
        content = backup_content() if Festival.objects.exists() else b""
        try:
            named = str(_tried(Path(named).expanduser(), content))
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


def _tried(folder: Path, content: bytes) -> Path:
    """Write a first backup in a folder or, with no content, only see that one could be written."""
    if not folder.is_absolute():
        raise NotADirectoryError
    if not content:
        write_whole(b"", probe := folder / ".jarnac-trial")
        probe.unlink()
        return folder
    with _writing:
        add_backup(content, path := folder / _next_name("timed", folder))
        # Here too, so that the numbers go on from it once the stick is pulled out.
        with suppress(OSError):
            _add_to_main(content, path.name)
    return folder


def latest_backups() -> list[KeptBackup]:
    """Those of both folders, each once, the latest first."""
    folders = filter(None, (second_folder(), main_folder()))
    by_name = {backup.path.name: backup for folder in folders for backup in backups_in(folder)}
    return sorted(by_name.values(), reverse=True)


def keep_backup(occasion: str) -> Path:
    """Write a backup in both folders. Each is tried whatever befalls the other, and only the first raises."""
    with _writing:
        return _add_to_both(backup_content(), occasion)


def keep_backup_once(occasion: str) -> Path:
    """Write a backup before an upgrade or a restore, unless the last try left the very same one.

    So tries that fail, however many, push out no older backup.
    """
    with _writing:
        content = backup_content()
        for latest in backups_in(main_folder(), occasion)[:1]:
            if latest.holds_the_same_as(content):
                return latest.path
        return _add_to_both(content, occasion)


def _add_to_both(content: bytes, occasion: str) -> Path:
    name = _next_name(occasion, second := second_folder())
    try:
        return _add_to_main(content, name)
    finally:
        if second:
            _add_to_second(content, second / name)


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
                _add_to_second(latest[0].path.read_bytes(), second / latest[0].path.name)
            elif troubles.get("second") == BackupTrouble.SECOND_MISSING:
                del troubles["second"]


def _next_name(occasion: str, second: Path | None) -> str:
    return backup_name(1 + max(map(latest_serial, filter(None, (main_folder(), second)))), occasion)


def _add_to_main(content: bytes, name: str) -> Path:
    main_folder().mkdir(exist_ok=True)
    # Never the last of the room, which results need more.
    add_backup(content, path := main_folder() / name, leaves_free=len(content))
    return path


def _add_to_second(content: bytes, path: Path) -> None:
    try:
        add_backup(content, path)
    except OSError as error:
        logger.warning("No copy in the second backup folder: %s", error)
        known = {errno.ENOSPC: BackupTrouble.SECOND_FULL, errno.ENOENT: BackupTrouble.SECOND_MISSING}
        troubles["second"] = known.get(error.errno or 0, BackupTrouble.SECOND_FAILED)
    else:
        troubles.pop("second", None)
