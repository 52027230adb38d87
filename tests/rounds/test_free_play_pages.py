import re

import pytest

from tests.built_once import built_once
from tests.day import Day, exported
from tests.pages.desk import alerts, asked, words
from tests.routes import PUBLIC_PAGES
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.entrants import entering
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = Day(0, format="free-play")
    day.record("Odile Marchais", "Paul Roux", 300, 200)
    return day


def game(first, second, first_score="", second_score=""):
    given = {"first": first, "second": second, "first_score": first_score, "second_score": second_score}
    return {f"game-{name}": value for name, value in given.items()}


def test_no_page_or_printout_of_free_play_speaks_of_a_round(day, desk):
    day.record("Léa Blanc", "Paul Roux")
    pages = [desk.client.get(f"/t/open/{page}") for page in PUBLIC_PAGES]
    pages += [desk.open(name) for name in ("free_play", "standings", "prizes", "referee", "export")]
    pages += [desk.open("game", one.id) for one in day.state.games]
    pages += [desk.open("print", key) for key in PRINTOUTS if key not in ("blank-sheet", "round")]
    assert "Game 1 (Odile Marchais – Paul Roux): 300–200." in words(desk.open("log").text)
    assert {page.status_code for page in pages} == {200}
    assert [page.request["PATH_INFO"] for page in pages if " round" in words(page.text).lower()] == []


def test_a_phone_follows_its_owner_from_waiting_to_a_table(day, client):
    assert "Your table will appear here. Last game: Win, 300–200" in words(client.get("/t/open/me/1/").text)
    day.do(free_play.pair_the_waiting)
    assert "Table 1 against Paul Roux Paul Roux starts" in words(client.get("/t/open/me/1/").text)


@pytest.mark.parametrize("typed", ["Odile", "Odile Marchai", "Odile M.", "odile m"])
def test_a_near_name_is_asked_about_before_anyone_is_entered(day, desk, typed):
    page = desk.post("add_game", **game(typed, "Paul Roux", 250, 240))
    assert asked(page) == [f"{typed} will be taken for Odile Marchais."]
    desk.agree(page)
    assert day.totals() == {1: (2, 110), 2: (0, -110)}


@pytest.mark.parametrize("typed", ["Odile", "Odile Marchai"])
def test_a_near_name_can_be_said_to_be_someone_else(day, desk, typed):
    desk.click(desk.post("add_game", **game(typed, "Paul Roux", 9, 0)), "is someone else")
    assert day.state.entrants[3].name == typed


@pytest.mark.parametrize(
    ("button", "first"), [("Yes, go on", "Paule Roux"), ("it is Paul Roux", "Paul Roux")]
)
def test_a_wife_is_not_taken_for_her_husband_unless_the_desk_says_so(day, desk, button, first):
    page = desk.post("add_game", **game("Paule Roux", "Odile Marchais", 9, 0))
    assert "Paule Roux will be entered as someone else." in asked(page)[0]
    desk.click(page, button)
    assert day.state.games[-1].first.name == first


def test_a_slip_is_taken_for_the_nearer_of_two_entrants(day, desk):
    day.enter("Michel Roy")
    day.enter("Michèle Roy")
    page = desk.post("add_game", **game("Michelle Roy", "Paul Roux", 9, 0))
    assert asked(page) == ["Michelle Roy will be taken for Michèle Roy."]


def test_a_civility_raises_no_question(day, desk):
    desk.press("add_game", **game("Mme Odile Marchais", "M. Paul Roux", 9, 0))
    assert len(day.state.entrants) == 2


def test_the_same_score_again_is_asked_about(day, desk):
    assert "count twice" in asked(desk.post("add_game", **game("Paul Roux", "Odile Marchais", 200, 300)))[0]


def test_one_total_alone_keeps_what_was_typed(day, desk):
    page = desk.post("add_game", **game("Léa Blanc", "Paul Roux", 250))
    assert ("Give both totals." in page.text, 'value="Léa Blanc"' in page.text) == (True, True)
    assert len(day.state.entrants) == 2


def test_an_old_tab_cannot_score_the_next_game_at_that_table(day, desk):
    day.score(old := day.record(1, 2), 1, 0)
    day.record(2, 1)
    page = desk.post("add_game", **game(1, "", 5, 9), game=old.id)
    assert ("paired again" in page.text, len(day.state.missing)) == (True, 1)


def test_removing_a_result_asks_first(day, desk):
    page = desk.post("remove_game", day.state.games[0].id)
    assert "Odile Marchais wins 300 to 200" in asked(page)[0]
    assert (alerts(desk.agree(page)), day.state.games) == ([], [])


