"""Restore a backup in one transaction, then repeat the decisions on privacy and access made since."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from jarnac_site.storage import decisions, photo_files, sqlite_files
from jarnac_site.storage.checked_copy import checked_copy
from jarnac_site.storage.database_format import DatabaseFormat, site_tables, sqlite_file
from jarnac_site.storage.decisions.accounts import present_hashes
from jarnac_site.storage.decisions.marks import RESTORE, last_line_mark
from jarnac_site.storage.folders import keep_backup_once, latest_backups
from jarnac_site.storage.last_restore import is_as_restored, note_restore
from jarnac_site.storage.rows import replace_rows
from jarnac_site.storage.scratch import sweep_scratch
from jarnac_site.storage.upgrade import database_file, is_damaged, make_ready
from publishing.store import hold_everything
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Leftover, LogEntry, PhotoImage
from tournaments.models.lock import write_lock
from tournaments.runtime.long_work import WorkStep, begin
from tournaments.selectors.people.leftovers import shown
from tournaments.services.filling_in import fill_in_after_an_upgrade
from tournaments.services.people.separating import separate_every_former_organiser
from tournaments.wording.days import day_name


@dataclass(frozen=True)
class Restored:
    last_change: datetime | None
    lacks_side_file: bool
    applied_again: list[str]
    left_to_check: int
    lost_photos: int

    @property
    def summary(self) -> str:
        if not self.last_change:
            return _("The backup is restored. It holds no tournament.")
        moment = timezone.localtime(self.last_change)
        date, time = day_name(moment), f"{moment:%H:%M}"
        # This computer's clock may be behind the other's.
        is_past = timezone.now() - moment >= timedelta(minutes=1)
        age = _("That was %(age)s ago.") % {"age": timesince(moment)} if is_past else ""
        made = _("The backup is restored. Its last change was made on %(date)s at %(time)s.")
        advice = _("Anything entered since then must be entered again.")
        return " ".join(filter(None, (made % {"date": date, "time": time}, age, advice)))

    @property
    def warning(self) -> str:
        sentences = []
        if self.lacks_side_file:
            sentences.append(
                _(
                    "This was a working database, not a backup, and its latest results may be in a second "
                    "file. If “jarnac.sqlite3-wal” lay beside it, restore again with both."
                )
            )
        if self.lost_photos:
            sentences.append(
                _("Photos that were not found, and are left out: %(count)s.") % {"count": self.lost_photos}
            )
        if self.applied_again:
            sentences += [
                _("Later decisions about privacy and access were applied again."),
                *self.applied_again,
            ]
        if self.left_to_check:
            sentence = _("To check after anonymising, under People: %(count)s.")
            sentences.append(sentence % {"count": self.left_to_check})
        return " ".join(sentences)


def restore(path: Path, *, overwrite: bool, without_photos: bool = False) -> Restored:
    sweep_scratch()
    begin(WorkStep.READING)
    with checked_copy(path) as backup:
        lost_photos = _leave_out_lost_photos(backup, is_allowed=without_photos)
        last_change = LogEntry.objects.using(backup.alias).values_list("created_at", flat=True).first()
        last_line = last_line_mark(backup.alias)
        is_fit = _is_fit_for_use()
        if has_data := _has_data(is_fit):
            _require(overwrite)
        # Older results must not reach the club's website unasked.
        hold_everything()
        applied_again = _replace_rows(backup, has_data) if is_fit else _replace_tables(backup)
    # The restore is committed, so a failure here must not be reported as a failed restore.
    with suppress(OSError, *decisions.GARBLED):
        decisions.learn_from_backup(last_line)
    fill_in_after_an_upgrade()
    note_restore()
    is_alone = sqlite_files.may_have_side_file(path) and not sqlite_files.side_file(path).is_file()
    return Restored(last_change, is_alone, applied_again, len(shown(Leftover.objects.all())), lost_photos)


def _leave_out_lost_photos(backup: BaseDatabaseWrapper, *, is_allowed: bool) -> int:
    """Remove from the backup's copy the photos that were not found, and count them. Refuse unless allowed."""
    count = PhotoImage.objects.using(backup.alias).filter(content=b"").count()
    if count and not is_allowed:
        message = _(
            "Photos of this backup that cannot be found: %(count)s. Nothing was changed. An automatic backup "
            "keeps its photos in the folder “%(folder)s”, beside its file. Plug in its USB stick, or copy "
            "that folder into %(place)s. Then choose the backup again."
        ) % {"count": count, "folder": photo_files.FOLDER, "place": settings.DATA_DIR}
        raise Refusal(RefusalCode.MISSING_PHOTOS, message, field="without_photos")
    # In SQL, so that it is not recorded as a decision: a later restore that finds them brings them back.
    images, rows = photo_files.IMAGES, backup.connection
    with backup.constraint_checks_disabled():
        rows.execute(
            f"DELETE FROM tournaments_photo WHERE id IN (SELECT photo_id FROM {images} WHERE content = x'')"
        )
        rows.execute(f"DELETE FROM {images} WHERE content = x''")
    return count


