"""What goes online: the public pages as plain files with relative links, which any web host can serve."""

from publishing.copy.files import INDEX, CopiedFile, Options, Subject, Urgency
from publishing.copy.heartbeat import HEARTBEAT, HEARTBEAT_SECONDS, heartbeat
from publishing.copy.site import build, page_of, revision

__all__ = [
    "HEARTBEAT",
    "HEARTBEAT_SECONDS",
    "INDEX",
    "CopiedFile",
    "Options",
    "Subject",
    "Urgency",
    "build",
    "heartbeat",
    "page_of",
    "revision",
]
