from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal
from tournaments.management.writing import WritingCommand
from tournaments.models import Organisation
from tournaments.services.imports.tournament_files import (
    AddedTournament,
    TournamentFile,
    WouldLose,
    add_tournament,
    read_tournament_file,
)
from tournaments.tournament_file.tables import MOST_BYTES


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

    def run(self, **options: Any) -> None:
        with self.showing_progress(), options["file"].open("rb") as opened:
            added = self.add(read_tournament_file(opened.read(MOST_BYTES + 1)), options)
        for line in (added.summary, *added.warnings):
            self.tell(line)
        if added.losses:
            self.tell("\n".join([gettext("Here, and not in the file:"), *added.losses]))
        if options["dry_run"]:
            self.tell(gettext("This was a trial: nothing was changed."))
        self.stdout.write(added.tournament.slug)

    def add(
        self, file: TournamentFile, options: Mapping[str, Any], organisation: Organisation | None = None
    ) -> AddedTournament:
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
