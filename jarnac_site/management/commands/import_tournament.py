from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.management.arguments import join_or_start, organisation_of
from tournaments.errors import Refusal
from tournaments.management.writing import WritingCommand
from tournaments.models.lock import write_lock
from tournaments.transfer.imports.tournament_files import (
    AddedTournament,
    TournamentFile,
    WouldLose,
    add_tournament,
    read_tournament_file,
)
from tournaments.transfer.tournament_file.tables import MOST_BYTES


class Command(WritingCommand):
    help = _("Add a tournament from its .jarnac file, or update it.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help=gettext("update it even if changes made here are lost")
        )
        parser.add_argument(
            "--dry-run", action="store_true", help=gettext("say what would happen, and change nothing")
        )
        parser.add_argument("--season", help=gettext("a season’s short name; it is created if new"))

    def run(self, **options: Any) -> None:
        with self.showing_progress(), options["file"].open("rb") as opened:
            added = self._add_to_its_season(read_tournament_file(opened.read(MOST_BYTES + 1)), options)
        for line in (added.summary, *added.warnings):
            self.tell(line)
        if added.losses:
            self.tell("\n".join([gettext("Here, and not in the file:"), *added.losses]))
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
        self.stdout.write(added.tournament.slug)

    def _add_to_its_season(self, file: TournamentFile, options: Mapping[str, Any]) -> AddedTournament:
        if options["dry_run"] or not options["season"]:
            return self._add(file, options)
        with write_lock():
            added = self._add(file, options)
            join_or_start(self.actor, options["season"], added.tournament)
        return added

    def _add(self, file: TournamentFile, options: Mapping[str, Any]) -> AddedTournament:
        organisation = organisation_of(options["season"])
        overwrite, dry_run = options["overwrite"] or options["accept_consequences"], options["dry_run"]
        try:
            added = add_tournament(
                self.actor, file, organisation=organisation, overwrite=overwrite, dry_run=dry_run
            )
            if added.losses and not overwrite:
                raise WouldLose(added)
        except WouldLose as refusal:
            way_out = gettext("To replace the tournament all the same, add --overwrite.")
            raise Refusal(refusal.code, f"{refusal.message}\n{way_out}") from None
        return added
