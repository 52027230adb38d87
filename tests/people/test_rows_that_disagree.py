"""A festival's list whose rows give one person two e-mails, licences or spellings."""

import pytest
from django.urls import reverse

from tests.day import Day
from tests.pages.desk import words
from tournaments.models import Person

pytestmark = pytest.mark.django_db
HEADER = "Nom;Club;Email;Licence;Tournoi\n"
FIRST = "Odile Marchais;Pau;a@example.org;2210001;Open\n"


@pytest.fixture
def send(desk):
    festival = Day().fresh.festival
    Day(slug="blitz", festival=festival)

    def send(rows, **choices):
        page = desk.client.post(reverse("desk:preview_list", args=[festival.slug]), {"text": HEADER + rows})
        if choices:
            page = desk.click(page, "Read again", **choices)
        desk.click(page, "Import")
        return words(page.text)

    return send


def people():
    return [*Person.objects.filter(merged_into=None).order_by("pk").values_list("name", "email", "licence")]


@pytest.mark.parametrize(
    ("second", "change"),
    [
        ("Odile Marchais;Pau;b@example.org;2210001", "E-mail · a@example.org → b@example.org"),
        ("Odile Marchais;Pau;a@example.org;2210001", None),
        ("Odile Marchai;Pau;a@example.org;2210001", "Name · Odile Marchais → Odile Marchai"),
    ],
)
def test_the_preview_shows_it_and_the_same_file_again_changes_nothing(send, second, change):
    for _time in range(3):
        shown = send(f"{FIRST}{second};Blitz")
        assert f"since row 2 gives otherwise: {change}" in shown if change else "Not applied" not in shown
        assert "Corrected" not in shown
        assert people() == [("Odile Marchais", "a@example.org", "2210001")]


def test_the_row_that_agrees_with_the_site_prevails_until_both_are_corrected(send):
    other = FIRST.replace("Open", "Blitz")
    send(FIRST + other)
    assert "since row 3 gives otherwise" in send(FIRST.replace("a@", "b@") + other)
    assert people()[0][1] == "a@example.org"
    send((FIRST + other).replace("a@", "b@"))
    assert people()[0][1] == "b@example.org"


def test_a_row_that_is_left_out_has_no_say(send):
    other = FIRST.replace("Open", "Blitz")
    send(FIRST + other)
    send(FIRST + other.replace("a@", "b@"), **{"choice-open": "2 out"})
    assert people()[0][1] == "b@example.org"


def test_known_namesakes_keep_their_own_details(send):
    rows = FIRST + "Odile Marchais;Pau;b@example.org;7654321;Blitz"
    send(rows)
    assert "Not applied" not in send(rows)
    assert [email for _name, email, _licence in people()] == ["a@example.org", "b@example.org"]


@pytest.mark.parametrize("others", ["", FIRST.replace("Odile Marchais", "Paul Roux").replace("221", "555")])
def test_someone_new_is_not_the_namesake_who_is_in_another_event(send, others):
    send("Jean Martin;Pau;;;Open\n" + others)
    rows = "Jean Martin;Pau;;;Blitz\n" + others
    assert "Someone new" in send(rows, **{"choice-blitz": "2 new"})
    assert [one.memberships.count() for one in Person.objects.filter(name="Jean Martin")] == [1, 1]
    assert "Blitz · New entrants: 0. Already entered: 1." in send(rows)
