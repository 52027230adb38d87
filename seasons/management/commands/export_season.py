from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.exports import SEASON_TABLES, starting_ratings
from seasons.management.arguments import find_season
from seasons.selectors.book import SeasonBook
from seasons.workbook import season_workbook, table_for_people
from tournaments.management.base import ProductCommand
from tournaments.management.workbook_files import temporary_files_beside
from tournaments.transfer.spreadsheets.writing import csv_for_scripts
from tournaments.transfer.spreadsheets.xlsx import workbook
from tournaments.wording import labels

STARTING_RATINGS = "starting-ratings"


class Command(ProductCommand):
    help = _("Print a season’s table as CSV, or write its workbook.")
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("table", nargs="?", choices=[*SEASON_TABLES, STARTING_RATINGS])
        parser.add_argument("--output", type=Path, metavar="FILE.xlsx", help=gettext("the file to write"))

    def run(self, **options: Any) -> None:
        book, path = SeasonBook(find_season(options["slug"])), options["output"]
        if options["table"] == STARTING_RATINGS:
            table, awaited = starting_ratings(book.season), []
        else:
            table = SEASON_TABLES[options["table"] or "standings"](book)
            awaited = [event.name for event in book.events if not event.counts]
        if awaited:
            self.tell(
                gettext("Not counted until their results are all in: %(events)s.")
                % {"events": labels.listed(awaited)}
            )
        if not path:
            self.stdout.write(csv_for_scripts(table), ending="")
            return
        if path.suffix.lower() != ".xlsx":
            path.write_bytes(csv_for_scripts(table).encode())
        else:
            if options["table"] in SEASON_TABLES:
                table = table_for_people(book, options["table"])
            with self.showing_progress(), temporary_files_beside(path):
                content = workbook([table], book.season.name) if options["table"] else season_workbook(book)
            path.write_bytes(content)
        self.tell(_("Written: %(file)s") % {"file": path})
