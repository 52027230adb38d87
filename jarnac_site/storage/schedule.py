"""When a backup is due: after each completed round, and every few minutes while things change."""

import time

from django.db.models import Exists, OuterRef

from jarnac_site.storage.folders import keep_backup
from tournaments.models import Festival, Pairing, Result, Round

EVERY_SECONDS = 180


class BackupSchedule:
    def __init__(self) -> None:
        self._seen: set[str] | None = None
        self._saved: set[str] = set()
        self._complete: set[int] = set()
        self._saved_at = time.monotonic()

    def tick(self) -> None:
        revisions = set(Festival.objects.values_list("revision", flat=True))
        complete = self._complete if revisions == self._seen else _complete_rounds()
        has_round_ended = self._seen is not None and bool(complete - self._complete)
        is_time = revisions != self._saved and time.monotonic() - self._saved_at >= EVERY_SECONDS
        if has_round_ended or is_time:
            keep_backup("round" if has_round_ended else "timed")
            self._saved, self._saved_at = revisions, time.monotonic()
        self._seen, self._complete = revisions, complete


def _complete_rounds() -> set[int]:
    confirmed = Result.objects.filter(pairing=OuterRef("pk"), live=True, status=Result.Status.CONFIRMED)
    unfinished = Pairing.objects.filter(~Exists(confirmed), round=OuterRef("pk"))
    return set(Round.objects.filter(~Exists(unfinished), published=True).values_list("pk", flat=True))
