"""Standings that lack a result say so wherever they are shown, and the hall is told what is awaited."""

import re

import pytest
from django.urls import reverse

from tests.built_once import built_once
from tests.day import Day, exported
from tests.finals_day import qualified
from tests.pages.desk import words
from tournaments.services.results import recording
from tournaments.services.rounds import lifecycle
from tournaments.services.setup.tournaments import set_closed
from tournaments.wording.press import press_text

pytestmark = pytest.mark.django_db


@built_once
def with_round_one_unfinished():
    day = Day(4, planned_rounds=3).play_by_hand((1, 2, 300, 200), (3, 4))
    for game in day.open_round(despite_missing=True):
        day.score(game, 300, 200)
    return day


def slides(client):
    return [
        words(one) for one in re.findall(r"<section.*?</section>", client.get("/t/open/screen/").text, re.S)
    ]


def says_provisional(desk):
    """For each place that shows the standings, whether it says that they are provisional."""
    pages = [desk.open("print", key) for key in ("standings", "cross-table", "cards")]
    pages += [desk.client.get(reverse(route, args=["open"])) for route in ("standings", "cross_table")]
    pages += [desk.open("standings"), desk.client.get("/t/open/me/1/")]
    return [
        *("Provisional: 1 game has no result yet." in words(page.text) for page in pages),
        slides(desk.client)[0].startswith("Provisional standings"),
        *(
            exported("open", key)[0].get("provisional") == "yes"
            for key in ("standings", "cross-table", "final-places")
        ),
        desk.client.get("/api/v1/tournaments/open/standings/").json()["results"][0]["provisional"],
    ]


def test_a_result_missing_in_an_earlier_round_makes_the_standings_provisional_everywhere(desk):
    day = with_round_one_unfinished()
    assert says_provisional(desk) == [True] * 12
    assert "table 2 of round 1" in press_text(day.state)
    assert "Still awaited: table 2 of round 1." in words(desk.open("print", "standings").text)
    day.finish_round()
    assert says_provisional(desk) == [False] * 12
    assert slides(desk.client)[0].startswith("Standings after round 2")


def test_the_standings_of_a_finished_round_are_complete_while_the_next_is_played(client):
    day = Day(4, planned_rounds=3).play()
    day.score(day.open_round()[0], 300, 200)
    for query, is_provisional in (({"round": 1}, False), ({}, True)):
        assert ("Provisional" in client.get("/t/open/standings/", query).text) == is_provisional
        rows = client.get("/api/v1/tournaments/open/standings/", query).json()["results"]
        assert rows[0]["provisional"] == is_provisional


def test_the_projector_asks_for_the_result_of_an_earlier_round(client):
    day = with_round_one_unfinished()
    awaited = "Results still missing Open 2 C – D Round 1"
    assert slides(client)[-1] == awaited
    day.open_round(despite_missing=True)
    assert slides(client)[-1] == awaited


def test_the_projector_asks_for_it_during_the_finals_too(client):
    day = qualified(6, 2)
    day.open_round()
    game = day.game_of(3, 1)
    day.do(recording.clear_result, game.id, version=game.version)
    assert slides(client)[-1] == "Results still missing Open 3 C – D Round 1"


def test_nobody_is_sent_to_a_forfeited_table(desk):
    day = Day(4, planned_rounds=2).play_by_hand((1, 2), (3, 4))
    day.forfeit(day.game_of(1), 2)
    [tables] = slides(desk.client)
    assert tables.endswith("A Win by forfeit B Forfeit C 2 against D D 2 against C")
    assert "A – B Win by forfeit B – A Forfeit" in words(desk.open("print", "by-name").text)
    assert [game.table for game, *_ in desk.open("print", "scoresheets").context["slips"]] == [2]
    assert "Table 1" not in words(desk.client.get("/t/open/me/1/").text)


def test_a_closed_tournament_says_what_it_lacks_and_awaits_nothing(desk):
    with_round_one_unfinished().do(set_closed, True)
    assert says_provisional(desk) == [False] * 12
    page = words(desk.client.get("/t/open/standings/").text)
    assert "Standings after round 2 The tournament was closed with no result for 1 game." in page
    assert slides(desk.client)[-1].startswith("Standings after round 2 Open 1 result missing")


def test_closing_takes_back_a_round_that_nobody_played_with_its_bye(desk):
    day = Day(3, planned_rounds=3)
    [game] = day.open_round()
    day.score(game, 300, 200)
    earned = day.totals()
    day.open_round()
    assert day.totals() != earned
    question = words(desk.client.post(reverse("desk:close", args=["open"])).text)
    assert "Round 2 has no result: it is unpublished, and counts for nobody, not even as a bye." in question
    assert f"1st place: {game.first}, for good." in question
    assert day.state.current.number == 2
    day.do(set_closed, True)
    assert day.totals() == earned
    assert "Standings after round 1" in words(desk.client.get("/t/open/standings/").text)
    day.do(set_closed, False)
    day.do(lifecycle.publish, 2)
    assert day.totals() != earned


def test_a_tournament_closed_in_its_first_round_promises_no_tables(client):
    day = Day(4)
    day.open_round()
    day.do(set_closed, True)
    assert "The tournament was closed before its first round." in words(client.get("/t/open/pairings/").text)


def test_closing_keeps_a_round_that_has_a_result():
    day = Day(5, planned_rounds=3).play()
    day.score(day.open_round()[0], 300, 200)
    day.do(set_closed, True)
    assert day.state.current.number == 2


def test_the_clubs_standings_are_never_passed_off_as_those_of_an_earlier_round(client):
    day = Day(4, planned_rounds=3).play()
    day.score(day.open_round()[0], 300, 200)
    assert "Provisional" in client.get("/t/open/standings/?clubs&round=1").text


def test_the_api_says_when_the_final_places_lack_a_qualifying_result(client):
    day = qualified(6, 2).play()
    address = "/api/v1/tournaments/open/final-places/"
    assert not client.get(address).json()["results"][0]["provisional"]
    game = day.game_of(3, 1)
    day.do(recording.clear_result, game.id, version=game.version)
    assert client.get(address).json()["results"][0]["provisional"]
