"""Which time a player, the projector and the paper are given."""

import re

import pytest

from tests.day import Day, numbers
from tests.finals_day import at_the_final, play, qualified
from tests.pages.desk import words
from tests.timed_day import with_times_from_nine
from tournaments.services.entrants import attendance
from tournaments.services.hall import clock

pytestmark = pytest.mark.django_db


def told(client, *entrants):
    pages = (client.get(f"/t/open/me/{number}/").text for number in entrants)
    return [" | ".join(re.findall(r'class="start-time">(.*?)<', page)) for page in pages]


def on_the_projector(client):
    return [
        words(one)
        for one in re.findall(r'class="start".*?>(.*?)</p>', client.get("/t/open/screen/").text, re.S)
    ]


def test_a_player_is_told_their_own_game_and_only_then_the_next_round(client):
    day = with_times_from_nine(Day(5, planned_rounds=2))
    day.open_round()
    [bye], (game, other) = day.byes(), day.tables()
    assert told(client, game.first.number, bye) == ["Start · Saturday 09:00", "Next round: Saturday 10:00"]
    day.score(game, 300, 200)
    assert told(client, game.first.number, other.first.number) == [
        "Next round: Saturday 10:00",
        "Start · Saturday 09:00",
    ]
    day.finish_round()
    day.play()
    assert told(client, 1) == [""]


def test_rounds_that_a_player_will_not_play_are_passed_over(client):
    day = with_times_from_nine(Day(6, planned_rounds=3)).play()
    day.do(attendance.sit_out, 1, 2, "absent")
    day.do(attendance.sit_out, 2, 2, "bye")
    day.do(attendance.set_withdrawn, 3)
    assert told(client, 1, 2, 3, 4) == [*["Round 3 · Saturday 11:00"] * 2, "", "Next round: Saturday 10:00"]


@pytest.mark.parametrize(("size", "leaver"), [(5, None), (4, 2)])
def test_a_round_robin_foretells_the_rounds_that_each_really_plays(client, size, leaver):
    day = with_times_from_nine(Day(size, format="round-robin")).play()
    if leaver:
        day.do(attendance.set_withdrawn, leaver)
    everyone, foretold = range(1, size + 1), {}
    for number in range(2, day.state.planned_rounds + 1):
        foretold[number] = [sentence[-5:] for sentence in told(client, *everyone)]
        day.play()
    for number, times in foretold.items():
        later = [game for game in day.state.games if game.round >= number and game.is_played]
        hours = [[8 + game.round for game in later if one in numbers(game)] for one in everyone]
        assert times == [f"{own[0]}:00" if own else "" for own in hours]


def test_only_those_who_qualify_are_told_of_the_finals_and_the_top_seeds_of_their_own_stage(client):
    day = with_times_from_nine(qualified(8, 6))
    expected = ["Semi-final · Saturday 11:00", "Quarter-final · Saturday 10:00", ""]
    assert told(client, 2, 3, 7) == expected
    play(day, 3)
    assert told(client, 2, 3, 4, 6, 7) == [expected[0], expected[0], "Start · Saturday 10:00", "", ""]


def test_while_the_last_round_is_unfinished_the_finals_are_for_those_who_may_qualify(client):
    day = with_times_from_nine(Day(6, planned_rounds=1, finalists=2))
    day.play_by_hand((1, 2, 400, 200), (3, 4, 390, 200), (5, 6))
    assert told(client, 3, 4) == ["On qualifying: Final · Saturday 10:00", ""]


def test_those_who_play_for_third_place_are_not_told_of_the_finals_second_game(client):
    day = with_times_from_nine(at_the_final(finals_match="aggregate"))
    assert told(client, 1, 3, 5) == [*["Start · Saturday 12:00"] * 2, ""]
    day.finish_round()
    assert told(client, 1, 3, 5) == ["Final, game 2 · Saturday 13:00", "", ""]


def test_a_beaten_semi_finalist_is_told_of_the_game_for_third_place(client):
    play(with_times_from_nine(qualified(6, 4, third_place_game=True)), 1)
    assert told(client, 1, 4) == ["Final · Saturday 11:00", "Game for third place · Saturday 11:00"]


def test_the_projector_gives_the_start_of_the_round_until_it_is_under_way_then_the_next(client):
    day = with_times_from_nine(Day(4, planned_rounds=2))
    assert on_the_projector(client) == ["Round 1 Saturday 09:00"]
    day.open_round()
    assert on_the_projector(client) == ["Start Saturday 09:00"]
    day.do(clock.start_clock)
    assert on_the_projector(client) == []
    day.finish_round()
    assert on_the_projector(client) == ["Round 2 Saturday 10:00"]


def test_the_printed_pairings_give_the_start_of_their_own_round(desk):
    with_times_from_nine(Day(4, planned_rounds=3)).play(2)
    for key in ("by-table", "by-name"):
        assert "Start · Saturday 09:00" in words(desk.open("print", key, round=1).text)


def test_free_play_gives_its_start_until_a_game_is_recorded(client):
    day = with_times_from_nine(Day(4, format="free-play"))
    assert (told(client, 1), on_the_projector(client)) == (
        ["Start · Saturday 09:00"],
        ["Start Saturday 09:00"],
    )
    day.record(1, 2)
    assert (told(client, 1), on_the_projector(client)) == ([""], [])
