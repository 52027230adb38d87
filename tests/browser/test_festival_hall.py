"""A festival's prize-giving, on one screen."""

import pytest
from playwright.sync_api import expect

from tests.day import Day
from tests.programs import wait_for
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.selectors.festival_ceremony import running_order

pytestmark = pytest.mark.browser


def test_the_space_bar_runs_through_every_event_and_the_projector_follows(at_desk, phone):
    main = Day(2, planned_rounds=1).play()
    festival = main.fresh.festival
    pairs = Day(2, slug="paires", festival=festival, planned_rounds=1).play()
    at_desk.open("desk:festival_ceremony")
    projector, stage = phone.open("festival_screen").page, at_desk.open("festival_stage").page
    for step in range(last := len(ceremony_slides(pairs.state)) + 1):
        stage.keyboard.press("Space")
        expect(stage.locator(f'[data-step="{step}"]')).to_be_visible()
    wait_for(lambda: running_order(festival).step == last - 1)
    for screen in (stage, projector):
        expect(screen.locator(".show-opening .winner-name")).to_have_text("Open")
    at_desk.open("desk:festival_ceremony").press("Terminer la cérémonie")
    expect(projector.locator(".slide").first).to_be_visible()
