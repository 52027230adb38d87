"""Finalists who both leave, and players whom two tournaments want."""

from dataclasses import replace
from datetime import date
from functools import partial

import pytest
from django.contrib.auth.models import User

from tests.day import Day, numbers
from tests.pages.desk import asked
from tournaments.identity.entries import NewPlayer
from tournaments.selectors.finals.knockout import final_places
from tournaments.services.consequences.asking import NeedsConsent, Press
from tournaments.services.entrants import attendance, editing
from tournaments.services.results import recording
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import staff
from tournaments.services.writing import COMMAND, Actor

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
    assert asked(page) == [
        "Paired here, though they have a game to play in another tournament: Anne Roux (Main, table 101)."
    ]
    desk.click(page, "without them")
    assert [sorted(numbers(one)) for one in stand.state.missing] == [[2, 3]]
    main.score(game, 300, 200)
    stand.enter("Inès Caron")
    desk.press("pair_the_waiting")


ANNE = "At two tables at once, with a game still to play in Main: Anne Roux (table 101)."


def beside_annes_game(size=0, **settings):
    """Make the tournament "open", while Anne is playing in another of its festival."""
    day = Day(size, **settings)
    main = Day(slug="main", festival=day.fresh.festival)
    for name in ("Anne Roux", "Luc Blanc"):
        main.enter(name)
    main.open_round()
    return day, main


def test_publishing_asks_first_and_not_once_the_other_game_is_over(desk):
    day, main = beside_annes_game(1)
    day.enter("Anne Roux")
    desk.press("pair", number=1)
    assert (asked(desk.post("publish", 1)), day.state.published) == ([ANNE], [])
    main.finish_round()
    desk.press("publish", 1)


def test_a_repair_asks_first(desk):
    day, _main = beside_annes_game(3, planned_rounds=2)
    day.open_round()
    anne = day.enter("Anne Roux")
    for page in (
        desk.post("seat_the_rest", 1),
        desk.post("seat_by_hand", 1, first=anne, second=3, kind="bye"),
    ):
        assert ANNE in asked(page)


def test_the_finals_ask_first(desk):
    day, _main = beside_annes_game(1, planned_rounds=1, finalists=2)
    day.enter("Anne Roux")
    day.play()
    desk.press("pair", number=2)
    assert asked(desk.post("publish", 2)) == [ANNE]


def test_seating_two_at_a_stand_asks_first_but_recording_their_game_does_not(desk):
    stand, _main = beside_annes_game(1, format="free-play")
    stand.enter("Anne Roux")
    names = {"game-first": "Anne Roux", "game-second": "A"}
    assert asked(desk.post("add_game", **names)) == [ANNE]
    desk.press("add_game", **names, **{"game-first_score": 300, "game-second_score": 200})


def test_a_substitute_and_a_cleared_result_are_asked_about():
    day, _main = beside_annes_game(2, planned_rounds=2)
    [game] = day.open_round()
    change = 1, day.state.entrants[1].players[0].id, NewPlayer("Anne Roux"), 1

    def questions(service, *arguments):
        with pytest.raises(NeedsConsent) as question:
            service(replace(COMMAND, press=Press()), day.fresh, *arguments)
        return [one.sentence for one in question.value.consequences]

    assert ANNE in questions(editing.substitute, *change)
    day.do(editing.substitute, *change)
    day.score(game, 300, 200)
    assert ANNE in questions(partial(recording.clear_result, version=day.now(game).version), game.id)


def test_a_program_is_told_in_a_remark(organiser):
    day, _main = beside_annes_game(1)
    day.enter("Anne Roux")
    day.do(lifecycle.pair_round)
    token = staff.create_token(Actor(User.objects.get()), day.fresh.festival, "Script")
    reply = organiser.post(
        "/api/v1/tournaments/open/rounds/1/publish/",
        content_type="application/json",
        headers={"Authorization": f"Bearer {token}"},
    )
    assert (reply.json()["published"], reply.json()["remarks"]) == (True, [ANNE])


def test_moving_a_game_to_another_events_table_asks_first(desk):
    day, _main = beside_annes_game(2)
    day.open_round()
    page = desk.post("move_table", 1, old=1, new=101)
    assert asked(page) == ["These table numbers are already in use in Main: 101."]


def test_tables_are_not_shared_with_a_round_that_runs_over():
    saturday = Day(4, planned_rounds=3, date=date(2026, 3, 7))
    sunday = Day(4, slug="sunday", festival=saturday.fresh.festival, date=date(2026, 3, 8))
    saturday.open_round()
    for game in saturday.open_round(despite_missing=True):
        saturday.score(game, 300, 200)
    assert [game.table for game in sunday.open_round()] == [3, 4]
