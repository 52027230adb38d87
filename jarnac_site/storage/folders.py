"""Where the automatic backups are kept, and how many."""

import logging
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from jarnac_site.storage.backup import copy_whole, write_backup
from tournaments.errors import Refusal, RefusalCode

logger = logging.getLogger(__name__)

# By occasion, so that an hour of timed backups never pushes out a round's.
KEPT = {"timed": 20, "round": 40, "upgrade": 5, "restore": 5}


def main_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _choice() -> Path:
    """The file that names the second folder.

    It belongs to this computer, so it must not travel in a backup as a row would.
    """
    return Path(settings.DATA_DIR, "second-backup-folder")


def second_folder() -> Path | None:
    named = _choice().read_text(encoding="utf-8") if _choice().exists() else settings.JARNAC_BACKUP_DIR
    return Path(named) if named else None


def choose_second_folder(named: str) -> None:
    if named:
        try:
            folder = Path(named).expanduser()
            if not folder.is_absolute():
                raise NotADirectoryError
            copy_whole(backup := keep_backup("timed"), folder / backup.name)
        except (OSError, ValueError, RuntimeError):
            message = _(
                "Nothing can be written in “%(folder)s”. Give the whole path of a folder that exists."
            )
            raise Refusal(RefusalCode.BAD_FOLDER, message % {"folder": named}, field="folder") from None
        named = str(folder)
    _choice().write_text(named, encoding="utf-8")


def backups_in(folder: Path, occasion: str = "*") -> list[Path]:
    """List a folder's backups, the latest first."""
    return sorted(folder.glob(f"jarnac-????-??-??-*-{occasion}.sqlite3"), reverse=True)


def keep_backup(occasion: str) -> Path:
    main_folder().mkdir(exist_ok=True)
    path = main_folder() / f"jarnac-{timezone.localtime():%Y-%m-%d-%Hh%Mm%S}-{occasion}.sqlite3"
    write_backup(path)
    _prune(main_folder(), occasion, path.name)
    if second := second_folder():
        try:
            copy_whole(path, second / path.name)
            _prune(second, occasion, path.name)
        except OSError as error:
            logger.warning("No copy in the second backup folder: %s", error)
    return path


def _prune(folder: Path, occasion: str, latest: str) -> None:
    # The latest is spared by name, in case the laptop's clock has gone back.
    others = [path for path in backups_in(folder, occasion) if path.name != latest]
    for old in others[KEPT[occasion] - 1 :]:
        old.unlink(missing_ok=True)
