"""A round's clock in Chromium, while the server's clock or the browser's own is set."""

import os
import re
import time
from email.utils import parsedate_to_datetime
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.day import Day
from tests.laptop import Laptop
from tests.programs import wait_for
from tournaments.services.hall import clock

pytestmark = pytest.mark.browser

NEARLY_ALL_LEFT = re.compile(r"^(45:0\d|4[34]:\d\d)$")
# Keeps every figure that the page shows, however briefly.
RECORD_THE_CLOCK = """() => {
  window.seen = new Set();
  setInterval(() => seen.add(document.querySelector("[data-ends-at]").textContent.trim()), 50);
}"""


@pytest.mark.parametrize("hours", [-1, 1])
def test_setting_the_devices_own_clock_changes_nothing_even_offline(phone, hours):
    day = Day(2, round_minutes=45)
    day.open_round()
    day.do(clock.start_clock)
    shown = (page := phone.open("pairings").page).locator("[data-ends-at]")
    expect(shown).to_have_text(NEARLY_ALL_LEFT)
    page.context.set_offline(True)
    page.evaluate(f"() => {{ const real = Date.now; Date.now = () => real() + {hours} * 3600e3; }}")
    expect(shown).not_to_have_text(shown.text_content())
    assert NEARLY_ALL_LEFT.match(shown.text_content())


@pytest.mark.drill
def test_setting_the_laptops_clock_changes_no_rounds_clock(window, tmp_path):
    """libfaketime sets the clock for the server alone, including the part of it that is not Python."""
    if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("libfaketime is not installed")
    laptop, offset = Laptop(tmp_path).with_a_round(2), tmp_path / "offset"
    laptop.token()
    owners_link = laptop.run("signin_link").strip().partition("/link/")[2]
    offset.write_text("+0")
    laptop.variables |= {
        "LD_PRELOAD": str(library),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }

    def hours_ahead():
        date = requests.get(f"{laptop.address}/healthz", timeout=60).headers["Date"]
        return round((parsedate_to_datetime(date).timestamp() - time.time()) / 3600)

    def set_clock(hours):
        (new := tmp_path / "new").write_text(f"{hours:+}h")
        new.replace(offset)
        wait_for(lambda: hours_ahead() == hours, 20)

    with laptop.serving():
        desk, projector = (window(base_url=laptop.address) for _ in range(2))
        desk.goto(f"/link/{owners_link}")
        set_clock(-1)
        desk.goto("/desk/t/open/rounds/1/")
        desk.locator("#round-clock button").click()
        projector.goto("/t/open/screen/")
        clocks = [page.locator("[data-ends-at]").first for page in (desk, projector)]
        for shown in clocks:
            expect(shown).to_have_text(NEARLY_ALL_LEFT)
            shown.page.evaluate(RECORD_THE_CLOCK)
        for hours in (2, -3):
            ends_at = clocks[0].get_attribute("data-ends-at")
            set_clock(hours)
            for shown in clocks:
                expect(shown).not_to_have_attribute("data-ends-at", ends_at)
        for page in (desk, projector):
            assert [text for text in page.evaluate("[...seen]") if not NEARLY_ALL_LEFT.match(text)] == []
