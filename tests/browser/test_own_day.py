"""One person, on one phone, through two events of a festival and the next club night."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from seasons.services import events
from tests.browser.chromium import PHONE
from tests.browser.desk import Desk
from tests.day import Day
from tests.seasons.club import Club
from tests.timed_day import SATURDAY, at
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import entering
from tournaments.services.hall import notices

pytestmark = pytest.mark.browser
NAMES = "Odile Marchais", "Marcel Marchais", "Jean-François Charpentier", "Zoé Vidal"
BOARDS = "score: 61-41\nend: time\nboard A:\nMAISON\nTRACE\nboard B:\nLIVRE\nBUTS"


def fits(phone):
    """Whether nothing needs scrolling sideways, on the page or in a table."""
    boxes = phone.page.locator("html, .scroll")
    return boxes.evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")


@pytest.mark.parametrize("has_scripts", [True, False], ids=["with scripts", "without"])
def test_a_name_is_chosen_once(visitor, window, monkeypatch, tmp_path, has_scripts):
    def it_is(day):
        monkeypatch.setattr(timezone, "now", lambda: at(8, day))

    def catch_up():
        if has_scripts:
            phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        else:
            phone.press("Actualiser")

    def shows(words):
        expect(phone.page.locator(".situation")).to_contain_text(words)
        assert fits(phone)

    it_is(SATURDAY)
    club = Club()
    singles = club.event(
        name="Open de Cognac", format="swiss", planned_rounds=2, date=SATURDAY, venue="Salle des fêtes"
    )
    pairs = club.event(name="Doublettes", format="swiss", planned_rounds=1, date=SATURDAY)
    for name in NAMES:
        singles.enter(name)
    for team in (NAMES[::2], NAMES[1::2]):
        pairs.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, team))))
    singles.do(notices.set_start_times, {1: at(9), 2: at(14)})
    pairs.do(notices.set_start_times, {1: at(11)})
    singles.open_round()

    phone = visitor(size=PHONE, java_script_enabled=has_scripts).go("/f/home/")
    phone.press("Odile Marchais")
    phone.go("/")
    shows(f"Ronde 1 Début · samedi 09:00 Table {singles.game_of(1).table}")
    singles.type_sheet(singles.game_of(1), BOARDS)
    singles.finish_round()
    pairs.open_round()
    catch_up()
    shows("samedi 11:00")
    shows("contre Marcel Marchais & Zoé Vidal")
    phone.sees("Prochaine ronde : samedi 14:00")
    pairs.finish_round()
    singles.play()
    phone.go("/t/e1/cross-table/").sees("Victoire contre le n°")
    assert fits(phone)

    it_is(friday := SATURDAY + timedelta(6))
    evening = Day.of(
        club.do(events.start_evening, date=friday, like=Day(slug="model", format="free-play").fresh)
    )
    evening.record(NAMES[0], NAMES[3])
    phone.go("/")
    shows("contre Zoé Vidal")
    phone.sees("Doublettes 6 mars 2027 Classement final : 1re place sur 2")
    phone.sees("place · Points" if has_scripts else "Mon rang, ma cote")
    phone.download("Garder mes parties").rename(file := tmp_path / "parties.html")
    phone.go(f"/t/{evening.fresh.slug}/")
    shows("Vous commencez")

    phone.press("Choisir un autre nom")
    phone.press("Zoé Vidal")
    shows("contre Odile Marchais")
    phone.press("Odile Marchais", phone.page.locator(".people"))
    shows("contre Zoé Vidal")

    at_home = Desk(window(PHONE, java_script_enabled=False, offline=True)).go(file.as_uri())
    assert at_home.texts(".participant") == ["Odile Marchais"] * 2
    expect(at_home.page.get_by_role("img", name="MAISON, 36")).to_be_visible()
    assert fits(at_home)
