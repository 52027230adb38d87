"""What an open round page learns by itself."""

import pytest
from playwright.sync_api import expect

from jarnac_site.storage import folders
from tests.day import Day
from tournaments.services.hall import clock

pytestmark = pytest.mark.browser


def test_a_missing_stick_latecomers_and_the_clock_show_without_a_reload(at_desk, monkeypatch):
    day = Day(4)
    day.open_round()
    page = at_desk.page
    page.goto("/desk/t/open/rounds/1/")
    monkeypatch.setitem(folders.troubles, "second", folders.BackupTrouble.SECOND_MISSING)
    day.enter("Late")
    day.enter("Later")
    day.do(clock.start_clock)
    for text in ("La clé USB est-elle branchée", "Les apparier", "Pause"):
        expect(page.get_by_text(text)).to_be_visible()
