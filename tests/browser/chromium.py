import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.programs import find

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Chromium must call nothing but the server under test.
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def chromium():
    # The headless shell is the same engine, and takes less time for each page.
    program = shutil.which("chromium-headless-shell") or find("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser
        browser.close()
