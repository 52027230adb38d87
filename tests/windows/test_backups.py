"""Restoring from the site, whose other processes hold the database open."""

import pytest

from tests.laptop import SiteSession
from tests.windows.files import GARBAGE, fill_with_garbage, zero_a_page

pytestmark = pytest.mark.windows


def test_the_site_restores_over_a_zeroed_page_and_then_from_its_own_backup(laptop):
    def restore(content):
        return owner.submit("/desk/backups/restore/", {"file": content}, overwrite="on").text

    zero_a_page(laptop.folder / "jarnac.sqlite3")
    with laptop.serving() as window:
        owner, phone = laptop.owner(window), SiteSession(laptop.address)
        first, second, *_ = laptop.desk.games()
        assert "301" not in phone.page("/t/open/pairings/").text
        assert "not a backup" in restore(GARBAGE)
        assert "The backup is restored" in restore((laptop.folder / "copy").read_bytes())
        assert laptop.desk.score(first, 301, 250).ok
        assert "301" in phone.page("/t/open/pairings/").text

        downloaded = owner.submit("/desk/backups/download/").content
        assert laptop.desk.score(second, 302, 250).ok
        assert "The backup is restored" in restore(downloaded)
        assert [game["first_score"] for game in laptop.desk.games()] == [301, None, None, None]
    assert [row["first_score"] for row in laptop.stored("results")] == ["301"]
    assert list((laptop.folder / "scratch").iterdir()) == []


def test_the_rescue_page_restores_over_garbage(laptop):
    fill_with_garbage(laptop.folder / "jarnac.sqlite3")
    with laptop.serving() as window:
        browser, link = SiteSession(laptop.address), window.path("rescue")
        assert browser.page(link).ok
        restored = browser.submit(link, {"file": (laptop.folder / "copy").read_bytes()})
        assert "The backup is restored" in restored.text
        assert laptop.desk.score(laptop.desk.games()[0], 301, 250).ok
    assert [row["first_score"] for row in laptop.stored("results")] == ["301"]
