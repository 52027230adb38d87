from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.management.arguments import find_festival, find_tournament
from tournaments.management.base import ProductCommand
from tournaments.management.workbook_files import temporary_files_beside
from tournaments.models import Festival
from tournaments.models.lock import snapshot
from tournaments.selectors.state import State
from tournaments.transfer.exports.accounts import accounts_workbook
from tournaments.transfer.exports.events import across_events, named_events
from tournaments.transfer.exports.federation import federation_table
from tournaments.transfer.exports.for_people import table_for_people
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import festival_workbook, printed_heading, tournament_workbook
from tournaments.transfer.spreadsheets.writing import ExportTable, csv_for_scripts
from tournaments.transfer.spreadsheets.xlsx import workbook
from tournaments.transfer.tournament_file.tables import SUFFIX
from tournaments.transfer.tournament_file.writing import file_of

FEDERATION, ACCOUNTS = "federation", "accounts"
NAMES = [*TABLES, FEDERATION, ACCOUNTS]


class Command(ProductCommand):
    help = _("Print one table as CSV, or write the workbook or the tournament’s file.")
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?")
        parser.add_argument("table", nargs="?", choices=NAMES)
        parser.add_argument("--festival", help=gettext("export all this festival’s events, in place of one"))
        parser.add_argument("--output", type=Path, metavar="FILE", help=gettext("the file to write"))
        parser.add_argument(
            "--with-contacts", action="store_true", help=gettext("put private details in a .jarnac file")
        )

    def run(self, **options: Any) -> None:
        path, slug, key = options["output"], options["slug"], options["table"]
        suffix = path.suffix.lower() if path else ""
        if options["with_contacts"] and suffix != SUFFIX:
            raise _invalid(gettext("Contacts only go in a tournament’s file: --output FILE.jarnac"))
        if key == ACCOUNTS and not options["festival"]:
            raise _accounts_refusal()
        if options["festival"] and not key and (not slug or slug in NAMES):
            self._export_festival(find_festival(options["festival"]), slug, path, suffix)
        elif options["festival"] or not slug:
            raise _invalid(
                gettext("Name either a tournament or a festival: export SLUG, or export --festival F.")
            )
        elif suffix == SUFFIX:
            if key:
                raise _invalid(gettext("A .jarnac file holds the whole tournament: name no table."))
            tournament = find_tournament(slug)
            with self.showing_progress():
                path.write_bytes(file_of(tournament, with_contacts=options["with_contacts"]))
        else:
            self._export_tournament(State(find_tournament(slug)), key, path, suffix)
        if path:
            self.tell(_("Written: %(file)s") % {"file": path})

    def _export_tournament(self, state: State, key: str | None, path: Path | None, suffix: str) -> None:
        if not (path and suffix == ".xlsx"):
            self._write_csv(_table(state, _required(key)), path)
        elif key:
            self._write(
                path, lambda: workbook([_table(state, key, is_for_people=True)], printed_heading(state))
            )
        else:
            self._write(path, partial(tournament_workbook, state))

    def _export_festival(self, festival: Festival, key: str | None, path: Path | None, suffix: str) -> None:
        if suffix == SUFFIX:
            raise _invalid(gettext("A .jarnac file holds one tournament: name it, in place of the festival."))
        if key == ACCOUNTS:
            if not (path and suffix == ".xlsx"):
                raise _accounts_refusal()
            self._write(path, partial(accounts_workbook, festival))
        elif not (path and suffix == ".xlsx"):
            self._write_csv(_festival_table(festival, _required(key)), path)
        elif key:
            self._write(
                path, lambda: workbook([_festival_table(festival, key, is_for_people=True)], festival.name)
            )
        else:
            self._write(path, partial(festival_workbook, festival))

    def _write(self, path: Path, make_workbook: Callable[[], bytes]) -> None:
        with self.showing_progress(), temporary_files_beside(path):
            content = make_workbook()
        path.write_bytes(content)

    def _write_csv(self, table: ExportTable, path: Path | None) -> None:
        if path:
            path.write_bytes(csv_for_scripts(table).encode())
        else:
            self.stdout.write(csv_for_scripts(table), ending="")


def _table(state: State, key: str, *, is_for_people: bool = False) -> ExportTable:
    if key == FEDERATION:
        return federation_table(state)
    return table_for_people(state, key) if is_for_people else TABLES[key](state)


def _festival_table(festival: Festival, key: str, *, is_for_people: bool = False) -> ExportTable:
    with snapshot():
        events = named_events(festival.tournaments.all())
        return across_events(events, partial(_table, key=key, is_for_people=is_for_people))


def _required(key: str | None) -> str:
    if not key:
        raise _invalid(gettext("Name a table to print, or a workbook to write: --output FILE.xlsx"))
    return key


def _accounts_refusal() -> Refusal:
    return _invalid(
        gettext("The accounts are a festival’s workbook: --festival F accounts --output FILE.xlsx")
    )


def _invalid(message: str) -> Refusal:
    return Refusal(RefusalCode.INVALID, message)
