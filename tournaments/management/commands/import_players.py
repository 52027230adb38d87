from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.arguments import add_import_arguments, find_tournament, read_layout
from tournaments.management.writing import WritingCommand
from tournaments.transfer.imports import player_imports
from tournaments.transfer.imports.entry_lines import RowFate
from tournaments.transfer.imports.entry_people import known_names
from tournaments.transfer.imports.entry_plans import plan
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.wording import labels


class Command(WritingCommand):
    help = _("Import an entry list.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser)

    def run(self, **options: Any) -> None:
        tournament = find_tournament(options["slug"])
        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find_entry_list)
            rows = read_entry_list(layout, known_names(self.actor, tournament))
        if skipped := skipped_rows(layout):
            self.tell(skipped)
        is_seen = options["accept_consequences"]
        if options["dry_run"]:
            player_imports.require_no_doubt(
                planned := plan(self.actor, tournament, rows, is_previewed=is_seen)
            )
            for question in planned.questions:
                self.tell(question.unanswered)
        else:
            with self.showing_progress():
                planned = player_imports.import_players(self.actor, tournament, rows, is_previewed=is_seen)
        for line in planned.lines:
            is_plain = line.fate in (RowFate.NEW, RowFate.SAME) and not (
                line.is_doubtful or line.unapplied or line.waited
            )
            if options["dry_run"] or not is_plain:
                self.tell(" — ".join([line.shown.name, line.remark, *line.changes]))
        if planned.missing:
            names = labels.listed([entrant.name for entrant in planned.missing])
            self.tell(gettext("Not in this file, and still entered: %(names)s.") % {"names": names})
        self.tell(planned.summary)
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
