"""Someone who is known only from a list of ratings is known like anyone else."""

from dataclasses import replace
from datetime import date

import pytest

from seasons.selectors.starting import list_in_force
from seasons.services import events, seasons, starting_ratings
from seasons.services.rating_plans import plan_ratings
from tests.built_once import built_once
from tests.day import Day, command
from tests.pages.desk import asked, words
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Member, Person
from tournaments.selectors.people.known import KnownPeople
from tournaments.services.people import directory, parting
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
CARLA = NewPlayer("Carla Caron", "Royan", rating=1700)


def load(club, *players):
    club.do(starting_ratings.import_list, [NewEntrant((one,)) for one in players])


def listed(club):
    return {one.person.name: one.rating for one in list_in_force(club.season).values()}


def entered(day):
    return {one.name: one.rating for one in day.state.active}


def evening(club, **settings):
    day = Day(festival=club.festival, **settings)
    club.do(events.join, day.fresh)
    return day


@pytest.fixture
@built_once
def club():
    load(club := Club(), CARLA)
    return club


def test_she_is_suggested_with_her_rating_even_outside_the_season(club, desk):
    day = Day(festival=club.festival)
    assert '<option value="Carla Caron (Royan)">' in desk.open("players").text
    desk.press("enter_player", name="Carla Caron (Royan)")
    assert (entered(day), Person.objects.count()) == ({"Carla Caron": 1700}, 1)


def test_free_play_suggests_her_and_asks_about_part_of_her_name(club, desk):
    day = evening(club, format="free-play")
    page = desk.client.get(desk.address("start"), follow=True)
    assert '<option value="Carla Caron (Royan)">' in page.text
    page = desk.post("add_game", **{"game-first": "Carla"})
    assert "Carla will be taken for Carla Caron (Royan)" in words(page.text)
    desk.agree(page)
    assert entered(day) == {"Carla Caron": 1700}


@pytest.mark.parametrize("typed", [{"name": "Carla Carron"}, {"name": "Carla Caron", "club": "Royan JC"}])
def test_a_slip_or_a_club_written_otherwise_keeps_her_rating(club, desk, typed):
    day = evening(club)
    page = desk.post("enter_player", **typed)
    assert bool(asked(page)) == ("club" not in typed)
    if asked(page):
        desk.agree(page)
    assert entered(day) == {"Carla Caron": 1700}


def test_her_only_entry_can_be_parted_from_her_and_she_keeps_the_rating(club, desk):
    day = evening(club)
    desk.agree(desk.post("enter_player", name="Carla Carron"))
    page = desk.client.get(desk.address("person", person("Carla Caron")).replace("open", club.festival.slug))
    desk.click(page, "This was someone else")
    assert (entered(day), listed(club)) == ({"Carla Carron": None}, {"Carla Caron": 1700})


@pytest.mark.parametrize("names", [("Carla Caron", "Carla Carron"), ("Carla Carron", "Carla Caron")])
def test_her_rating_follows_a_merge_and_comes_back_with_the_parting(club, desk, names):
    (day := evening(club)).enter("Carla Carron")
    assert "See the likely doubles" in desk.client.get("/desk/s/club/").text
    kept, double = map(person, names)
    directory.merge_people(COMMAND, club.festival, kept, double)
    load(club, replace(CARLA, rating=1710))
    club.do(events.leave, day.tournament.pk)
    club.do(events.join, day.fresh)
    assert (entered(day), listed(club)) == ({names[0]: 1710}, {names[0]: 1710})
    parting.part_person(COMMAND, club.festival, kept, Member.objects.get().pk)
    assert (entered(day), listed(club)) == ({"Carla Carron": None}, {"Carla Caron": 1710})


def test_a_merge_of_two_ratings_says_so_and_keeps_that_of_the_one_who_stays(club):
    load(club, CARLA, NewPlayer("Carla Carron", rating=1300))
    actor = replace(COMMAND, remarks=[])
    directory.merge_people(actor, club.festival, person("Carla Caron"), person("Carla Carron"))
    assert (listed(club), "1700 and 1300" in actor.remarks[0]) == ({"Carla Caron": 1700}, True)


def test_someone_whose_only_rating_is_a_merged_doubles_is_still_asked_about(club):
    load(club, NewPlayer("Carla Dubois", rating=1500))
    directory.merge_people(COMMAND, club.festival, person("Carla Caron"), person("Carla Dubois"))
    known = KnownPeople(COMMAND.people_known_to(club.festival))
    assert known.recognise(NewPlayer("Carla Carron")).person.name == "Carla Caron"


def test_a_parting_elsewhere_leaves_her_known_to_her_season(club):
    for slug in ("one", "two"):
        Day(slug=slug).enter("Carla Caron")
    parting.part_person(COMMAND, club.festival, carla := person("Carla Caron"), Member.objects.last().pk)
    assert club.festival.people.get().pk == carla


@pytest.mark.parametrize("is_next_season", [False, True])
def test_a_new_evening_offers_her(club, desk, is_next_season):
    if is_next_season:
        club.season = club.do(seasons.start_next_season, "Next")
    assert "Carla Caron" in desk.client.get(f"/desk/s/{club.season.slug}/evening/").text
    night = club.do(events.start_evening, date=date(2026, 3, 6), present=[str(person("Carla Caron"))])
    assert entered(Day.of(night)) == {"Carla Caron": 1700}


def test_typing_another_name_over_her_only_entry_asks_before_her_rating_goes_with_it(club, desk):
    (day := evening(club)).enter("Carla Caron")
    page = desk.click(desk.open("entrant", 1), "Save", given_name="Paul", surname="Roy")
    assert "will be called Paul Roy in the list of ratings too" in words(page.text)
    desk.click(page, "is someone else")
    assert (list(entered(day)), listed(club)) == (["Paul Roy"], {"Carla Caron": 1700})


def test_a_command_does_not_rename_her_by_a_slip_in_an_entry_list(club, tmp_path):
    evening(club)
    for surname in ("Caron", "Carron"):
        (file := tmp_path / "list.csv").write_text(
            f"Joueur;Club\nCarla {surname};Royan\nPaul Roy;Pau\nEva Neuve;Pau"
        )
        command("import_players", "open", file)
    assert (listed(club), Member.objects.count()) == ({"Carla Caron": 1700}, 3)


def test_a_contact_tells_namesakes_apart_and_is_not_stored():
    day = evening(club := Club())
    day.enter("Anne Roy", club="Pau", birth_year=1950, email="anne@example.org")
    day.enter("Anne Roy", club="Pau", birth_year=1980, email="nanou@example.org")
    load(club, NewPlayer("Anne Roy", "Pau", rating=1500, email="nanou@example.org", phone="0611223344"))
    (rated,) = list_in_force(club.season).values()
    assert (rated.person.birth_year, rated.person.phone, Person.objects.count()) == (1980, "", 2)


def test_a_doubt_that_a_contact_raises_is_asked_once_and_offers_no_contact():
    evening(club := Club()).enter("Anne Roy", email="anne@example.org")
    rows = [NewEntrant((NewPlayer("Anne Roy", rating=1500, email="roy@example.com"),))]
    (question,) = plan_ratings(COMMAND, club.season, rows, {}).questions
    assert ("another e-mail" in question.sentence, question.versions) == (True, [])
    club.do(starting_ratings.import_list, rows, {question.key: question.answer})
    assert plan_ratings(COMMAND, club.season, rows, {}).questions == []
    assert Person.objects.get().email == "anne@example.org"
