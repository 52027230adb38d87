"""What a suggested person brings is theirs alone, and a suggestion may be edited by hand."""

import pytest

from tests.day import Day
from tests.pages.desk import asked
from tournaments.models import Member

pytestmark = pytest.mark.django_db
CLUB = "Saint-Jean-d'Angély"
PICKED = {"name": f"Odile Roy ({CLUB})", "contact": "other@example.org"}


@pytest.fixture
def day():
    earlier = Day(slug="earlier")
    earlier.enter("Odile Roy", club=CLUB, category="Senior", rating=1700, email="odile@example.org")
    day = Day(festival=earlier.fresh.festival)
    day.enter("Luc Blanc", category="Senior")
    return day


def latest():
    member = Member.objects.latest("pk")
    return member.person.name, member.person.club, member.club, member.category, member.rating


@pytest.mark.parametrize(
    ("answer", "typed", "details"),
    [
        ("is someone else", {}, ("", "", "", None)),
        ("is someone else", {"club": "Pau", "rating": 1700}, ("Pau", "Pau", "", 1700)),
        ("Yes, go on", {}, (CLUB, CLUB, "Senior", 1700)),
    ],
)
def test_only_the_picked_person_gets_their_details(day, desk, answer, typed, details):
    desk.click(desk.post("enter_player", **PICKED, **typed), answer)
    assert latest() == ("Odile Roy", *details)


def test_a_substitute_who_is_someone_else_gets_none_of_them(day, desk):
    typed = PICKED | {"leaver": Member.objects.latest("pk").person_id, "from_round": 1}
    page = desk.post("substitute", 1, **{f"substitute-{name}": value for name, value in typed.items()})
    desk.click(page, "is someone else")
    assert latest() == ("Odile Roy", "", "", "Senior", None)


def test_a_namesake_does_not_get_the_rating_of_one_who_has_no_club(day, desk):
    Day(slug="other", festival=day.fresh.festival).enter(
        "Luc Roy", rating=1200, birth_year=1950, licence="1000"
    )
    Day(slug="third", festival=day.fresh.festival).enter(
        "Luc Roy", club="Pau", birth_year=1980, licence="7777"
    )
    if asked(page := desk.post("enter_player", name="Luc Roy", club="Pau")):
        desk.agree(page)
    assert latest() == ("Luc Roy", "Pau", "Pau", "", None)


@pytest.mark.parametrize(
    ("typed", "name", "club"),
    [
        (f"Michel Roy ({CLUB})", "Michel Roy", CLUB),
        (f"Michel Roy ({CLUB}) · 1950", "Michel Roy", CLUB),
        ("Michel Roy (père)", "Michel Roy (père)", ""),
    ],
)
def test_a_known_club_in_brackets_is_no_part_of_a_name(day, desk, typed, name, club):
    desk.press("enter_player", name=typed)
    assert latest() == (name, club, club, "", None)
