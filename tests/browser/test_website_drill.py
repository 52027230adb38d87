"""A served laptop publishes a festival to a real host, through every fault, while two phones read it."""

import re
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from publishing.sending.manifest import MANIFEST
from tests.browser.chromium import PHONE
from tests.browser.desk import Desk
from tests.day import LATE_JARNAC
from tests.laptop import Laptop
from tests.programs import wait_for
from tests.publishing.laptop_online import online
from tests.publishing.web_host import CLUBS_OWN, FOLDER, PASSWORD, web_host
from tests.publishing.website import broken_links

pytestmark = [pytest.mark.drill, pytest.mark.browser]
PAGE, PAIRINGS = "/desk/online/festival/open/", "t/open/pairings.html"


@pytest.fixture
def host():
    with web_host() as host:
        yield host


@pytest.fixture
def laptop(tmp_path, host):
    laptop = Laptop(tmp_path, SSL_CERT_FILE=str(host.certificate)).with_a_round(16)
    (tmp_path / "b.csv").write_text("name,email\nAnne Roux,anne@example.org\nLuc Blanc,\n", encoding="utf-8")
    laptop.run("create", "b", "--festival", "open")
    laptop.run("import_players", "b", "b.csv")
    laptop.desk = laptop.api(laptop.token())
    return laptop


@contextmanager
def read_all_along(host):
    """Follow every link over and over. No file is removed meanwhile, so none may be missing."""
    is_over, broken = threading.Event(), []

    def read():
        while not is_over.wait(0.2):
            broken.extend(broken_links(host.folder))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield
    finally:
        is_over.set()
        reader.join()
    assert broken == []


def state(laptop):
    return laptop.desk.call("GET", "../../online/festival/open/").json()


def set_up(desk, host, transport):
    details = host.details(transport)
    desk.go("/desk/f/open/hall/").press("Publier sur le site du club")
    for name in ("transport", "language"):
        desk.page.locator(f"[name={name}]").select_option(details.pop(name))
    for name, value in details.items():
        desk.page.locator(f"main [name={name}]").fill(str(value))
    desk.press("Enregistrer et tester")
    if transport == "sftp":
        desk.sees(host.fingerprint)
        desk.press("Accepter cette clé")
    desk.sees("Le test a réussi")
    desk.press("Voir ce qui sera public")
    assert host.files().keys() == CLUBS_OWN.keys()
    desk.press("Publier, et tenir à jour")
    desk.sees(re.compile(r"Publié à \d+\sh\s\d\d"))


@pytest.mark.parametrize("transport", ["sftp", "ftps"])
def test_the_site_catches_up_after_every_fault_and_is_never_broken(laptop, host, window, transport):
    desk, games = Desk(window(base_url=laptop.address)), []
    phone, old_phone = Desk(window(PHONE)), Desk(window(PHONE, java_script_enabled=False))

    def result_meets(problem):
        score = 300 + len(games)
        assert laptop.desk.score(games.pop(), score, 250).ok
        wait_for(lambda: state(laptop)["problem"] == problem)
        assert f"{score}–250" not in online(host, PAIRINGS)
        desk.go("/desk/t/open/players/").sees("Rien n’est publié depuis")
        return f"{score}–250"

    def catches_up(score):
        wait_for(lambda: score in online(host, PAIRINGS))
        phone.sees(score)
        wait_for(lambda: state(laptop)["state"] == "published")

    with read_all_along(host):
        with laptop.serving() as server:
            desk.go(re.search(r"/link/\S+", laptop.run("signin_link"))[0])
            set_up(desk, host, transport)
            games += laptop.desk.games()
            with_a_sheet = games.pop(0)
            phone.go(host.address).press("Player 1")
            phone.sees("Table")
            phone.press("Tables")

            wait_for(lambda: not state(laptop)["files_left"])
            host.link.cut_after(1500)
            score = result_meets("cut")
            host.link.mend()
            catches_up(score)

            host.fill_the_disk()
            score = result_meets("full")
            host.free_the_disk()
            catches_up(score)

            host.set_password(PASSWORD.upper())
            host.hang_up()
            score = result_meets("bad-password")
            desk.go(PAGE).page.locator("[name=password]").fill(PASSWORD.upper())
            desk.press("Enregistrer et tester")
            catches_up(score)

            if transport == "sftp":
                fingerprint = host.start_ssh()
                score = result_meets("changed-key")
                desk.go(PAGE).sees(fingerprint)
                desk.press("Accepter cette clé")
                catches_up(score)

            # The laptop dies while it is sending.
            host.link.round_trip, sent = 0.3, host.link.bytes_sent
            assert laptop.desk.call("PUT", f"games/{with_a_sheet['id']}/result/", sheet=LATE_JARNAC).ok
            wait_for(lambda: host.link.bytes_sent > sent + 1000)
            server.kill()
        host.link.round_trip = 0
        with laptop.serving():
            catches_up("97–72")
            wait_for(lambda: (host.folder / f"t/open/games/{with_a_sheet['id']}-moves.html").exists())

    # The laptop is closed, and the site stays.
    for reader in (phone, old_phone):
        reader.go(host.address + "t/open/standings.html").sees("Player 16")
        reader.press("Tables")
        reader.press("97–72")
        reader.press("Rejouer la partie")
        reader.sees("pose MER")
    expect(old_phone.page.frame_locator("iframe").locator("body")).to_contain_text("Mis à jour le")
    assert not any(b"anne@example.org" in content for content in host.files().values())
    assert not any(PASSWORD in log.read_text().lower() for log in laptop.folder.rglob("*.log"))

    with laptop.serving():
        assert f"{FOLDER}/{MANIFEST}" in host.files()
        desk.go(PAGE).press("Le retirer du site")
        desk.sees("Rien n’est en ligne")
    assert host.files() == {path: text.encode() for path, text in CLUBS_OWN.items()}
