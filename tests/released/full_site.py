"""A site with a row in every table, and all that a script can read back from it."""

import csv
import hashlib
import io

from django.contrib.auth.models import User
from django.utils import translation
from rest_framework.test import APIClient

from jarnac_site.demo import build_demo
from seasons.exports import SEASON_TABLES
from seasons.models import Season
from seasons.services import events, ratings, starting_ratings
from tests.day import Day, command, exported
from tests.tournament_file.laptops import full_day, saved
from tournaments import tasks
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import ApiToken, Person, PhotoImage, Role, SentForm, Tournament
from tournaments.services.hall import notices
from tournaments.services.people import directory, privacy
from tournaments.services.setup import staff, volunteers, word_lists
from tournaments.services.writing import Actor
from tournaments.stage.services import screens
from tournaments.transfer.exports.tables import TABLES

CALLS = ("applications", "entry-settings", "categories", "people", "live", "photos", "ceremony")


def fill():
    build_demo()
    actor, season = Actor(User.objects.get()), Season.objects.get()
    day = full_day(actor)
    festival = day.fresh.festival
    day.do(word_lists.upload_list, "list.txt", b"zorg", replaces=False)
    staff.invite(actor, festival, Role.REFEREE)
    staff.create_token(actor, festival, "Script")
    SentForm.objects.create(digest="0" * 64)

    blitz = Tournament.objects.get(slug="demo-eclair")
    screens.choose_subject(actor, blitz, 1, "stage", is_pinned=True)
    screens.show_ceremony_step(actor, blitz, 2)

    starting_ratings.import_list(actor, season, [NewEntrant((NewPlayer("Lucien Fabre", rating=1650),))])
    night = Day(slug="night", actor=actor, festival=season.festival, format="free-play")
    events.join(actor, season, night.fresh)
    for name in ("Lucien Fabre", "Gérrard Lacombe"):
        night.enter(name)
    ratings.take_ratings(actor, season, night.fresh)
    night.record(1, 2, 300, 200)
    person = dict(Person.objects.values_list("name", "pk"))
    directory.merge_people(actor, festival, person["Gérard Lacombe"], person["Gérrard Lacombe"])
    directory.set_unlisted(actor, festival, person["Bernard Aubry"], True)
    notices.announce(actor, night.fresh, "Merci à Albert Prévôt")
    privacy.anonymise(actor, festival, person["Monique Prévôt"])
    code = staff.invite(actor, festival, Role.SCOREKEEPER, is_for_a_volunteer=True)
    volunteers.join(staff.find_invitation(code), "Volunteer")
    tasks.run_waiting()


def print_the_file():
    print(saved(Day.of(Tournament.objects.get(slug="open")), with_contacts=True).decode(), end="")


@translation.override("en")
def readings():
    client = APIClient(HTTP_HOST="127.0.0.1", HTTP_ACCEPT_LANGUAGE="en")
    owner = User.objects.get(username="demo")
    read = {"photos": [hashlib.sha256(one.content).hexdigest() for one in PhotoImage.objects.order_by("pk")]}
    for slug, festival in Tournament.objects.values_list("slug", "festival"):
        client.force_authenticate(owner, ApiToken(user=owner, festival_id=festival))
        read |= {f"{slug} {table}": exported(slug, table) for table in TABLES if table != "settings"}
        for call in CALLS:
            answer = client.get(f"/api/v1/tournaments/{slug}/{call}/")
            assert answer.status_code == 200, (slug, call)
            read[f"{slug} {call}/"] = answer.json()
    for slug in Season.objects.values_list("slug", flat=True):
        for table in SEASON_TABLES:
            read[f"season {slug} {table}"] = list(
                csv.DictReader(io.StringIO(command("export_season", slug, table)))
            )
    return read