def test_changing_what_a_bye_is_worth_names_those_who_had_one(desk):
    day = Day(3, planned_rounds=3).play()
    page = desk.click(desk.open("settings"), "Save", bye_worth="nothing")
    assert asked(page) == ["The byes already given change too, for C."]
    desk.agree(page)
    assert "A bye counts for nothing." in desk.client.get("/t/open/me/3/").text
    assert day.totals()[3] == (0, 0)


@pytest.mark.parametrize("names", [("Michel Garnier", "Michèle Garnier"), ("Paule Roux", "Paul Roux")])
def test_two_near_names_can_play_each_other(day, desk, names):
    desk.press("add_game", **game(*names, 250, 240))
    assert tuple(day.state.games[-1].names.values()) == names


def test_a_pair_is_found_by_its_players_and_never_taken_for_one_of_them(day, desk):
    assert (
        "is no team here"
        in alerts(desk.post("add_game", **game("Léa Blanc et Paul Roux", "Odile Marchais", 9, 1)))[0]
    )
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Léa Blanc"), NewPlayer("Yves Fabre")), "Les As"))
    desk.press("add_game", **game("Yves Fabre et Léa Blanc", "Odile Marchais", 9, 1))
    assert day.state.games[-1].first.name == "Les As"


def test_a_given_name_alone_is_asked_about_for_a_regular_who_is_not_entered(day, desk):
    Day(slug="earlier").enter("Gaston Vidal")
    page = desk.post("add_game", **game("Gaston", "Paul Roux", 250, 240))
    assert asked(page) == ["Gaston will be taken for Gaston Vidal."]
    desk.agree(page)
    assert Person.objects.filter(name__startswith="Gaston").count() == 1


def test_an_initial_is_asked_about_for_a_regular_and_refused_if_it_fits_two(day, desk):
    earlier = Day(slug="earlier")
    for name in ("Gaston Vidal", "Gaston Blanc", "Gaston Brun"):
        earlier.enter(name)
    page = desk.post("add_game", **game("Gaston V.", "Paul Roux", 250, 240))
    assert asked(page) == ["Gaston V. will be taken for Gaston Vidal."]
    assert "any of these" in alerts(desk.post("add_game", **game("Gaston B.", "Paul Roux", 250, 240)))[0]


def test_a_result_that_the_table_sent_is_not_recorded_twice(day, desk):
    day.do(submissions.send_result, day.record(1, 2).id, Claim.totals(310, 200))
    page = desk.post("add_game", **game("Odile Marchais", "Paul Roux", 301, 200))
    assert "This replaces what these two sent from table 1" in asked(page)[0]
    desk.agree(page)
    assert [one.score for one in day.state.games] == [(300, 200), (301, 200)]


def test_finals_do_not_pass_over_a_leader_who_stepped_out_without_asking(day, desk):
    day.change(finalists=2)
    day.record("Léa Blanc", "Paul Roux", 210, 200)
    desk.press("go_away", 1)
    desk.press("end_play")
    assert "marked as gone: Odile Marchais" in asked(desk.post("pair", number=3))[0]


def test_an_unfinished_game_wins_no_prize(day):
    day.record("Léa Blanc", "Yves Fabre")
    assert [row["player"] for row in exported("open", "prizes")] == ["Odile Marchais", "Paul Roux"]


def test_an_old_tab_of_a_removed_game_is_told_so(day, desk):
    page = desk.open("game", day.state.games[0].id)
    day.do(free_play.remove_game, day.state.games[0].id)
    assert "This game was removed." in desk.click(page, "Save").text


def test_one_form_takes_an_arrival_a_pair_to_seat_and_a_tables_totals(day, desk):
    assert "Léa Blanc is here." in desk.press("add_game", **game("Léa Blanc", "")).text
    page = desk.press("add_game", **game("Léa Blanc", "Paul Roux"))
    assert len(re.findall(r'<input type="text"', page.text)) == 4
    assert "Table 1 · Paul Roux wins 310 to 200" in words(
        desk.press("add_game", **game(1, "", 200, 310)).text
    )


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        (("Léa Blanc", "", 200, 310), "Give the opponent’s name."),
        ((7, "", 200, 310), "No game is under way at this table."),
        ((1, ""), "A score is a whole number"),
    ],
)
def test_the_one_form_enters_nobody_by_mistake(day, desk, typed, error):
    day.record(1, 2)
    assert error in desk.post("add_game", **game(*typed)).text
    assert (len(day.state.entrants), len(day.state.missing)) == (2, 1)


@pytest.mark.parametrize(
    ("absent", "meant"), [("Marie Blanc", "Marie Blanc"), ("Luc Blanc", "Anne-Marie Roy")]
)
def test_a_whole_given_name_comes_before_half_of_one(day, desk, absent, meant):
    Day(slug="earlier").enter(absent)
    day.enter("Anne-Marie Roy")
    page = desk.post("add_game", **game("Marie", "Paul Roux", 250, 240))
    assert asked(page) == [f"Marie will be taken for {meant}."]
