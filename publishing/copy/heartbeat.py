"""The one small file by which an open page learns of a change, and of when the laptop was last heard."""

from collections.abc import Mapping
from datetime import datetime

from publishing.copy.files import CopiedFile, Drawing, Options, Subject, Urgency, digest

HEARTBEAT = "updated.html"
# How often it should be sent when nothing changes. A page says that the laptop is quiet after three misses.
HEARTBEAT_SECONDS = 60


def heartbeat(
    subject: Subject, options: Options, online: Mapping[str, str], changed_at: datetime, reached_at: datetime
) -> CopiedFile:
    """Make the file to send after each batch of files, and every `HEARTBEAT_SECONDS`.

    `online` gives the version, or any other mark of the bytes, of each file that the host now has.
    `changed_at` is when one of them last changed there, and `reached_at` is now.
    """
    text = f"{digest(sorted(online.items()))} {changed_at.isoformat()} {reached_at.isoformat()}"
    return CopiedFile.drawn(HEARTBEAT, Urgency.PAIRINGS, Drawing(text.encode()))
