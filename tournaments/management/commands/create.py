from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.base import ProductCommand
from tournaments.models import Festival, Tournament
from tournaments.services.setup.tournament_settings import read_caps
from tournaments.services.setup.tournaments import create_festival, create_tournament
from tournaments.services.writing import COMMAND
from tournaments.text import tidy

SETTINGS = ("rules", "format", "planned_rounds", "finalists", "bye_spread", "forfeit_spread")


class Command(ProductCommand):
    help = _("Create a tournament.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help=gettext("the short name in its address"))
        parser.add_argument("--name")
        parser.add_argument("--festival", help=gettext("a festival’s short name; it is created if new"))
        parser.add_argument("--rules", help=gettext("such as standard, or festival+bonus-100"))
        parser.add_argument("--format", choices=Tournament.Format.values)
        parser.add_argument("--rounds", type=int, dest="planned_rounds", metavar="N")
        parser.add_argument("--finalists", type=int, metavar="N")
        parser.add_argument("--spread-cap", default="", metavar="N[,N…]")
        parser.add_argument("--bye-spread", type=int, metavar="N")
        parser.add_argument("--forfeit-spread", type=int, metavar="N")

    def run(self, **options: Any) -> None:
        settings = {name: options[name] for name in SETTINGS if options[name] is not None}
        settings |= {
            "name": options["name"] or options["slug"],
            "spread_caps": read_caps(options["spread_cap"]),
        }
        with transaction.atomic():
            festival = _festival(tidy(options["festival"])) if options["festival"] else None
            tournament = create_tournament(COMMAND, slug=options["slug"], festival=festival, **settings)
        self.tell(_("Created: %(name)s, at /t/%(slug)s/") % {"name": tournament, "slug": tournament.slug})


def _festival(named: str) -> Festival:
    known = Festival.objects.filter(slug=named).first() or Festival.objects.filter(name=named).first()
    return known or create_festival(COMMAND, named)
