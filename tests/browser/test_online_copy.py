"""A phone reads the copy from a sub-folder of a host that lets it cache everything, and from a disk."""

import os
import time
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import simulate_game, write_sheet
from publishing.copy import HEARTBEAT, Options, heartbeat
from tests.day import LATE_JARNAC, Day
from tests.festival.divisions import two_divisions
from tests.pages.desk import words
from tests.publishing.copies import Copy
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services.hall import notices

pytestmark = [pytest.mark.django_db, pytest.mark.browser]
SMALL_PHONE = {"width": 360, "height": 740}


class CachingHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_arguments):
        pass


class Host:
    def __init__(self, root, port):
        self.folder, self.address = root / "club" / "2026", f"http://127.0.0.1:{port}/club/2026/"

    def publish(self, subject):
        copy, now = Copy(subject, language="fr"), timezone.now()
        copy.write_to(self.folder)
        online = {path: one.version for path, one in copy.files.items()}
        (self.folder / HEARTBEAT).write_bytes(heartbeat(subject, Options(), online, now, now).content())

    def hear_nothing_for(self, delay):
        os.utime(self.folder / HEARTBEAT, (time.time() - delay.total_seconds(),) * 2)


@pytest.fixture
def host(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield Host(tmp_path, server.server_port)
        server.shutdown()


@pytest.fixture
def phone(window):
    """Opens a phone. The test fails if it asks for a file that is not there."""
    missing = []

    def open_phone(**options):
        page = window(SMALL_PHONE, **options)
        page.on("response", lambda reply: reply.status == 404 and missing.append(reply.url))
        return page

    yield open_phone
    assert missing == []


def tap(page, text):
    page.get_by_role("link", name=text).first.click()


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text, use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]


def catch_up(page):
    """Spare the test the few seconds before the page asks by itself."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_phone_is_remembered_and_follows_the_day(host, phone):
    first, second = two_divisions()
    festival, page = first.fresh.festival, phone()
    host.publish(festival)
    page.goto(host.address)
    page.get_by_role("searchbox").fill("zoe")
    expect(page.locator("[data-name]:visible")).to_have_count(1)
    tap(page, "Zoé Noir")
    sees(page, "Mis à jour le")
    expect(page.locator("h1:visible")).to_have_text("Zoé Noir")

    second.play_by_hand((3, 1), (2, 4))
    host.publish(festival)
    sees(page, "contre Anne Roux")
    second.type_sheet(second.game_of(3), LATE_JARNAC)
    host.publish(festival)
    catch_up(page)
    sees(page, "97–72")

    tap(page, "Classement")
    expect(page.locator("tr[aria-current]")).to_contain_text("Zoé Noir")
    sees(page, "Zoé Noir")
    tap(page, "Ma table")
    sees(page, "97–72")
    tap(page, "Toutes mes parties")
    sees(page, "contre Anne Roux")
    tap(page, "97–72")
    sees(page, "Rejouer")
    tap(page, "Rejouer")
    tap(page, "Suivant")
    sees(page, "2/10")
    expect(page.locator(".board:visible .tile")).to_have_text(list("MER"))

    page.goto(host.address)
    sees(page, "contre Anne Roux")
    host.hear_nothing_for(timedelta(minutes=10))
    catch_up(page)
    sees(page, "Pas de nouvelles de la salle")
    page.get_by_role("button", name="Oublier").click()
    page.goto(host.address + "t/b/")
    sees(page, "Trouvez votre nom")


def test_a_day_on_the_festivals_page_has_each_announcement_once(host, phone):
    first, second = two_divisions()
    first.enter("Zoé Noir")
    festival, page = first.fresh.festival, phone()
    host.publish(festival)
    page.goto(host.address)
    tap(page, "Zoé Noir")
    page.goto(host.address)
    expect(page.locator(".situation")).to_have_count(2)
    first.do(notices.announce, "Reprise à 14 h", whole_festival=True)
    second.do(notices.announce, "Salle du haut")
    host.publish(festival)
    catch_up(page)
    expect(page.locator(".announcement:visible")).to_have_text(["Reprise à 14 h", "Salle du haut"])


def test_a_copy_that_was_left_in_mid_play_promises_nothing_and_becomes_an_archive(host, phone):
    host.publish(Day(4, planned_rounds=3).play().fresh)
    page = phone()
    host.hear_nothing_for(timedelta(hours=15))
    page.goto(host.address)
    sees(page, "Pas de nouvelles de la salle")
    host.hear_nothing_for(timedelta(days=8))
    catch_up(page)
    expect(page.locator("#updated")).to_contain_text("Mis à jour le")
    expect(page.locator(".warning:visible")).to_have_count(0)
    assert "rattrapera" not in (host.folder / HEARTBEAT).read_text("utf-8")


@pytest.mark.parametrize("way", ["without scripts", "from a disk"])
def test_a_table_a_card_and_a_game_need_no_script_and_no_server(host, phone, way):
    day = two_divisions()[1].play_by_hand((3, 1), (2, 4, 300, 200))
    day.type_sheet(day.game_of(3), LATE_JARNAC)
    host.publish(day.fresh)
    page = phone(java_script_enabled=way == "from a disk")
    page.goto((host.folder / "index.html").as_uri() if way == "from a disk" else host.address)
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Mis à jour le")
    tap(page, "Zoé Noir")
    sees(page, "contre Anne Roux")
    expect(page.locator("h1:visible")).to_have_text("Zoé Noir")
    tap(page, "Toutes mes parties")
    sees(page, "97–72")
    tap(page, "97–72")
    tap(page, "Rejouer")
    sees(page, "1/10" if way == "from a disk" else "pose SOLEIL")


def test_each_step_of_a_replay_has_the_laptops_boards(host, phone, client):
    day = Day(2)
    (game,) = day.open_round()
    book = rule_book(day.fresh)
    day.type_sheet(game, write_sheet(simulate_game(book.rules, book.lexicon, Random(1))))
    host.publish(day.fresh)
    page, laptop = phone(), phone()

    def boards(shown):
        parts = shown.locator(".move, .board :is(.line, figcaption, .aside):visible").all_text_contents()
        return words(" ".join(parts)).split()

    for step in (1, 2, 30, 31, 12, 60, 200):
        page.goto(f"{host.address}games/{game.id}-moves.html#step-{step}")
        sees(page, f"{step}/")
        drawn = client.get(f"/t/open/games/{game.id}/?step={step}", headers={"Accept-Language": "fr"}).text
        laptop.set_content(drawn[drawn.index("<main") :])
        assert "".join(boards(page)) == "".join(boards(laptop))
    sees(page, "volé par un Jarnac")
    assert (host.folder / f"games/{game.id}-moves.html").stat().st_size < 40_000
