"""Build the demo: a club on the day of its festival, with invented names and simulated games."""

from random import Random

from django.contrib.auth.models import User

from jarnac_site.demo import club, festival
from jarnac_site.demo.players import SEED
from tournaments.services.writing import Actor


def build_demo() -> None:
    actor, random = Actor(User.objects.create_superuser("demo")), Random(SEED)
    festival.build(actor, random)
    club.build(actor, random)
