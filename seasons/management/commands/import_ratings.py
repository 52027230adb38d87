from contextlib import nullcontext
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.management.arguments import find_season
from seasons.services.starting_ratings import import_list
from tournaments.management.arguments import add_import_arguments, read_layout
from tournaments.management.writing import WritingCommand
from tournaments.models.trials import trial
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets.rating_lists import find_rating_list, read_rating_list


class Command(WritingCommand):
    help = _("Import the ratings from which a season starts.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)

    def run(self, **options: Any) -> None:
        season = find_season(options["slug"])
        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find_rating_list)
            rows = read_rating_list(layout)
        with self.showing_progress(), trial() if options["dry_run"] else nullcontext():
            plan = import_list(self.actor, season, rows)
        for sentence in filter(None, (skipped_rows(layout), plan.summary)):
            self.tell(sentence)
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
