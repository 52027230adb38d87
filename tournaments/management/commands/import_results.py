from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.arguments import (
    add_event_argument,
    add_import_arguments,
    add_repeated,
    find_tournament,
    read_layout,
)
from tournaments.management.writing import WritingCommand
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_imports import import_results
from tournaments.transfer.imports.result_settings import KeptSettings, is_in_rounds
from tournaments.transfer.spreadsheets.one_event import require_one_event
from tournaments.transfer.spreadsheets.ranking_settings import ranking_settings
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results


class Command(WritingCommand):
    help = _("Import a table of results.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)
        add_event_argument(parser)
        parser.add_argument(
            "--add-players", action="store_true", help=gettext("enter the names that are new")
        )
        parser.add_argument(
            "--settings-of",
            choices=[kept.value for kept in KeptSettings],
            default="",
            help=gettext("whose settings to keep, where the workbook’s differ"),
        )
        add_repeated(parser)

    def run(self, **options: Any) -> None:
        tournament = find_tournament(options["slug"])
        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find_results)
            require_one_event(layout, options["event"], tournament.name)
            own_settings = ranking_settings(layout)
            rows = read_results(
                layout, in_rounds=is_in_rounds(tournament, own_settings, options["settings_of"])
            )
        if skipped := skipped_rows(layout):
            self.tell(skipped)
        with self.showing_progress():
            imported = import_results(
                self.actor,
                tournament,
                rows,
                add_players=options["add_players"],
                own_settings=own_settings,
                kept_settings=options["settings_of"],
                doubts=Doubts(for_all=[options["repeated"]]),
                dry_run=options["dry_run"],
            )
        for warning in imported.warnings:
            self.tell(warning)
        self.tell(imported.settings_in_force)
        self.tell(imported.summary)
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
