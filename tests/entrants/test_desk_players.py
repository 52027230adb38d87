import pytest

from tests.day import Day
from tests.pages.desk import alerts
from tournaments.selectors.rounds import field

pytestmark = pytest.mark.django_db


def test_a_player_and_a_team_are_entered(desk):
    day = Day()
    desk.press("enter_player", name="Zoé", club="Pau", rating=1500)
    desk.press("enter_team", name="Léa", name1="Noé", team_name="Les Anagrammes")
    entered = [(one.name, one.player_names, one.club, one.rating) for one in day.state.active]
    assert entered == [("Les Anagrammes", "Léa & Noé", "", None), ("Zoé", "Zoé", "Pau", 1500)]


def test_a_refused_player_keeps_what_was_typed(desk):
    day = Day()
    page = desk.post("enter_player", name="Zoé", rating=12000)
    assert ('value="Zoé"' in page.text, "9999" in alerts(page)[0], day.state.active) == (True, True, [])


def test_entrants_are_checked_in_and_the_others_withdrawn(desk):
    day = Day(3)

    def here():
        return [one.number for one in day.state.active if one.checked_in]

    desk.press("check_in", 2)
    assert here() == [2]
    desk.press("check_in_all")
    assert here() == [1, 2, 3]
    desk.press("check_out", 1)
    desk.agree(desk.post("withdraw_absent"))
    assert [one.number for one in day.state.active] == here() == [2, 3]


def test_a_swiss_becomes_a_round_robin(desk):
    day = Day(4, planned_rounds=2)
    desk.press("make_round_robin")
    assert (day.fresh.format, day.state.planned_rounds) == ("round-robin", 3)


def test_an_entrant_is_edited_and_given_a_partner_and_a_table(desk):
    day = Day(2)
    desk.press("edit_entrant", 2, surname="Bea", surname1="Bob", fixed_table=9)
    assert (day.state.entrants[2].name, day.state.entrants[2].fixed_table) == ("Bea & Bob", 9)


def test_an_entrant_is_withdrawn_and_brought_back(desk):
    day = Day(2)
    for route, is_withdrawn in (("withdraw", True), ("bring_back", False)):
        desk.press(route, 2)
        assert day.state.entrants[2].withdrawn is is_withdrawn


def test_a_round_off_is_arranged_and_cancelled(desk):
    day = Day(4)
    for route, arranged in (("excuse", {3: "absent"}), ("promise_bye", {3: "bye"}), ("cancel_sit_out", {})):
        desk.press(route, 3, round=2)
        assert (field.sit_outs(day.state, 1), field.sit_outs(day.state, 2)) == ({}, arranged)


def test_two_entrants_are_kept_apart_and_let_meet(desk):
    day = Day(4)
    for route, pairs in (("keep_apart", [(1, 3)]), ("let_meet", [])):
        desk.press(route, 3, other=1)
        assert field.avoided_pairs(day.state) == pairs


def test_entrants_are_merged_removed_and_anonymised(desk):
    day = Day(4)
    desk.agree(desk.post("merge", 1, other=2))
    assert desk.press("remove_entrant", 3).request["PATH_INFO"] == desk.address("players")
    desk.press("anonymise", 4, player := day.state.entrants[4].players[0].id)
    assert {one.number: one.name for one in day.state.active} == {1: "A", 4: f"Anonymous {player}"}
