"""Check a backup, bring a copy of it up to date, then load it in one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import DatabaseError, IntegrityError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from jarnac_site.storage import sqlite_files
from jarnac_site.storage.anonymised import anonymous_entries, names_at
from jarnac_site.storage.backup import leave_out_ways_in
from jarnac_site.storage.database_format import DatabaseFormat, sqlite_file
from jarnac_site.storage.folders import keep_backup
from jarnac_site.storage.last_restore import note_restore
from jarnac_site.storage.rows import replace_rows, stored_models
from jarnac_site.storage.scratch import scratch_folder, sweep_scratch
from jarnac_site.storage.upgrade import database_file, is_damaged, make_ready
from tournaments.days import day_name
from tournaments.errors import Refusal, RefusalCode
from tournaments.faults import refusal_for
from tournaments.models import Festival, LogEntry
from tournaments.models.lock import write_lock
from tournaments.services.writing import note_which_are_over, renew_every_revision


@dataclass(frozen=True)
class Restored:
    last_change: datetime | None
    lacks_side_file: bool
    named_again: list[str]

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
        if self.named_again:
            sentence = _(
                "This backup brings back names that had been erased: %(names)s. "
                "Anonymise them again, under People."
            )
            sentences.append(sentence % {"names": ", ".join(self.named_again)})
        return " ".join(sentences)


def restore(path: Path, *, overwrite: bool) -> Restored:
    sweep_scratch()
    with _checked_copy(path) as backup:
        last_change = LogEntry.objects.using(backup.alias).values_list("created_at", flat=True).first()
        erased = set()
        if is_damaged():
            _require(overwrite)
            _replace_damaged(backup)
        else:
            make_ready()
            erased = anonymous_entries()
            _replace_sound(backup, overwrite)
    note_which_are_over()
    note_restore()
    is_alone = sqlite_files.may_have_side_file(path) and not sqlite_files.side_file(path).is_file()
    return Restored(last_change, is_alone, names_at(erased))


def _replace_sound(backup: BaseDatabaseWrapper, overwrite: bool) -> None:
    if Festival.objects.exists():
        _require(overwrite)
        keep_backup("restore")
    with write_lock():
        replace_rows(backup, connection)
        # The same user id may now be somebody else.
        Session.objects.all().delete()


def _replace_damaged(backup: BaseDatabaseWrapper) -> None:
    connection.close()
    file = database_file()
    sqlite_files.copy_as_it_is(file, Path(f"{file}.damaged-{timezone.localtime():%Y%m%d-%H%M%S}"))
    sqlite_files.overwrite_pages(file, backup.connection)


def _require(overwrite: bool) -> None:
    if not overwrite:
        message = _("There is data here already. Nothing was changed. To replace it all, use --overwrite.")
        raise Refusal(RefusalCode.HAS_DATA, message, field="overwrite")


@contextmanager
def _checked_copy(path: Path) -> Iterator[BaseDatabaseWrapper]:
    with scratch_folder() as folder:
        sqlite_files.copy_as_it_is(path, copy := folder / "copy")
        with sqlite_file(copy) as backup:
            try:
                _check_and_migrate(backup)
            except (DatabaseError, sqlite3.Error, ValueError, ValidationError) as error:
                if (fault := refusal_for(error)) and fault.code == RefusalCode.DISK_FULL:
                    raise
                message = _("This is not a backup of Jarnac Festival, or it is damaged. Nothing was changed.")
                raise Refusal(RefusalCode.BAD_BACKUP, message, field="file") from error
            leave_out_ways_in(backup.connection)
            renew_every_revision(backup.alias)
            yield backup


def _check_and_migrate(backup: BaseDatabaseWrapper) -> None:
    # Django leaves a file open when it fails to connect to it, and Windows could then not delete it.
    with closing(sqlite3.connect(backup.settings_dict["NAME"])) as file:
        is_sound = sqlite_files.is_sound(file)
    if not is_sound or (stored := DatabaseFormat(backup)).is_empty:
        raise IntegrityError
    stored.migrate()
    backup.check_constraints()
    for model in stored_models():
        for _row in model._base_manager.using(backup.alias).values_list().iterator():
            pass  # Reading a row converts its values, which fails on a damaged one.
