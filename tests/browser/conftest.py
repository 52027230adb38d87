import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import LAPTOP, OFFLINE
from tests.programs import find

expect.set_options(timeout=15_000)


@pytest.fixture
def window():
    """Opens a browser of its own each time. The test fails on a script's error, or a call to another host."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find("chromium"), args=OFFLINE)

        def open_window(size=LAPTOP, **options):
            page = browser.new_context(viewport=size, **{"locale": "fr-FR", **options}).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.on(
                "request",
                lambda sent: (
                    sent.url.startswith(("http://127.0.0.1", "data:", "file:")) or faults.append(sent.url)
                ),
            )
            page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
            page.on("dialog", lambda dialog: dialog.accept())
            return page

        yield open_window
        browser.close()
    assert not faults
