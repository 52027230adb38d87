"""Pages on an old phone, with no script, with a script that fails, and with no wifi."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.browser.desk import send_totals
from tests.browser.old_phone import SMALL_PHONE, age
from tests.day import Day
from tournaments.models import Pairing, Submission
from tournaments.services import jobs
from tournaments.services.hall import notices
from tournaments.services.setup import tournament_settings, tournaments

pytestmark = pytest.mark.browser
NOT_SENT, FROZEN = "pas de connexion", "ne se met pas à jour toute seule"
LONG = "Marie-Antoinette Wolfeschlegelsteinhausenbergerdorff"
# Each flex or grid box that has a gap, by its place in the page. Buttons differ, so they are not counted.
BOXES_WITH_A_GAP = """() => [...document.querySelectorAll("body :not(button)")].map((box, place) =>
  parseFloat(getComputedStyle(box).columnGap) > 0 ? place : null).filter((place) => place !== null)"""
TOUCHING = """(places) => [...document.querySelectorAll("body :not(button)")].filter((box, place) => {
  if (!places.includes(place)) return false;
  const edges = [...box.childNodes].filter((node) => node.tagName || node.data.trim()).map((node) => {
    const range = new Range();
    range.selectNode(node);
    return (node.tagName ? node : range).getBoundingClientRect();
  }).filter((edge) => edge.width);
  return edges.some((a) => edges.some((b) =>
    a !== b && a.top < b.bottom - 1 && b.top < a.bottom - 1 && Math.abs(b.left - a.right) < 1.5));
}).map((box) => box.className || box.tagName)"""
MISSHAPEN_TILES = """() => [...document.querySelectorAll(".board .tile, .board .hole, .brand .tile")]
  .filter((tile) => tile.offsetWidth && Math.abs(tile.offsetHeight / tile.offsetWidth - 1) > 0.25).length"""


@pytest.fixture
def old_phone(visitor):
    phone = age(visitor(size=SMALL_PHONE))
    phone.page.clock.install()
    return phone


def one_game():
    day = Day(2, planned_rounds=3).play_by_hand((1, 2))
    return day, day.tables()[0]


def open_sheet(phone, game):
    return phone.go(f"/r/{Pairing.objects.get(pk=game.id).link_code}/")


def let_it_poll(visitor):
    visitor.page.clock.fast_forward(5000)


def notice(visitor, words):
    return visitor.page.locator(".notice", has_text=words)


def test_an_old_phone_finds_a_name_follows_the_round_and_sends_a_sheet(old_phone):
    day = Day(1, planned_rounds=3)
    day.enter("Éloïse Lœuillet-N’Diaye")
    old_phone.open("start").page.locator("[data-filter]").fill("ELOISE lœuillet n'diaye")
    day.enter("Zoé Tardif")
    day.enter("Yves Tardif")
    let_it_poll(old_phone)
    old_phone.sees("Zoé Tardif")
    assert old_phone.texts("[data-name]:visible") == ["Éloïse Lœuillet-N’Diaye"]
    old_phone.press("Éloïse")
    game = day.play_by_hand((2, 1), (3, 4)).game_of(2)
    let_it_poll(old_phone)
    old_phone.sees("contre A")

    open_sheet(old_phone, game).unfold("Ajouter les mots")
    old_phone.page.locator("[name=A1]").fill("trace")
    old_phone.page.locator("[name=B1]").fill("buts")
    old_phone.choose("Fin de la partie", "Le temps est écoulé")
    old_phone.page.reload()
    old_phone.press("Vérifier")
    expect(old_phone.page.locator("#recheck .echo")).to_be_in_viewport()
    assert not Submission.objects.exists()
    send_totals(old_phone, 25, 16)
    assert day.now(game).score == (25, 16)
    day.score(game, 25, 16, version=day.now(game).version)
    let_it_poll(old_phone)
    old_phone.sees("Résultat validé")
    expect(old_phone.page.locator("#frozen")).to_have_attribute("hidden", "")


def test_a_sheet_waits_for_the_wifi_and_says_so(old_phone):
    day, game = one_game()
    page = open_sheet(old_phone, game).page
    page.context.set_offline(True)
    page.locator("[name=first_score]").fill("300")
    page.locator("[name=second_score]").fill("200")
    page.locator("[data-main-button]").click()
    expect(notice(old_phone, NOT_SENT)).to_be_in_viewport()
    page.context.set_offline(False)
    old_phone.press("Envoyer le résultat")
    assert day.now(game).score == (300, 200)


def test_a_script_that_fails_does_not_keep_a_sheet_from_being_sent(old_phone):
    day, game = one_game()
    old_phone.page.add_init_script(
        "delete XMLHttpRequest.prototype.send; delete window.fetch;"
        "addEventListener('error', (error) => error.preventDefault())"
    )
    send_totals(open_sheet(old_phone, game), 300, 200)
    assert day.now(game).score == (300, 200)


def test_with_no_script_a_sheet_is_sent_and_pages_say_that_they_stand_still(visitor):
    day, game = one_game()
    phone = visitor(size=SMALL_PHONE, java_script_enabled=False)
    send_totals(open_sheet(phone, game), 300, 200)
    day.score(game, 300, 200, version=day.now(game).version)
    expect(notice(phone, FROZEN)).to_be_visible()
    phone.press("L’actualiser")
    phone.sees("Résultat validé")
    for route in ("standings", "screen"):
        expect(notice(phone.open(route), FROZEN)).not_to_have_attribute("hidden", "")


def test_a_page_that_cannot_be_kept_up_to_date_says_why(old_phone):
    day = Day(2)
    page = old_phone.open("pairings").page
    page.context.set_offline(True)
    let_it_poll(old_phone)
    expect(notice(old_phone, "Connexion perdue")).to_be_visible()

    # Woken, it does not wait for its next turn.
    old_phone.pause_the_clock()
    page.context.set_offline(False)
    day.do(notices.announce, "Le repas est servi")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    old_phone.sees("Le repas est servi")
    expect(notice(old_phone, "Connexion perdue")).to_be_hidden()

    day.do(tournaments.delete_tournament)
    let_it_poll(old_phone)
    expect(notice(old_phone, FROZEN)).not_to_have_attribute("hidden", "")
    expect(notice(old_phone, "Connexion perdue")).to_be_hidden()


def test_a_scorekeeper_works_on_an_old_phone(visitor):
    day, game = one_game()
    desk = age(visitor(User.objects.create_superuser("owner"), size=SMALL_PHONE))
    desk.page.clock.install()
    desk.open("desk:players").page.locator("#here-1 button").click()
    desk.sees("Présents : 1 sur 2")
    desk.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    desk.press("Pointer", desk.page.locator("#here-2"))
    desk.sees("Présents : 2 sur 2")

    desk.open("desk:round", 1).type_at_the_cursor("1\n300\n200")
    desk.sees("A gagne 300 à 200")
    day.score(game, 310, 200)
    let_it_poll(desk)
    expect(desk.row(1)).to_contain_text("310–200")
    expect(desk.page.locator("#next-step")).to_contain_text("Apparier la ronde 2")


def test_what_an_update_brings_to_the_desk_is_checked_as_it_is_typed(at_desk):
    day, game = one_game()
    day.type_sheet(game, "end: time\nboard A: BLEUZ, MER\nboard B: BUTS")
    day.do(tournament_settings.change_settings, rules="standard")
    by_htmx = []
    at_desk.page.on("request", lambda sent: "hx-request" in sent.headers and by_htmx.append(sent.method))
    at_desk.open("desk:referee").page.locator("progress").wait_for()
    jobs.run_waiting()
    expect(at_desk.page.locator("progress")).to_have_count(0)
    at_desk.page.locator("[name=previous_word]").fill("bleu")
    at_desk.sees("Refuser le mot BLEUZ A gagne 25 à 16")
    assert "GET" not in by_htmx, "htmx polls as well"


def test_pages_keep_their_shape_without_newer_css(visitor):
    day = Day(1, planned_rounds=1, finalists=2)
    day.enter(LONG)
    (game,) = day.open_round()
    day.type_sheet(game, "end: time\nboard A: WAGON, SITUATION\nboard B: BUTS")
    (final,) = day.open_round()
    owner = User.objects.create_superuser("owner")
    new, old = visitor(owner, SMALL_PHONE), age(visitor(owner, SMALL_PHONE))
    paths = [f"/t/open/{path}" for path in ("", "me/1/", "standings/", "pairings/", f"games/{game.id}/")]
    paths += [f"/r/{Pairing.objects.get(pk=final.id).link_code}/", "/desk/t/open/rounds/2/"]
    for path in [*paths, "/t/open/screen/"]:
        for phone in (new, old):
            if path not in paths:
                phone.page.set_viewport_size({"width": 1024, "height": 768})
            phone.go(path).page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert old.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert old.page.evaluate(MISSHAPEN_TILES) == 0, path
        assert old.page.evaluate(TOUCHING, new.page.evaluate(BOXES_WITH_A_GAP)) == [], path
    for part in (".slide:visible", ".strip .qr"):
        assert old.page.locator(part).bounding_box() == new.page.locator(part).bounding_box()
