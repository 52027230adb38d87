import pytest

from tests.day import Day, numbers
from tests.pages.desk import alerts, words
from tournaments.models import Festival
from tournaments.selectors.rounds import field
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim

pytestmark = pytest.mark.django_db


def test_a_round_is_drafted_published_taken_back_and_thrown_away(desk):
    day = Day(4)
    desk.press("pair", number=1)
    for route, published in (("publish", [True]), ("unpublish", [False]), ("discard_draft", [])):
        desk.press(route, 1, version=day.state.rounds[0].version)
        assert [round_.published for round_ in day.state.rounds] == published


def test_a_round_is_paired_another_way_and_beyond_the_plan(desk):
    day = Day(4, planned_rounds=1)
    day.open_round()
    assert "Results are missing" in alerts(desk.post("pair", number=2, method="king", one_more="on"))[0]
    assert day.fresh.planned_rounds == 1
    desk.press("pair", number=2, method="king", one_more="on", despite_missing="on")
    assert (day.state.draft.method, day.fresh.planned_rounds) == ("king", 2)


def test_a_draft_is_seated_by_hand_locked_and_completed(desk):
    day = Day(7)
    desk.press("pair", number=1, method="hand")
    desk.press("seat_by_hand", 1, first=2, second=1, first_starts="on", **day.round_version())
    desk.press("seat_by_hand", 1, first=3, second="absent", **day.round_version())
    assert [(numbers(game), game.kind) for game in day.games()] == [((2, 1), None), ((3,), "absent")]
    desk.press("seat_the_rest", 1, **day.round_version())
    assert len(day.tables()) == 3
    for route, is_kept in (("lock_table", True), ("unlock_table", False)):
        game = day.game_of(4)
        desk.press(route, 1, game.id, **day.round_version())
        desk.press("redo_draft", 1, **day.round_version())
        assert (day.game_of(4).id == game.id) is is_kept


def test_a_draft_has_its_entrants_swapped_and_its_bye_given(desk):
    day = Day(5)
    desk.press("pair", number=1)
    desk.press("give_bye", 1, entrant=1, **day.round_version())
    assert day.byes() == [1]
    desk.press("swap_entrants", 1, one=1, other=2, **day.round_version())
    assert day.byes() == [2]


def test_a_stale_draft_is_kept_as_it_is(desk):
    day = Day(4)
    desk.press("pair", number=1)
    before = [game.id for game in day.tables()]
    late = day.enter("E")
    desk.press("keep_draft", 1, **day.round_version())
    assert ([game.id for game in day.tables()], day.byes()) == (before, [late])
    assert not field.is_stale(day.state, day.state.draft)


def test_a_published_round_has_a_table_moved_and_another_freed(desk):
    day = Day(6)
    moved, freed, kept = day.open_round()
    desk.press("move_table", 1, old=moved.table, new=12, **day.round_version())
    desk.press("free_tables", 1, table=freed.table, **day.round_version())
    assert [(game.table, game.id) for game in day.tables()] == [(3, kept.id), (12, moved.id)]


def test_a_button_of_an_old_tab_is_refused_on_the_page_that_it_came_from(desk):
    day = Day(4)
    day.open_round()
    old = day.round_version()
    desk.press("move_table", 1, old=1, new=12, **old)
    page = desk.post("free_tables", 1, table=2, next=desk.address("repair", 1), **old)
    assert (page.request["PATH_INFO"], len(day.tables())) == (desk.address("repair", 1), 2)
    assert "just changed this round" in alerts(page)[0]


def test_totals_are_entered_and_read_back(desk):
    day = Day(4)
    game = day.open_round()[1]
    page = desk.press("enter_totals", 1, table=2, first_score=250, second_score=300, version=0)
    assert f"Table 2 · {game.second} wins 300 to 250 (+50)" in words(page.text)
    assert [game.second_score for game in day.tables()] == [None, 300]


def test_totals_for_a_table_that_has_a_result_lead_to_a_correction(desk):
    day = Day(4)
    game = day.open_round()[0]
    day.score(game, 300, 250)
    page = desk.post("enter_totals", 1, table=1, first_score=1, second_score=2)
    assert page.redirect_chain == [(f"{desk.address('game', game.id)}?first_score=1&second_score=2", 302)]
    assert day.tables()[0].first_score == 300


def test_sent_results_are_confirmed_one_by_one_or_together(desk):
    day = Day(6)
    for game in day.open_round():
        day.do(submissions.send_result, game.id, Claim.totals(300, 250))
    desk.press("confirm_result", game.id, version=1)
    assert [game.is_confirmed for game in day.tables()] == [False, False, True]
    desk.press("confirm_clean", 1)
    assert not day.state.missing


def test_a_rehearsal_is_filled_with_random_results(desk):
    day = Day(4)
    day.open_round()
    Festival.objects.update(is_rehearsal=True)
    desk.press("draw_results", 1)
    assert [game.is_played for game in day.tables()] == [True, True]
