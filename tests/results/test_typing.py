import pytest

from tests.day import Day, numbers
from tournaments.selectors.evidence.stakes import sheets_in_turn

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
