import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext_lazy as _

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.sqlite_files import copy_as_it_is, side_file
from jarnac_site.storage.upgrade import database_file, make_readable
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.base import ProductCommand
from tournaments.runtime.faults import refusal_for


class Command(ProductCommand):
    help = _("Write everything to one file.")
    # A backup takes the database as it is, so it needs no upgrade to work.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        path, database = options["file"].resolve(), database_file().resolve()
        if path in (database, side_file(database)) or (path.exists() and not path.is_file()):
            raise Refusal(RefusalCode.BAD_PATH, _("A backup cannot replace %(file)s.") % {"file": path})
        try:
            make_readable(upgrades=False)
            write_backup(path)
        except (Refusal, DatabaseError, sqlite3.Error) as error:
            fault = error if isinstance(error, Refusal) else refusal_for(error)
            if fault and fault.code == RefusalCode.DATABASE_DAMAGED:
                self._copy_damaged(database, Path(f"{path}.damaged"))
            raise
        self.tell(_("Written: %(file)s") % {"file": path})

    def _copy_damaged(self, database: Path, copy: Path) -> None:
        """Copy a damaged database as it is, under a name that replaces no good backup."""
        connection.close()
        copy_as_it_is(database, copy)
        self.tell(_("The damaged file was copied as it is, to %(file)s.") % {"file": copy})
