"""Keep deleted photos deleted after a restore. A photo that is sent again counts as a new one."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Max
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import decided_log, not_logged
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, mark, stamp
from tournaments.models import Photo
from tournaments.models.log_events import LogEvent

DELETED = "photo"
# Read from the log, which names no photo: at time `at`, a tournament or a game had only the photos in
# `spares`.
CLEARED = "photos-cleared"
CLEARED_BY = (LogEvent.PHOTOS_CLEARED, LogEvent.PHOTO_DELETED)
# A note, not a decision: the photo that this line of the log deleted is on record, so `notice` skips the
# line.
EXPLAINED = "photo-line"


def deletion(photo: Photo) -> Decision:
    return Decision(DELETED, [mark(photo.created_at, photo.pk)])


def line_of(photo: Photo) -> list[Decision]:
    """Note that the log's latest deletion of this game's photo is on record already."""
    log = decided_log(LogEvent.PHOTO_DELETED).filter(
        tournament=photo.tournament_id, values__game=photo.pairing_id
    )
    last = log.order_by("pk").values_list("created_at", "pk").last()
    return [Decision(EXPLAINED, [mark(*last)])] if last else []


def notice(record: DecisionRecord) -> Iterator[Decision]:
    known = {(one.marks[0], one.at) for one in record.of(CLEARED)}
    explained = record.marks_in_force(EXPLAINED)
    lines = decided_log(*CLEARED_BY).exclude(tournament=None)
    log = lines.exclude(
        pk__in=[pk for moment, pk in lines.values_list("created_at", "pk") if mark(moment, pk) in explained]
    )
    for pk, uid, game, last in log.values_list("tournament", "tournament__uid", "values__game").annotate(
        Max("created_at")
    ):
        if (scope := _scope(pk, uid, game), stamp(last)) not in known:
            left = Photo.objects.filter(tournament=pk, created_at__lte=last).values_list("created_at", "pk")
            yield Decision(CLEARED, [scope], spares=[mark(*photo) for photo in left], at=stamp(last))


def apply_again(record: DecisionRecord) -> Iterator[str]:
    deleted, clearings = record.marks_in_force(DELETED), not_logged(record.of(CLEARED), *CLEARED_BY)

    def is_gone(pk: int, sent_at: datetime, tournament: int, uid: str, game: int | None) -> bool:
        scopes, own = (_scope(tournament, uid, None), _scope(tournament, uid, game)), mark(sent_at, pk)
        return own in deleted or any(
            one.marks[0] in scopes and stamp(sent_at) <= one.at and own not in one.spares for one in clearings
        )

    photos = Photo.objects.values_list("pk", "created_at", "tournament", "tournament__uid", "pairing")
    if gone := [photo[0] for photo in photos if is_gone(*photo)]:
        Photo.objects.filter(pk__in=gone).delete()
        yield _("Photos deleted: %(count)s.") % {"count": len(gone)}


def _scope(tournament: int, uid: str, game: int | None) -> str:
    return f"{uid}/{tournament}/{game or 'all'}"
