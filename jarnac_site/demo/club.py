"""The rest of the year: a season of club nights, and a spring open that is taking sign-ups."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from jarnac_site.demo.players import ADULTS, enter, play_round
from seasons.services import events, seasons
from tournaments.identity.entries import NewEntrant
from tournaments.services.entrants import applications, fees
from tournaments.services.rounds import free_play
from tournaments.services.setup import entry_settings, tournaments
from tournaments.services.writing import Actor

NIGHTS = 4


def build(actor: Actor, random: Random) -> None:
    _play_a_season(actor, random)
    _take_sign_ups(actor)


def _play_a_season(actor: Actor, random: Random) -> None:
    home = tournaments.create_festival(actor, "Soirées du club", slug="demo-club")
    season = seasons.create_season(actor, home, name="Championnat du club", slug="demo")
    for number in range(1, NIGHTS + 1):
        night = tournaments.create_tournament(
            actor,
            slug=f"demo-soiree-{number}",
            festival=home,
            name=f"Soirée {number}",
            date=timezone.localdate() - timedelta(weeks=NIGHTS + 1 - number),
            format="free-play",
        )
        events.join(actor, season, night)
        enter(actor, night, random.sample(ADULTS[:8], 6))
        for _turn in range(2):
            play_round(actor, night, random)
        free_play.set_ended(actor, night)


def _take_sign_ups(actor: Actor) -> None:
    """Fill a tournament of eight places: six entrants, two sign-ups, and two people on the waiting list."""
    spring = tournaments.create_tournament(
        actor, slug="demo-printemps", name="Open de printemps", date=timezone.localdate() + timedelta(weeks=6)
    )
    entry_settings.change_entry_settings(actor, spring, capacity=8, fee=Decimal(12), sign_up="players")
    enter(actor, spring, ADULTS[:6])
    fees.set_paid(actor, spring, [1, 2, 4])
    for player in ADULTS[6:10]:
        applications.sign_up(spring, NewEntrant((player,)), secret="demo")
