"""The standings on a 360-pixel phone, in French."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.page_faults import faults_of
from tests.day import Day

pytestmark = pytest.mark.browser


def test_a_tie_break_and_the_race_leave_the_spread_on_the_screen(phone):
    day = Day(4, planned_rounds=3, match_points=True)
    day.play_by_hand((1, 2, 400, 200), (3, 4, 300, 200)).play_by_hand((1, 3, 200, 400), (2, 4, 400, 200))
    phone.open("standings").sees("Départage · Confrontation directe")
    phone.sees("Peut finir en tête")
    spread = phone.page.locator(".standings td:last-child").first.bounding_box()
    assert spread["x"] + spread["width"] <= PHONE["width"]
    assert faults_of(phone.page) == []


def test_ones_own_row_is_marked_and_in_view_with_or_without_a_script(phone, visitor):
    day = Day(26, planned_rounds=3).play()
    phone.open("remember", 20).tab("Classement")
    own = phone.page.locator(".standings tr[aria-current]")
    expect(own).to_be_in_viewport()
    assert phone.texts("tr[aria-current] a") == ["T"]
    day.correct(game := day.game_of(20), game.first_score + 1, game.second_score)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(own).to_contain_text(str(abs(day.totals()[20][1])))

    plain = visitor(size=PHONE, java_script_enabled=False)
    plain.open("my_table", 20).press("Voir dans le classement")
    linked = plain.page.locator("#entrant-20")
    expect(linked).to_be_in_viewport()
    expect(linked).to_have_css("background-color", "rgb(255, 238, 179)")
