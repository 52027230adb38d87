from datetime import date
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.management.arguments import join_or_start, organisation_of
from tournaments.management.writing import WritingCommand
from tournaments.models import Festival, Organisation, Tournament
from tournaments.models.lock import write_lock
from tournaments.pairing import MatchFormat
from tournaments.services.setup.tournament_settings import read_caps
from tournaments.services.setup.tournaments import create_festival, create_tournament
from tournaments.text import tidy

SETTINGS = (
    "rules",
    "format",
    "planned_rounds",
    "finalists",
    "finals_match",
    "gibson",
    "bye_spread",
    "forfeit_spread",
    "bye_worth",
    "date",
)


class Command(WritingCommand):
    help = _("Create a tournament.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help=gettext("the short name in its address"))
        parser.add_argument("--name")
        parser.add_argument("--date", type=date.fromisoformat, metavar="YYYY-MM-DD")
        parser.add_argument("--festival", help=gettext("a festival’s short name; it is created if new"))
        parser.add_argument("--rules", help=gettext("such as standard, or festival+bonus-100"))
        parser.add_argument("--format", choices=Tournament.Format.values)
        parser.add_argument("--rounds", type=int, dest="planned_rounds", metavar="N")
        parser.add_argument("--finalists", type=int, metavar="N", help=gettext("any number from 2 to 16"))
        parser.add_argument("--finals-match", choices=[one.value for one in MatchFormat])
        parser.add_argument(
            "--gibson",
            action="store_true",
            help=gettext("pair someone who cannot be caught with a player who is out of the running"),
        )
        parser.add_argument("--spread-cap", default="", metavar="N[,N…]")
        parser.add_argument("--bye-spread", type=int, metavar="N")
        parser.add_argument("--forfeit-spread", type=int, metavar="N")
        parser.add_argument("--bye-worth", choices=Tournament.ByeWorth.values)
        parser.add_argument(
            "--win-rate", type=int, metavar="N", help=gettext("in free play, rank by win rate from N games")
        )
        parser.add_argument("--season", help=gettext("a season’s short name; it is created if new"))

    def run(self, **options: Any) -> None:
        with write_lock():
            tournament = self._create(options, organisation_of(options["season"]))
            if options["season"]:
                join_or_start(self.actor, options["season"], tournament)
        self.tell(_("Created: %(name)s, at /t/%(slug)s/") % {"name": tournament, "slug": tournament.slug})

    def _create(self, options: dict[str, Any], organisation: Organisation | None) -> Tournament:
        settings = {name: options[name] for name in SETTINGS if options[name] is not None}
        settings |= {
            "name": options["name"] or options["slug"],
            "spread_caps": read_caps(options["spread_cap"]),
        }
        if options["win_rate"] is not None:
            settings |= {"ranks_by_win_rate": True, "minimum_games": options["win_rate"]}
        festival = self._festival(tidy(options["festival"]), organisation) if options["festival"] else None
        return create_tournament(
            self.actor, slug=options["slug"], festival=festival, organisation=organisation, **settings
        )

    def _festival(self, named: str, organisation: Organisation | None) -> Festival:
        known = Festival.objects.filter(slug=named).first() or Festival.objects.filter(name=named).first()
        return known or create_festival(self.actor, named, organisation=organisation)
