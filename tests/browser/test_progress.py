"""A long import shows its progress in the page that waits for it."""

import json
from threading import Event

import pytest

from tests.day import Day
from tests.tournament_file.laptops import another_laptop, saved
from tournaments.transfer.imports import file_checks

pytestmark = pytest.mark.browser
# Playwright cannot look at a page that is waiting for the next, so the page itself tells what it shows.
TELL = """() => new MutationObserver(() => {
    const box = document.querySelector(".working"), bar = box && box.querySelector("progress");
    const name = bar && document.getElementById(bar.getAttribute("aria-labelledby"));
    const shown = box && [name.textContent, name.getAttribute("aria-live"), bar.value, bar.max];
    console.log(JSON.stringify(shown));
}).observe(document.body, { childList: true, subtree: true, attributes: true })"""


def test_a_files_sheets_are_counted_until_its_preview_comes(at_desk, monkeypatch):
    with another_laptop():
        data = saved(Day(6).play())
    page, may_go_on, read, texts = at_desk.page, Event(), file_checks.read_written_sheet, []

    def pausing(text):
        texts.append(text)
        assert len(texts) < 3 or may_go_on.wait(60)
        return read(text)

    monkeypatch.setattr(file_checks, "read_written_sheet", pausing)
    page.goto("/desk/add/")
    page.set_input_files("[type=file]", {"name": "open.jarnac", "mimeType": "text/plain", "buffer": data})
    page.evaluate(TELL)
    expected = ["Vérification des feuilles de match…", "polite", 2, 3]
    with page.expect_console_message(
        lambda line: line.text.startswith("[") and json.loads(line.text) == expected
    ):
        page.evaluate("setTimeout(() => document.querySelector('main form button').click())")
    may_go_on.set()
    page.get_by_text("Nouveau tournoi").wait_for()
    assert page.locator(".working").count() == 0


def test_the_bar_goes_once_a_file_is_downloaded(at_desk):
    Day(2)
    (page := at_desk.page).goto("/desk/t/open/export/")
    with page.expect_download():
        page.locator("form[data-progress]").evaluate("form => form.requestSubmit()")
    assert page.locator("[name=progress_ticket]").input_value()
    page.locator(".working").wait_for(state="detached")
