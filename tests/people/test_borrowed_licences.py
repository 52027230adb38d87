"""A licence that is someone else's, by each way that could give it to a player."""

import pytest

from seasons.services import events
from seasons.services.rating_plans import plan_ratings
from tests.day import Day
from tests.pages.desk import asked
from tests.tournament_file.laptops import add, another_laptop, person, saved
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.entrants import applications
from tournaments.services.setup import entry_settings
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
HERS = "2210001"
WHOSE = f"is given licence {HERS}, which is that of Odile Marchais."


def last_year():
    day = Day(slug="last-year")
    day.enter("Odile Marchais", club="Jarnac", licence=HERS)
    day.enter("Marie Martin", club="Royan")
    day.enter("Michel Roy", club="Pau", licence="3300111")
    return day


def holders():
    return {one.name for one in Person.objects.filter(licence=HERS, merged_into=None)}


@pytest.mark.parametrize("where", ["entrant", "person"])
def test_typing_it_on_a_page_asks_once(desk, where):
    day = Day(festival=last_year().fresh.festival)
    day.enter("Marie Martin", club="Royan")
    pages = {"entrant": desk.address("entrant", 1), "person": f"/desk/f/last-year/people/{person(day, 1)}/"}
    page = desk.click(desk.client.get(pages[where]), "Save", licence=HERS)
    assert (asked(page), holders()) == ([f"Marie Martin {WHOSE}"], {"Odile Marchais"})
    desk.agree(page)
    assert holders() == {"Odile Marchais", "Marie Martin"}
    assert not asked(desk.click(desk.client.get(pages[where]), "Save", email="marie@example.org"))


@pytest.mark.parametrize(("name", "club"), [("Marie Martn", "Royan"), ("Michel Roy", "Pau")])
def test_a_doubt_about_someone_else_does_not_hide_whose_it_is(desk, name, club):
    day = Day(festival=last_year().fresh.festival)
    day.enter("Odile Marchais", club="Jarnac")
    day.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(day.fresh, NewEntrant((NewPlayer(name, club, licence=HERS),)), "secret")
    page = desk.post("accept_applicants", ticked=day.tournament.applications.get().pk)
    assert f"{name} {WHOSE}" in asked(page)


@pytest.mark.parametrize(
    ("name", "said", "others"),
    [
        ("Marie Martin", "Marie Martin · Not applied, since it is the licence of Odile Marchais", set()),
        ("Luc Neuf", f"Luc Neuf {WHOSE}", {"Luc Neuf"}),
    ],
)
def test_a_tournaments_file_says_whose_it_is_and_gives_it_to_nobody_known(name, said, others):
    with another_laptop():
        (away := Day(slug="away")).enter("Odile Marchais", club="Jarnac")
        away.enter(name, club="Royan", licence=HERS)
        data = saved(away, with_contacts=True)
    last_year()
    (warning,) = add(data, dry_run=True).warnings
    assert warning.startswith(said)
    add(data)
    assert add(data).is_unchanged
    assert holders() == {"Odile Marchais", *others}


def test_a_known_person_who_has_it_is_not_called_someone_new(desk):
    day = Day(festival=last_year().fresh.festival)
    day.enter("Odile Marchais", club="Jarnac")
    day.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(day.fresh, NewEntrant((NewPlayer("Marie Martn", "Royan", licence=HERS),)), "secret")
    page = desk.agree(desk.post("accept_applicants", ticked=day.tournament.applications.get().pk))
    assert "Marie Martn may already be in as “Odile Marchais”" in page.text


def test_the_preview_of_ratings_says_whose_it_is():
    season = events.start_season(COMMAND, last_year().fresh, "Year")
    row = NewEntrant((NewPlayer("Marie Martin", "Royan", rating=1500, licence=HERS),))
    assert plan_ratings(COMMAND, season, [row], {}).remarks == [f"Marie Martin {WHOSE}"]
