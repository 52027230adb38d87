from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.management.arguments import find_season
from seasons.services.ratings import import_starting_ratings
from tournaments.management.arguments import add_import_arguments, read_layout
from tournaments.management.writing import WritingCommand
from tournaments.models.lock import write_lock
from tournaments.services.imports.file_problems import refusing_bad_file
from tournaments.spreadsheets.entry_lists import find_entry_list, read_entry_list


class Command(WritingCommand):
    help = _("Import the ratings from which a season starts.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)

    def run(self, **options: Any) -> None:
        season = find_season(options["slug"])
        with refusing_bad_file():
            rows = read_entry_list(read_layout(options["file"], options["sheet"], find_entry_list))
        with write_lock():
            count, remarks = import_starting_ratings(self.actor, season, rows)
            transaction.set_rollback(options["dry_run"])
        for remark in (*remarks, gettext("Starting ratings: %(count)s.") % {"count": count}):
            self.tell(remark)
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
