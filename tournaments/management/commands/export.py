from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.management.arguments import find_tournament
from tournaments.management.base import ProductCommand
from tournaments.management.workbook_files import temporary_files_beside
from tournaments.selectors.state import State
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import tournament_workbook
from tournaments.transfer.spreadsheets.writing import csv_for_scripts, workbook
from tournaments.transfer.tournament_file.tables import SUFFIX
from tournaments.transfer.tournament_file.writing import file_of


class Command(ProductCommand):
    help = _("Print one table as CSV, or write the workbook or the tournament’s file.")
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("table", nargs="?", choices=list(TABLES))
        parser.add_argument("--output", type=Path, metavar="FILE", help=gettext("the file to write"))
        parser.add_argument(
            "--with-contacts", action="store_true", help=gettext("put private details in a .jarnac file")
        )

    def run(self, **options: Any) -> None:
        state, path = State(find_tournament(options["slug"])), options["output"]
        table = TABLES[options["table"]](state) if options["table"] else None
        if path and path.suffix.lower() == SUFFIX:
            if table:
                raise Refusal(
                    RefusalCode.INVALID, _("A .jarnac file holds the whole tournament: name no table.")
                )
            with self.showing_progress():
                path.write_bytes(file_of(state.tournament, with_contacts=options["with_contacts"]))
        elif options["with_contacts"]:
            raise Refusal(
                RefusalCode.INVALID, _("Contacts only go in a tournament’s file: --output FILE.jarnac")
            )
        elif path and path.suffix.lower() == ".xlsx":
            with self.showing_progress(), temporary_files_beside(path):
                content = workbook([table], state.tournament.name) if table else tournament_workbook(state)
            path.write_bytes(content)
        elif not table:
            raise Refusal(
                RefusalCode.INVALID, _("Name a table to print, or a workbook to write: --output FILE.xlsx")
            )
        elif path:
            path.write_bytes(csv_for_scripts(table).encode())
        else:
            self.stdout.write(csv_for_scripts(table), ending="")
        if path:
            self.tell(_("Written: %(file)s") % {"file": path})
