"""Wherever the desk chooses between namesakes of one club, it can tell which is which."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from tests.day import Day
from tests.pages.desk import words
from tournaments.identity.entries import NewPlayer
from tournaments.models import Person, Role, Staff
from tournaments.selectors.people.known import KnownPeople
from tournaments.services.people.questions import PersonQuestion

pytestmark = pytest.mark.django_db
FATHER, SON = "Jean Martin (Royan) · 1950", "Jean Martin (Royan) · 1980"


@pytest.fixture
def day():
    earlier = Day(slug="earlier")
    earlier.enter("Jean Martin", club="Royan", birth_year=1950, licence="1000", rating=1700)
    earlier.enter("Jean Martin", club="Royan", birth_year=1980, licence="7777", rating=1200)
    return Day(festival=earlier.fresh.festival)


def suggested(client):
    return client.get("/desk/t/open/players/known-names/", {"q": "mart"}).json()["names"]


def test_a_previews_question_tells_them_apart(day):
    known, typed = KnownPeople(Person.objects.all()), NewPlayer("Jean Martin", "Royan")
    question = PersonQuestion.about(typed, known.recognise(typed), known)
    assert [*question.options.values()] == [FATHER, f"{SON} · same name, same club", "Someone new"]


def test_the_desks_question_says_which_it_proposes(day, desk):
    page = words(desk.post("enter_player", name="Jean Martin", club="Royan").text)
    assert f"The entry will be that of {FATHER}" in page
    assert f"Go on, but it is {SON}" in page


def test_a_suggestion_keeps_its_meaning_once_the_other_is_entered(day, desk):
    assert suggested(desk.client) == [FATHER, SON]
    desk.post("enter_player", name=FATHER)
    assert suggested(desk.client) == [SON]


def test_a_merge_tells_them_apart(day, desk):
    day.enter("Jeannot Roy")
    page = desk.client.get(f"/desk/f/earlier/people/{Person.objects.latest('pk').pk}/").text
    assert FATHER in page
    assert SON in page


def test_a_scorekeeper_tells_them_apart_by_what_is_public(day, client):
    user = User.objects.create_user("keeper")
    Staff.objects.create(festival=day.fresh.festival, user=user, role=Role.SCOREKEEPER)
    client.force_login(user)
    assert suggested(client) == ["Jean Martin (Royan) · 1700", "Jean Martin (Royan) · 1200"]
    Day(slug="free", festival=day.fresh.festival, format="free-play")
    page = client.post(
        reverse("desk:add_game", args=["free"]), {"game-first": "Jean Martin"}, follow=True
    ).text
    assert "Jean Martin (Royan) · 1200" in page
    assert "· 1980" not in page


@pytest.mark.parametrize("name", ["Odile Marchais", "MARCHAIS odile"])
def test_a_known_name_typed_in_full_brings_what_a_picked_one_does(day, desk, name):
    Day(slug="before", festival=day.fresh.festival).enter("Odile Marchais", club="Cognac", rating=1700)
    desk.press("enter_player", name=name)
    assert [(one.club, one.rating) for one in day.state.entrants.values()] == [("Cognac", 1700)]
