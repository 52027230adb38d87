"""What a festival prints and sends as one: badges, table numbers, e-mails and the press text."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from tests.built_once import built_once
from tests.day import Day
from tests.festival.divisions import DAY
from tests.pages.desk import words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.selectors.hall.paper import name_badges, table_numbers
from tournaments.services.entrants import attendance, entering
from tournaments.services.setup import staff
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def events():
    """Odile plays in both events, Paul shares her address, and Yves has withdrawn."""
    single = Day(0, planned_rounds=1)
    odile = NewPlayer("Odile Marchais", "Cognac", email="famille@example.org")
    single.do(entering.enter_entrant, NewEntrant((odile,)))
    single.enter("Zoé Aubry", email="zoe@example.org")
    single.do(attendance.set_withdrawn, single.enter("Yves Parti", email="yves@example.org"))
    pairs = Day(0, slug="pairs", festival=single.fresh.festival, planned_rounds=1)
    partner = NewPlayer("Paul Vidal", email="Famille@example.org")
    pairs.do(entering.enter_entrant, NewEntrant((odile, partner), "Les As"))
    pairs.do(entering.enter_entrant, NewEntrant((NewPlayer("Luc Morel"), NewPlayer("Eva Perrin"))))
    return single, pairs


@pytest.fixture
def call(events, organiser):
    token = staff.create_token(Actor(User.objects.get()), events[0].fresh.festival, "Script")

    def send(path, method="get", body=None):
        options = {"headers": {"Authorization": f"Bearer {token}"}, "content_type": "application/json"}
        return getattr(organiser, method)(f"/api/v1/festivals/open/{path}/", body, **options)

    return send


def test_each_person_has_one_badge_with_their_events(events, organiser):
    badges = name_badges([day.state for day in events])
    assert [one.player.surname for one in badges] == ["Aubry", "Marchais", "Morel", "Perrin", "Vidal"]
    assert badges[1].events == [("Open", ""), ("Pairs", "Les As")]
    page = words(organiser.get("/desk/f/open/hall/badges/").text)
    assert "Odile Marchais Cognac Open · Pairs (Les As)" in page


def test_each_table_has_one_number(events):
    events[0].enter("Anne Tard")
    assert table_numbers([day.state for day in events]) == [(1, ["Open"]), (2, ["Open"]), (101, ["Pairs"])]


def test_each_address_is_listed_once_without_those_who_withdrew(events, organiser, call):
    listed = call("emails").json()
    assert [one.casefold() for one in listed["entered"]] == ["famille@example.org", "zoe@example.org"]
    assert listed["unreachable"] == ["Luc Morel", "Eva Perrin"]
    assert ", ".join(listed["entered"]) in organiser.get("/desk/f/open/hall/emails/").text


def test_the_press_text_counts_each_person_once_and_gives_each_podium(events, organiser, call):
    for day in events:
        day.play()
    text = call("press").json()["text"]
    assert "5 players played 2 games of Jarnac in 2 events." in text
    assert ("1. Odile Marchais (Cognac)" in text, "1. Les As" in text) == (True, True)
    assert organiser.get("/desk/f/open/hall/").context["press"] == text


def test_a_script_makes_a_volunteers_code_and_removes_them(call, client):
    assert call("volunteers", "post", {"role": "organiser"}).status_code == 400
    address = call("volunteers", "post", {"role": "referee"}).json()["address"]
    type(client)().post(f"/join/{address.split('/join/')[1]}", {"name": "Odile"})
    (volunteer,) = call("volunteers").json()["results"]
    assert (volunteer["name"], volunteer["role"]) == ("Odile", "referee")
    assert call(f"volunteers/{volunteer['id']}", "delete").status_code == 204
    assert call("volunteers").json()["results"] == []


@pytest.mark.parametrize(("days_later", "numbers"), [(0, [1, 2]), (1, [1])])
def test_events_that_are_paired_around_each_other_have_a_card_for_every_table(events, days_later, numbers):
    events[0].change(date=DAY)
    events[1].change(date=DAY + timedelta(days_later), first_table=1)
    assert table_numbers([day.state for day in events]) == [(one, ["Open", "Pairs"]) for one in numbers]
