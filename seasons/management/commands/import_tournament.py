from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from seasons.management.arguments import join_or_start, organisation_of
from tournaments.management.commands import import_tournament
from tournaments.models import Organisation
from tournaments.models.lock import write_lock
from tournaments.services.imports.tournament_files import AddedTournament, TournamentFile


class Command(import_tournament.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--season", help=_("a season’s short name; it is created if new"))

    def add(
        self, file: TournamentFile, options: Mapping[str, Any], organisation: Organisation | None = None
    ) -> AddedTournament:
        if options["dry_run"] or not options["season"]:
            return super().add(file, options, organisation_of(options["season"]))
        with write_lock():
            added = super().add(file, options, organisation_of(options["season"]))
            join_or_start(self.actor, options["season"], added.tournament)
        return added
