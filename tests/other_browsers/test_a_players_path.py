"""A player's path in Firefox and in WebKit. `--basetemp` says where to leave each page's picture."""

import time

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from selenium.webdriver.common.by import By

from tests.day import Day
from tests.other_browsers.drivers import WIDTH
from tournaments.models import Pairing
from tournaments.services.hall import clock, notices

pytestmark = [pytest.mark.other_browsers, pytest.mark.browser]
LONG = "Marie-Antoinette Wolfeschlegelsteinhausenbergerdorff"
COLOUR_AT_THE_CENTRE = """
const [box, png, done] = arguments, picture = new Image();
picture.onload = () => {
  const canvas = document.createElement("canvas").getContext("2d"), edge = box.getBoundingClientRect();
  canvas.drawImage(picture, -edge.left, -edge.top);
  done([...canvas.getImageData(edge.width / 2, edge.height / 2, 1, 1).data]);
};
picture.src = `data:image/png;base64,${png}`;
"""


def test_a_player_finds_their_table_and_sends_a_sheet_that_the_desk_confirms(phone):
    day = Day(1, planned_rounds=3)
    day.enter("Éloïse Lœuillet")
    phone.go("/t/open/").field("q").send_keys("eloise loeu")
    assert phone.text("#polled") == "Éloïse Lœuillet"
    phone.follow("Éloïse")
    phone.sees("pas encore appariée")

    (game,) = day.play_by_hand((2, 1)).tables()
    phone.sees("contre A")

    phone.follow("Envoyer un résultat")
    phone.field("code").send_keys(Pairing.objects.get(pk=game.id).typed_code.lower())
    phone.follow("Continuer")
    phone.tap("Ajouter les mots")
    for name, text in {"first_score": "25", "second_score": "16", "A1": "trace", "B1": "buts"}.items():
        phone.field(name).send_keys(text)
    phone.tap("Le temps est écoulé")
    phone.driver.refresh()
    phone.sees("L’addition est juste")
    assert "Vérifier" not in phone.text()
    phone.follow("Envoyer le résultat")
    phone.sees("attend la validation")

    phone.sign_in(User.objects.create_superuser("owner"))
    phone.go("/desk/t/open/rounds/1/").sees("25–16 Envoyé", "[data-table]")
    phone.follow("Valider 1 feuille")
    assert day.now(game).is_confirmed
    phone.go("/t/open/").sees("25–16", ".situation")


def test_the_browsers_cache_holds_back_neither_the_clock_nor_a_change(phone):
    day = Day(2).play_by_hand((1, 2))
    day.do(clock.start_clock)
    phone.go("/t/open/pairings/").wake()
    # Long enough for a date kept from the first reply to put the clock out.
    time.sleep(3.5)
    ends_at = day.state.current.clock_ends_at

    def is_right_once_woken():
        phone.wake()
        time.sleep(0.6)
        minutes, seconds = map(int, phone.text("[data-ends-at]").split(":"))
        return 60 * minutes + seconds == pytest.approx((ends_at - timezone.now()).total_seconds(), abs=2.5)

    # A busy machine may spoil one reading. A kept date would spoil them all, and more each time.
    phone.until(is_right_once_woken, "the clock is out")

    day.do(notices.announce, "Le repas est servi")
    phone.wake()
    phone.sees("Le repas est servi")
    assert phone.evaluate("document.querySelectorAll('.offline:not([hidden])').length") == 0


def test_pages_fit_a_phone(phone, tmp_path):
    day = Day(1, planned_rounds=1, finalists=2)
    day.enter(LONG, club=LONG)
    (game,) = day.open_round()
    day.type_sheet(game, "end: time\nboard A: WAGON, SITUATION\nboard B: BUTS")
    (final,) = day.open_round()
    pages = ["", "me/1/", "players/2/", "pairings/", "standings/", "cross-table/", "records/", "rules/"]
    pages += ["judge/?word=wagon", f"games/{game.id}/", "screen/"]
    paths = ["/", "/f/open/", "/nowhere", f"/r/{Pairing.objects.get(pk=final.id).link_code}/"]
    for number, path in enumerate(paths + [f"/t/open/{page}" for page in pages]):
        phone.go(path).evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        phone.driver.save_screenshot(tmp_path / f"{number:02}.png")
        assert phone.evaluate("document.documentElement.scrollWidth") <= WIDTH, path


def test_the_desk_fits_a_phone(phone, django_user_model):
    Day(14).open_round()
    phone.sign_in(django_user_model.objects.create_superuser("owner"))
    for page in ("settings/", "players/", "hall/", "standings/prizes/"):
        phone.go(f"/desk/t/open/{page}")
        phone.evaluate("document.querySelectorAll('main details').forEach((one) => one.open = true)")
        assert phone.evaluate("document.documentElement.scrollWidth") <= WIDTH, page


def test_the_projector_cuts_no_name(phone):
    day = Day(1)
    day.enter(LONG)
    day.open_round()
    phone.go("/t/open/screen/").sees(LONG)
    names = "[...document.querySelectorAll('.who')]"
    assert phone.evaluate(f"{names}.filter((name) => name.scrollWidth > name.clientWidth).length") == 0


def test_the_box_for_a_stolen_word_stands_out_from_the_board(phone):
    (game,) = Day(2).open_round()
    phone.go(f"/r/{Pairing.objects.get(pk=game.id).link_code}/").tap("Ajouter les mots")
    box = phone.driver.find_element(By.CSS_SELECTOR, ".typed-row [type=checkbox]")
    phone.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", box)

    def is_light():
        # WebKit's picture of a single element is all black.
        window = phone.driver.get_screenshot_as_base64()
        return min(phone.driver.execute_async_script(COLOUR_AT_THE_CENTRE, box, window)) > 200

    phone.until(is_light, "the box is dark")
