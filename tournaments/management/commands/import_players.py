from dataclasses import replace
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.management.arguments import (
    add_date_order,
    add_event_argument,
    add_import_arguments,
    find_festival,
    find_tournament,
    read_layout,
)
from tournaments.management.writing import WritingCommand
from tournaments.models import Festival, Tournament
from tournaments.transfer.imports import player_imports
from tournaments.transfer.imports.entry_lines import EntryPlan
from tournaments.transfer.imports.entry_people import known_names
from tournaments.transfer.imports.entry_plans import plan
from tournaments.transfer.imports.entry_reports import not_reported, report
from tournaments.transfer.imports.event_rows import Directions, find_own_list, read_own_rows
from tournaments.transfer.imports.festival_files import import_festival_list
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.one_event import require_one_event


class Command(WritingCommand):
    help = _("Import an entry list.")

    def add_arguments(self, parser: CommandParser) -> None:
        add_import_arguments(parser, needs_slug=False)
        add_event_argument(parser)
        add_date_order(parser)
        parser.add_argument(
            "--festival", help=gettext("in place of a tournament: send each row to the one that it names")
        )
        parser.add_argument(
            "--split", metavar="SLUG,SLUG", help=gettext("split by rating into these, the strongest first")
        )
        parser.add_argument(
            "--cut",
            type=int,
            action="append",
            help=gettext("the lowest rating of a division, for each but the last"),
        )
        parser.add_argument(
            "--unrated", metavar="SLUG", default="", help=gettext("the division of those with no rating")
        )

    def run(self, **options: Any) -> None:
        if bool(options["slug"]) == bool(options["festival"]):
            raise Refusal(
                RefusalCode.INVALID, gettext("Name either a tournament, or a festival with --festival.")
            )
        if (options["split"] and options["slug"]) or (
            (options["cut"] or options["unrated"]) and not options["split"]
        ):
            raise Refusal(
                RefusalCode.INVALID, gettext("--cut and --unrated need --split, which needs --festival.")
            )
        if options["festival"] and options["event"]:
            raise Refusal(RefusalCode.INVALID, gettext("--event needs a tournament, in place of --festival."))
        if options["festival"]:
            self._into_festival(find_festival(options["festival"]), options)
        else:
            self._into_tournament(find_tournament(options["slug"]), options)
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))

    def _into_festival(self, festival: Festival, options: dict[str, Any]) -> None:
        divisions = options["split"].split(",") if options["split"] else []
        told = Directions(divisions, options["cut"] or (), unrated=options["unrated"])
        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find_entry_list)
            layout.date_order = options["dates"]
            whole, notes = import_festival_list(
                self.actor, festival, layout, told, dry_run=options["dry_run"]
            )
        for note in notes:
            self.tell(note)
        for tournament, planned in whole.plans.items():
            self._report(planned, options, f"{tournament} · ")

    def _into_tournament(self, tournament: Tournament, options: dict[str, Any]) -> None:
        def find(data: bytes, sheet: str) -> Layout:
            return require_one_event(
                find_own_list(tournament, data, sheet), options["event"], tournament.name
            )

        with self.showing_progress(), refusing_bad_file():
            layout = read_layout(options["file"], options["sheet"], find)
            layout.date_order = options["dates"]
            rows = read_own_rows(layout, tournament, known_names(self.actor, tournament.festival))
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
        self._report(planned, options)

    def _report(self, planned: EntryPlan, options: dict[str, Any], lead: str = "") -> None:
        for sentence in (*report(planned, every_row=options["dry_run"]), planned.summary):
            self.tell(f"{lead}{sentence}")
        self.actor = replace(self.actor, remarks=not_reported(self.actor.remarks or (), planned))
