"""A licence that is someone else's, by each way that could give it to a player."""

import io

import pytest
from django.core.management import call_command
from django.utils import translation

from seasons.services import events
from seasons.services.rating_plans import plan_ratings
from tests.day import Day, command
from tests.pages.desk import asked, words
from tests.people.every_way import Site, stored_people
from tests.tournament_file.laptops import add, another_laptop, person, saved
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.entrants import applications
from tournaments.services.setup import entry_settings
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
HERS = "2210001"
WHOSE = f"is given licence {HERS}, which is that of Odile Marchais."
LEFT_OUT = "Not applied, since it is the licence of Odile Marchais"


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


@pytest.mark.parametrize("name", ["Marie Martin", "Luc Neuf"])
def test_a_tournaments_file_says_whose_it_is_and_gives_it_to_nobody(name):
    with another_laptop():
        (away := Day(slug="away")).enter("Odile Marchais", club="Jarnac")
        away.enter(name, club="Royan", licence=HERS)
        data = saved(away, with_contacts=True)
    last_year()
    (warning,) = add(data, dry_run=True).warnings
    assert warning.startswith(f"{name} · {LEFT_OUT}")
    add(data)
    assert add(data).is_unchanged
    assert holders() == {"Odile Marchais"}


@pytest.mark.parametrize("way", ["by_a_list", "by_ratings", "by_the_api", "by_a_tournaments_file"])
@pytest.mark.parametrize(
    "name", ["Marie Martin", "Luc Neuf", "Pierre Marchais", "Odilon Marchais", "Odila Marchais"]
)
def test_a_way_that_cannot_ask_leaves_it_out_however_often_it_is_sent(desk, tmp_path, way, name):
    site = Site(desk, tmp_path)
    (day := site.event()).enter("Odile Marchais", club="Jarnac", licence=HERS)
    day.enter("Marie Martin", club="Jarnac")
    send = getattr(site, way)([NewPlayer(name, "Jarnac", rating=1500, licence=HERS, birth_year=1950)])
    send()
    once = stored_people()
    assert (holders(), Person.objects.filter(name=name).count()) == ({"Odile Marchais"}, 1)
    if way != "by_the_api":
        send()
        assert stored_people() == once


@pytest.mark.parametrize("name", ["Marie Martin", "Luc Neuf"])
def test_the_preview_of_a_first_list_says_so_and_nothing_is_asked(desk, name):
    Day(festival=last_year().fresh.festival)
    page = desk.post("preview_players", text=f"Nom;Club;Licence\n{name};Royan;{HERS}")
    assert LEFT_OUT in words(page.text)
    assert not asked(desk.click(page, "Import"))
    assert (holders(), Person.objects.filter(name=name).count()) == ({"Odile Marchais"}, 1)


def test_a_sign_up_may_be_accepted_without_it(desk):
    day = Day(festival=last_year().fresh.festival)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(day.fresh, NewEntrant((NewPlayer("Pierre Marchais", licence=HERS),)), "secret")
    page = desk.post("accept_applicants", ticked=day.tournament.applications.get().pk)
    assert f"Pierre Marchais {WHOSE}" in asked(page)
    desk.agree(desk.click(page, "without the licence"))
    assert (holders(), [one.name for one in day.state.active]) == ({"Odile Marchais"}, ["Pierre Marchais"])


@pytest.mark.parametrize(
    ("options", "holder"), [((), "Odile Marchais"), (("--accept-consequences",), "Luc Neuf")]
)
def test_a_list_frees_it_only_if_the_holder_does_get_another(tmp_path, options, holder):
    day = Day(festival=last_year().fresh.festival)
    day.enter("Odile Marchais", club="Jarnac")
    day.enter("Luc Neuf", club="Pau")
    (path := tmp_path / "list.csv").write_text(
        f"Nom;Club;Licence\nLuc Neuf;Pau;{HERS}\nOdile Marchais;Jarnac;2210010"
    )
    command("import_players", "open", path, *options)
    assert holders() == {holder}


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
    plan = plan_ratings(COMMAND, season, [row], {})
    assert plan.remarks == [f"Marie Martin · {LEFT_OUT}: Licence · – → {HERS}"]
    assert not plan.lines[0].other_changes


@pytest.mark.parametrize("second", ["Marie Martin", "Luc Neuf"])
def test_a_list_that_gives_it_to_an_entrant_gives_it_to_nobody_else(tmp_path, second):
    day = Day()
    day.enter("Odile Marchais")
    day.enter("Marie Martin")
    (path := tmp_path / "list.csv").write_text(f"Nom;Licence\nOdile Marchais;{HERS}\n{second};{HERS}")
    said = io.StringIO()
    with translation.override("en"):
        call_command("import_players", "open", path, stdout=said, stderr=said)
    assert (holders(), LEFT_OUT in said.getvalue()) == ({"Odile Marchais"}, True)


@pytest.mark.parametrize("way", ["by_a_list", "by_ratings"])
def test_only_the_first_of_two_new_people_gets_it(desk, tmp_path, way):
    rows = [
        NewPlayer(name, rating=1500, licence=HERS, birth_year=1950) for name in ("Odile Marchais", "Luc Neuf")
    ]
    send = getattr(Site(desk, tmp_path), way)(rows)
    for _twice in range(2):
        send()
        assert (holders(), Person.objects.count()) == ({"Odile Marchais"}, 2)


def test_a_tournaments_file_that_gives_it_to_two_new_people_says_so():
    with another_laptop():
        (away := Day(slug="away")).enter("Odile Marchais")
        away.enter("Luc Neuf")
        Person.objects.update(licence=HERS)
        data = saved(away, with_contacts=True)
    (warning,) = add(data).warnings
    assert warning.startswith(f"Luc Neuf · {LEFT_OUT}")
    assert (holders(), add(data).is_unchanged) == ({"Odile Marchais"}, True)


def test_a_new_surname_with_her_licence_and_birth_year_has_her_ready_as_the_answer(desk):
    (before := Day(slug="before")).enter("Odile Marchais", licence=HERS, birth_year=1950)
    Day(festival=before.fresh.festival)
    desk.click(desk.post("preview_players", text=f"Nom;Licence;Né en\nOdile Lenoir;{HERS};1950"), "Import")
    assert Person.objects.get(merged_into=None).memberships.count() == 2
