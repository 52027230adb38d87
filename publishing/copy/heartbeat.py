"""The one small file by which an open page learns of a change, and of when the laptop was last heard."""

from collections.abc import Mapping
from datetime import datetime

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation

from publishing.copy.files import CopiedFile, Drawing, Options, Subject, Urgency, digest
from seasons.models import Season
from tournaments.models import Festival, Tournament
from tournaments.selectors.setup.festivals import IS_OVER, current_states

HEARTBEAT = "updated.html"
# How often it should be sent when nothing changes. A page says that the laptop is quiet after three misses.
HEARTBEAT_SECONDS = 60
# After this silence a page only gives its date. Play may never resume, and the laptop cannot always say so.
ARCHIVE_SECONDS = 24 * 3600
# Files share this many marks, so that the heartbeat stays small however many there are.
SLOTS = 64


def heartbeat(
    subject: Subject,
    options: Options,
    online: Mapping[str, str],
    changed_at: datetime,
    reached_at: datetime,
    *,
    is_kept_up: bool = True,
) -> CopiedFile:
    """Make the file to send after each batch of files, and every `HEARTBEAT_SECONDS`.

    `online` gives the version, or any other mark of the bytes, of each file that the host now has.
    `changed_at` is when one of them last changed there, and `reached_at` is now. Unless the copy
    `is_kept_up`, no news is to come, so its pages never say that they are waiting for any.
    """
    slots: list[list[str]] = [[] for _slot in range(SLOTS)]
    for path in sorted(online.keys() - {HEARTBEAT}):
        slots[slot_of(path)].append(online[path])
    context = {
        "marks": " ".join(digest(versions)[:6] for versions in slots),
        "changed_at": changed_at,
        "reached_at": reached_at,
        "quiet_after": 3 * HEARTBEAT_SECONDS,
        "archive_after": ARCHIVE_SECONDS,
        "is_in_play": is_kept_up and is_in_play(subject),
    }
    with translation.override(options.language), timezone.override(settings.TIME_ZONE):
        page = render_to_string("online/heartbeat.html", context)
    return CopiedFile.drawn(HEARTBEAT, Urgency.PAIRINGS, Drawing(page.encode()))


def is_a_heartbeat(content: bytes) -> bool:
    return b'id="heartbeat"' in content


def slot_of(path: str) -> int:
    """Give the index, among the heartbeat's marks, of the one that changes with this file."""
    return int(digest(path), 16) % SLOTS


def is_in_play(subject: Subject) -> bool:
    """Whether play has begun and is not over. Only then is a silent laptop worth a warning."""
    if isinstance(subject, Season):
        return False
    shown = (
        [one.tournament for one in current_states(subject)] if isinstance(subject, Festival) else [subject]
    )
    begun = Tournament.objects.filter(pk__in=[one.pk for one in shown], rounds__published=True)
    return begun.exclude(IS_OVER).exists()
