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
from jarnac_site.storage.database_format import DatabaseFormat, site_tables, sqlite_file
from jarnac_site.storage.folders import keep_backup_once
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
        if _is_fit_for_use():
            erased = anonymous_entries()
            _replace_rows(backup, overwrite)
        else:
            _replace_tables(backup, overwrite)
    note_which_are_over()
    note_restore()
    is_alone = sqlite_files.may_have_side_file(path) and not sqlite_files.side_file(path).is_file()
    return Restored(last_change, is_alone, names_at(erased))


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


def _replace_rows(backup: BaseDatabaseWrapper, overwrite: bool) -> None:
    if Festival.objects.exists():
        _require(overwrite)
        keep_backup_once("restore")
    with write_lock():
        replace_rows(backup, connection)
        # The same user id may now be somebody else.
        Session.objects.all().delete()


def _replace_tables(backup: BaseDatabaseWrapper, overwrite: bool) -> None:
    """Replace a database that is damaged, lacks tables, or is in another format, with no need to mend it."""
    if _has_data():
        _require(overwrite)
    is_backed_up = _back_up_if_possible()
    moment = f"{timezone.localtime():%Y%m%d-%H%M%S}"
    if connection.vendor == "sqlite":
        connection.close()
        if not is_backed_up:
            sqlite_files.copy_as_it_is(database_file(), Path(f"{database_file()}.damaged-{moment}"))
        sqlite_files.overwrite_pages(database_file(), backup.connection)
        return
    with write_lock():
        _clear_postgresql(keep_in="" if is_backed_up else f"damaged-{moment}")
        DatabaseFormat(connection).migrate()
        replace_rows(backup, connection)


def _has_data() -> bool:
    """Whether a restore would replace anything. A database that cannot tell is taken to hold something."""
    try:
        return is_damaged() or Festival.objects.exists()
    except DatabaseError:
        return True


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
