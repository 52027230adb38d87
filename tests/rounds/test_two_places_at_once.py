"""Finalists who both leave, and players whom two tournaments want."""

import pytest

from tests.day import Day, numbers
from tests.pages.desk import asked
from tournaments.selectors.finals.knockout import final_places
from tournaments.services.entrants import attendance

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("button", "third"), [("Yes, go on", 4), ("double forfeit", 3)])
def test_the_desk_chooses_when_both_leave_the_game_for_third_place(desk, button, third):
    day = Day(4, format="round-robin", finalists=4, third_place_game=True).play(4)
    day.open_round()
    day.do(attendance.set_withdrawn, 3, forfeits=True)
    page = desk.post("withdraw", 4)
    assert asked(page) == ["D keeps the game won by forfeit against C, who has left too."]
    if asked(page := desk.click(page, button)):
        desk.agree(page)
    day.finish_round()
    assert (final_places(day.state)[2], day.state.entrants[4].withdrawn) == ((third, 3), True)


def test_a_stand_asks_before_it_pairs_someone_who_is_at_another_table(desk):
    stand = Day(format="free-play")
    main = Day(slug="main", festival=stand.fresh.festival)
    for name in ("Anne Roux", "Luc Blanc"):
        main.enter(name)
    [game] = main.open_round()
    for name in ("Anne Roux", "Zoé Noir", "Paul Vert"):
        stand.enter(name)
    page = desk.post("pair_the_waiting")
    assert asked(page) == ["Paired here, though they have a game to play in another tournament: Anne Roux."]
    desk.click(page, "without them")
    assert [sorted(numbers(one)) for one in stand.state.missing] == [[2, 3]]
    main.score(game, 300, 200)
    stand.enter("Inès Caron")
    desk.press("pair_the_waiting")
