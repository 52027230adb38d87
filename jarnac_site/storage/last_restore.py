"""The last restore: word of it for the desks that it signed out, and whether anything has changed since."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.models import Festival

TOLD_FOR_SECONDS = 30 * 60


def _mark() -> Path:
    return Path(settings.DATA_DIR, "last-restore")


def note_restore() -> None:
    with suppress(OSError):
        _mark().write_bytes(_revisions())


def is_as_restored() -> bool:
    try:
        return _mark().read_bytes() == _revisions()
    except OSError:
        return False


def _revisions() -> bytes:
    return " ".join(Festival.objects.order_by("pk").values_list("revision", flat=True)).encode()


def restore_notice() -> str:
    try:
        is_recent = abs(time.time() - _mark().stat().st_mtime) < TOLD_FOR_SECONDS
    except OSError:
        return ""
    notice = _(
        "A backup has just been restored, which signs everyone out. "
        "Check the latest results: those entered after that backup must be entered again."
    )
    return notice if is_recent else ""
