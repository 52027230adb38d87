import re

import pytest

from tests.day import Day, numbers
from tournaments.selectors.evidence.stakes import sheets_in_turn
from tournaments.services.rounds import free_play

pytestmark = pytest.mark.django_db


@pytest.fixture
def day():
    return Day(16, planned_rounds=4).play(4)


def test_the_sheets_of_those_who_could_take_a_prize_come_first(day):
    near = {number for number, (wins, _spread) in day.totals().items() if wins >= 2}
    could_move = [bool(near & {*numbers(game)}) for game in sheets_in_turn(day.state)]
    assert could_move == sorted(could_move, reverse=True)
    assert sheets_in_turn(day.state) != day.state.games


def test_a_number_opens_that_table_and_none_skips_to_the_next_in_turn(day, desk):
    first, second, *_rest = sheets_in_turn(day.state)
    wanted = day.games(3)[5]
    assert (
        desk.open("go_to_table", first.id, table=6, round=3).url
        == desk.address("game", wanted.id) + "?typing"
    )
    assert desk.open("go_to_table", first.id, table="").url == desk.address("game", second.id) + "?typing"
    assert desk.open("go_to_table", first.id, table=99).url == desk.address("game", first.id) + "?typing"


@pytest.mark.parametrize("has_rounds", [True, False])
def test_a_game_of_the_finals_is_found_by_the_name_on_its_sheet(desk, has_rounds):
    day = Day(4, finalists=4, **{"planned_rounds": 1} if has_rounds else {"format": "free-play"})
    if has_rounds:
        early = day.play().tables()[1]
    else:
        _first, early = day.record(1, 2, 300, 200), day.record(3, 4, 300, 250)
        day.do(free_play.set_ended)
    first, second = day.open_round()
    page = desk.open("game", first.id, typing=1).text
    offered = {name: value for value, name in re.findall(r'<option value="(\d+)"[^>]*>([^<]+)', page)}
    for name, wanted in (("Semi-finals", second), ("Round 1" if has_rounds else "Free play", early)):
        found = desk.open("go_to_table", first.id, table=2, round=offered[name])
        assert found.url == desk.address("game", wanted.id) + "?typing"