def _is_fit_for_use() -> bool:
    """Whether the database is sound and in today's format. One that is not there yet is created."""
    if is_damaged():
        return False
    if not site_tables(connection):
        make_ready()
    try:
        return DatabaseFormat(connection).has_todays_tables()
    except Refusal:
        return False


def _has_data(is_fit: bool) -> bool:
    """Whether a restore would replace anything. A database that cannot tell is taken to hold something."""
    try:
        return Festival.objects.exists() or (not is_fit and is_damaged())
    except DatabaseError:
        return True


def _replace_rows(backup: BaseDatabaseWrapper, has_data: bool) -> list[str]:
    """Replace the rows of a sound database by the backup's, and return the decisions that were repeated."""
    if has_data:
        begin(WorkStep.BACKING_UP)
        keep_backup_once("interim" if is_as_restored() else "restore")
    else:
        _learn_from_the_latest_backup()
    begin(WorkStep.RESTORING)
    with write_lock():
        decisions.salvage(despite=decisions.GARBLED)
        hashes = present_hashes()
        replace_rows(backup, connection)
        # The same user id may now be somebody else.
        Session.objects.all().delete()
        return _apply_decisions(hashes)


def _replace_tables(backup: BaseDatabaseWrapper) -> list[str]:
    """Replace the whole of a database that is damaged, lacks tables, or is in another format.

    The old one is backed up if it can be, and otherwise set aside under the name "damaged-…".
    """
    begin(WorkStep.BACKING_UP)
    is_backed_up, hashes = _back_up_if_possible(), present_hashes()
    begin(WorkStep.RESTORING)
    decisions.salvage()
    _learn_from_the_latest_backup()
    damaged = f"damaged-{timezone.localtime():%Y%m%d-%H%M%S}"
    if connection.vendor != "sqlite":
        with write_lock():
            _clear_postgresql(keep_in="" if is_backed_up else damaged)
            DatabaseFormat(connection).migrate()
            replace_rows(backup, connection)
            return _apply_decisions(hashes)
    # Apply the decisions to the copy first, so that the site never holds erased data, even for an instant.
    with sqlite_file(backup.settings_dict["NAME"], as_default=True), write_lock():
        applied_again = _apply_decisions(hashes)
    connection.close()
    if not is_backed_up:
        sqlite_files.copy_as_it_is(database_file(), Path(f"{database_file()}.{damaged}"))
    sqlite_files.overwrite_pages(database_file(), backup.connection)
    return applied_again


def _apply_decisions(hashes: list[str]) -> list[str]:
    applied_again = decisions.apply_again(hashes)
    separate_every_former_organiser(replayed_by=RESTORE)
    return applied_again


def _learn_from_the_latest_backup() -> None:
    """Add the decisions that the latest backup shows to the record, when the database is empty or unfit.

    An older release kept no record, so that backup may be the only trace of them.
    """
    for latest in latest_backups()[:1]:
        with (
            suppress(Refusal, OSError, *decisions.GARBLED),
            checked_copy(latest.path) as copy,
            sqlite_file(copy.settings_dict["NAME"], as_default=True),
        ):
            decisions.learn_from_backup(last_line_mark(copy.alias), is_an_old_copy=True)
            decisions.catch_up(is_an_old_copy=True)


def _back_up_if_possible() -> bool:
    try:
        return not is_damaged() and bool(keep_backup_once("restore"))
    except (Refusal, DatabaseError, sqlite3.Error):
        return False


def _clear_postgresql(*, keep_in: str) -> None:
    """Drop the site's tables, or move them to a new schema of this name."""
    quoted = connection.ops.quote_name
    tables = [quoted(name) for name in site_tables(connection)]
    if keep_in:
        moves = (f"ALTER TABLE {table} SET SCHEMA {quoted(keep_in)}" for table in tables)
        statements = [f"CREATE SCHEMA {quoted(keep_in)}", *moves]
    else:
        statements = [f"DROP TABLE {', '.join(tables)}"]
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _require(overwrite: bool) -> None:
    if not overwrite:
        message = _("There is data here already. Nothing was changed. To replace it all, use --overwrite.")
        raise Refusal(RefusalCode.HAS_DATA, message, field="overwrite")
