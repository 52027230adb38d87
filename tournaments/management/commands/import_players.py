from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.arguments import add_import_arguments, find_tournament, read_layout
from tournaments.management.base import ProductCommand
from tournaments.services.imports import player_imports
from tournaments.services.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.services.writing import COMMAND
from tournaments.spreadsheets.entry_lists import find_entry_list, read_entry_list


class Command(ProductCommand):
    help = _("Import an entry list.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)

    def run(self, **options: Any) -> None:
        tournament = find_tournament(options["slug"])
        with refusing_bad_file():
            rows = read_entry_list(layout := read_layout(options["file"], options["sheet"], find_entry_list))
        if skipped := skipped_rows(layout):
            self.tell(skipped)
        if options["dry_run"]:
            lines = player_imports.plan(tournament, rows)
        else:
            lines = player_imports.import_players(COMMAND, tournament, rows)
        for line in lines:
            if line.is_doubtful or options["dry_run"]:
                self.tell(f"{line.entrant.name} — {line.remark}")
        self.tell(player_imports.summary(lines))
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
