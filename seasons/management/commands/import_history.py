from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.management.arguments import find_or_create_season, season_named
from seasons.services.history import HistoryAnswers, events_in_reach, import_history
from tournaments.management.arguments import add_date_order, add_import_arguments, add_repeated, read_layout
from tournaments.management.writing import WritingCommand
from tournaments.models.lock import write_lock
from tournaments.models.trials import trial
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log


class Command(WritingCommand):
    help = _("Add a club’s dated log of games to a season.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)
        add_date_order(parser)
        add_repeated(parser)

    def run(self, **options: Any) -> None:
        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find_game_log)
            evenings = read_game_log(layout, options["dates"])
        answers, is_a_trial = HistoryAnswers(Doubts(for_all=[options["repeated"]])), options["dry_run"]
        held = events_in_reach(season, evenings) if (season := season_named(options["slug"])) else []
        with self.showing_progress(), trial(*held) if is_a_trial else write_lock():
            report = import_history(
                self.actor, find_or_create_season(self.actor, options["slug"]), evenings, answers
            )
        for sentence in filter(None, (skipped_rows(layout), *report.warnings, report.summary)):
            self.tell(sentence)
        if is_a_trial:
            self.tell(gettext("This was a trial: nothing was changed."))
