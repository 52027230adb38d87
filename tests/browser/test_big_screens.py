import pytest
from playwright.sync_api import expect

from tests.browser import crowded
from tests.browser.overflow import overflows_of
from tests.day import Day
from tournaments.services.hall import clock
from tournaments.services.hall import notices as hall
from tournaments.stage.services import screens

pytestmark = pytest.mark.browser


def test_every_announcement_is_shown_whole_and_a_lost_connection_hides_no_clock(visitor):
    day = Day(2)
    day.open_round()
    day.do(clock.start_clock)
    texts = {crowded.ANNOUNCEMENT, "Le bar est ouvert.", "Éteignez vos téléphones."}
    for text in texts:
        day.do(hall.announce, text)
    projector, seen = visitor().open("screen"), set()
    for _ in texts:
        seen |= {text.partition(" ")[2] for text in projector.texts(".notices p:visible")}
        assert overflows_of(projector.page) == []
        projector.page.keyboard.press("Space")
    assert seen == texts
    projector.page.context.set_offline(True)
    banner = projector.page.locator("#offline")
    expect(banner).to_be_visible()
    notices = projector.page.locator(".notices").bounding_box()
    assert banner.bounding_box()["y"] >= notices["y"] - 1
    assert banner.bounding_box()["x"] >= notices["x"] + notices["width"] - 1


def test_a_screen_that_is_not_signed_in_holds_the_ceremony_alone_until_the_organiser_moves_it(visitor):
    day = Day(4, planned_rounds=1).play_by_hand((1, 2, 400, 200), (3, 4, 300, 290))
    stage = visitor().open("stage")
    for key in ("Space", "Space", "Space", "Space", "ArrowLeft"):
        stage.page.keyboard.press(key)
    names = stage.page.locator(".podium .holder b")
    expect(names).to_have_text(["D"])
    day.change(venue="Salle des fêtes")
    stage.sees("Salle des fêtes")
    expect(names).to_have_text(["D"])
    assert day.fresh.ceremony_step is None
    stage.page.wait_for_timeout(3000)
    day.do(screens.show_ceremony_step, 4)
    expect(names).to_have_text(["A", "C", "D"])


def test_the_desk_leads_the_ceremony_by_keys_and_follows_the_stage(at_desk):
    day = Day(4, planned_rounds=1).play_by_hand((1, 2, 400, 200), (3, 4, 300, 290))
    at_desk.open("desk:ceremony").page.locator("h1").click()
    day.do(screens.show_ceremony_step, 3)
    at_desk.sees("Dévoiler")
    for key, step in (("Space", 4), ("ArrowLeft", 3)):
        with at_desk.page.expect_navigation():
            at_desk.page.keyboard.press(key)
        assert day.fresh.ceremony_step == step
