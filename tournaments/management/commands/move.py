from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_lazy as _

from tournaments.management.arguments import find_tournament
from tournaments.management.writing import WritingCommand
from tournaments.services.entrants.moving import move_entrant


class Command(WritingCommand):
    help = _("Move an entrant to another tournament of the festival, and print their new number.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("number", type=int)
        parser.add_argument("--to", required=True, metavar="SLUG")

    def run(self, **options: Any) -> None:
        source, target = find_tournament(options["slug"]), find_tournament(options["to"])
        self.stdout.write(str(move_entrant(self.actor, source, options["number"], target).number))
