from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from seasons.management.arguments import join_or_start, organisation_of
from tournaments.management.commands import create
from tournaments.models import Tournament


class Command(create.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--season", help=_("a season’s short name; it is created if new"))

    def create(self, options: dict[str, Any], **details: Any) -> Tournament:
        tournament = super().create(options, organisation=organisation_of(options["season"]), **details)
        if options["season"]:
            join_or_start(self.actor, options["season"], tournament)
        return tournament
