"""A festival's own name, and where its times, fees and staff are set."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.day import Day
from tests.pages.desk import words
from tournaments.models import Festival, Tournament
from tournaments.services.setup import tournaments
from tournaments.wording.festival_names import suggested_name

pytestmark = pytest.mark.django_db
ADDING = "/desk/new/?festival=open"


@pytest.mark.parametrize(
    ("first", "suggested"),
    [
        ("Open de Cognac A", "Festival de Cognac"),
        ("Tournoi d’hiver 2027 – Division 1", "Festival d’hiver 2027"),
        ("Festival des mots, série B", "Festival des mots"),
        ("Soirée du 8 janvier", "The club’s evenings"),
        ("Open A", "Festival of Jarnac"),
    ],
)
def test_the_suggested_name_comes_from_the_first_tournaments(first, suggested):
    assert suggested_name(Tournament(name=first)) == suggested


def test_the_second_tournament_names_the_festival_and_nothing_renames_it(desk):
    day = Day(name="Open de Cognac A")
    desk.click(desk.client.get(ADDING), "Create the tournament", name="Paires")
    assert Festival.objects.get().name == "Festival de Cognac"
    assert "festival_name" not in desk.client.get(ADDING).text + desk.client.get("/desk/new/").text
    Day.of(Tournament.objects.get(slug="paires")).do(tournaments.delete_tournament)
    day.change(name="Open A")
    assert "<h1>Festival de Cognac</h1>" in desk.client.get("/f/open/").text


@pytest.mark.parametrize(("days_ahead", "proposed"), [(40, 40), (-7, 0)])
def test_each_added_tournament_is_proposed_the_festivals_day_unless_it_is_past(desk, days_ahead, proposed):
    today = timezone.localdate()
    Day(date=today + timedelta(days_ahead))
    for name in ("Open B", "Paires"):
        desk.click(desk.client.get(ADDING), "Create the tournament", name=name)
        assert Tournament.objects.get(name=name).date == today + timedelta(proposed)


def test_where_nobody_can_be_asked_the_festival_keeps_the_name_that_it_showed():
    day = Day(name="Draft")
    day.change(name="Open de Cognac")
    Day(slug="pairs", festival=day.fresh.festival)
    day.change(name="Open A")
    assert Festival.objects.get().name == "Open de Cognac"


def test_both_settings_pages_hold_the_start_times_and_lead_to_the_fees_and_the_staff(desk):
    day = Day(4, planned_rounds=1, date=timezone.localdate())
    Day(slug="pairs", festival=day.fresh.festival, date=day.fresh.date)
    Tournament.objects.update(fee=12)
    assert "Pairs €12" in words(desk.client.get("/desk/f/open/settings/").text)
    for path in ("/desk/t/open/settings/", "/desk/f/open/settings/"):
        page = desk.client.get(path).text
        assert "Start times" in words(page)
        for target in ("t/open/settings/start-times/", "t/open/players/entries/", "f/open/staff/"):
            assert f'"/desk/{target}"' in page
    saved = desk.client.post(
        "/desk/t/open/settings/start-times/", {"start-1": "2027-03-06T14:30", "next": path}
    )
    assert (saved.url, day.fresh.start_times.count()) == (path, 1)
