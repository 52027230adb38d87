"""Remember the last restore, to tell the staff why they were signed out, and to know if the data changed."""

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
    """Tell whether nothing has been written to any festival since the last restore."""
    try:
        return _mark().read_bytes() == _revisions()
    except OSError:
        return False


def _revisions() -> bytes:
    return " ".join(Festival.objects.order_by("pk").values_list("revision", flat=True)).encode()


def restore_notice() -> str:
    """Return the notice for signed-out staff if a backup was restored in the last half hour."""
    try:
        is_recent = abs(time.time() - _mark().stat().st_mtime) < TOLD_FOR_SECONDS
    except OSError:
        return ""
    notice = _(
        "A backup has just been restored, which signs everyone out. "
        "Check the latest results: those entered after that backup must be entered again."
    )
    return notice if is_recent else ""
