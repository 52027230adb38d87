"""Decide when a backup is due: after each completed round, every few minutes of change, and on stopping."""

import logging
import sqlite3
import time
from contextlib import closing, suppress

from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef

from jarnac_site.storage import decisions, folders
from jarnac_site.storage.checkpoints import checkpoint
from jarnac_site.storage.folders import BackupTrouble
from jarnac_site.storage.kept_backups import backups_in
from jarnac_site.storage.sqlite_files import open_untouched
from jarnac_site.storage.upgrade import database_file
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Pairing, Result, Round
from tournaments.runtime.faults import refusal_for

logger = logging.getLogger(__name__)

EVERY_SECONDS = 180
RETRY_SECONDS = 15
TROUBLES = {
    RefusalCode.DISK_FULL: BackupTrouble.DISK_FULL,
    RefusalCode.DATABASE_DAMAGED: BackupTrouble.DAMAGED,
}


class BackupSchedule:
    def __init__(self) -> None:
        self._seen: set[str] | None = None
        self._saved, self._last_saved_result = _last_backed_up()
        self._complete: set[int] = set()
        self._saved_at = self._retried_at = time.monotonic()

    def tick(self, *, is_last: bool = False) -> None:
        if connection.vendor == "sqlite":
            # People take the main file alone from a dead laptop, so it must hold the latest writes.
            checkpoint(database_file())
        if retries := is_last or time.monotonic() - self._retried_at >= RETRY_SECONDS:
            self._retried_at = time.monotonic()
        if retries or "main" not in folders.troubles:
            try:
                self._back_up_if_due(is_last or "main" in folders.troubles)
            except (Refusal, OSError, DatabaseError, sqlite3.Error) as error:
                _note_failure(error)
            else:
                folders.troubles.pop("main", None)
        folders.look_after_second_folder(retries=retries)

    def _back_up_if_due(self, is_pressing: bool) -> None:
        if self._seen is None:
            decisions.salvage()  # The last run may have been killed between a decision and its record.
            # A round that ended since the latest backup is owed one, even if no server was watching then.
            self._complete = _complete_rounds() - _rounds_with_results_after(self._last_saved_result)
        revisions = set(Festival.objects.values_list("revision", flat=True))
        complete = self._complete if revisions == self._seen else _complete_rounds()
        has_round_ended = bool(complete - self._complete)
        is_time = is_pressing or time.monotonic() - self._saved_at >= EVERY_SECONDS
        # A backup of an empty site would head the list, just when someone has come to restore the latest.
        if revisions and (has_round_ended or (is_time and revisions != self._saved)):
            folders.keep_backup("round" if has_round_ended else "timed")
            self._saved, self._saved_at = revisions, time.monotonic()
        self._seen, self._complete = revisions, complete


def _note_failure(error: Exception) -> None:
    fault = error if isinstance(error, Refusal) else refusal_for(error)
    trouble = TROUBLES.get(fault.code, BackupTrouble.FAILED) if fault else BackupTrouble.FAILED
    if folders.troubles.get("main") != trouble:
        logger.error("The backup failed, and will be tried again: %s", error)
    folders.troubles["main"] = trouble


def _last_backed_up() -> tuple[set[str], int]:
    """Read the latest backup's revisions and its last result's id, so that a mere restart makes no backup."""
    for latest in backups_in(folders.main_folder())[:1]:
        with suppress(sqlite3.Error), closing(open_untouched(latest.path)) as backup:
            revisions = backup.execute("SELECT revision FROM tournaments_festival").fetchall()
            (last_result,) = backup.execute("SELECT max(id) FROM tournaments_result").fetchone()
            return {revision for (revision,) in revisions}, last_result or 0
    return set(), 0


def _rounds_with_results_after(result_id: int) -> set[int]:
    return set(Result.objects.filter(pk__gt=result_id).values_list("pairing__round", flat=True))


def _complete_rounds() -> set[int]:
    confirmed = Result.objects.filter(pairing=OuterRef("pk"), is_current=True, status=Result.Status.CONFIRMED)
    unfinished = Pairing.objects.filter(~Exists(confirmed), round=OuterRef("pk"))
    # Free play is left out: each game is a round, and their backups would replace those of real rounds.
    rounds = Round.objects.filter(~Exists(unfinished), published=True).exclude(method=Round.Method.FREE)
    return set(rounds.values_list("pk", flat=True))
