import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.volunteer import Spectator, Volunteer
from tests.day import Day
from tests.live_day import LiveDay
from tournaments.selectors.results import findings

pytestmark = pytest.mark.browser
LONG = "Marie-Antoinette de la Rochefoucauld-Doudeauville et Wolfeschlegelsteinhausenbergerdorff"
SPILLING = """() => [...document.querySelectorAll(".live-game *:not(svg *), #jarnac *")].filter((one) => {
    const box = one.getBoundingClientRect();
    const isTooLow = innerWidth > 800 && box.bottom > innerHeight + 1;
    const isOff = box.left < -1 || box.right > innerWidth + 1 || isTooLow;
    const overflows = one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1;
    return isOff || (one.matches("[data-fit]") && overflows);
}).map((one) => one.className)"""


def test_a_game_with_a_jarnac_an_undo_a_question_and_a_lost_reply(at_desk, phone):
    day = Day(2)
    [game] = day.open_round()
    volunteer, watcher = Volunteer(at_desk.page).follow(), Spectator(phone.page).watch()
    volunteer.type("oie - olive")
    watcher.sees_a_jarnac("OLIVE")
    volunteer.type("olives").undo().has_boards("", "OLIVE")

    # The draw waits behind the question.
    volunteer.type("rat k").sees("Quel est le coup joué")
    volunteer.answer("pose RAT").has_boards("", "OLIVE RAT")
    volunteer.type("xov").sees("XOV n’est pas dans le dictionnaire")
    volunteer.page.keyboard.press("Escape")
    expect(volunteer.page.locator("#typed")).to_have_value("xov")

    # The first is saved, and its reply never comes.
    volunteer.page.route("**/move/", lambda route: (route.fetch(), route.abort()), times=1)
    volunteer.type("tare s", waits=False).sees("Connexion perdue. Continuez la saisie")
    volunteer.wait().has_boards("", "OLIVE TARE")
    watcher.has_scores(0, 41)

    volunteer.record().sees("La feuille est enregistrée")
    watcher.sees(f"{game.second} gagne 41 à 0")
    assert findings.sheet_of(day.now(game)).report.verdict == "valid"
    assert day.fresh.live_games.get().steps.splitlines()[-3:] == ["B draw K", "B play RAT > TARE", "B draw S"]


def test_a_move_leaves_the_commentators_half_typed_rack(at_desk):
    day = Day(2)
    followed = LiveDay(day, day.open_round()[0])
    rack = at_desk.open("desk:commentary").page.locator("[name=rack_b]")
    rack.fill("ENP")
    rack.blur()
    followed.type("OIE")
    at_desk.sees("pose OIE")
    assert rack.input_value() == "ENP"


def test_nothing_is_cut_on_the_stage(visitor):
    day = Day(name=LONG)
    for number in range(4):
        day.enter(f"{LONG} {number}")
    first, second = (LiveDay(day, game) for game in day.open_round())
    rows = "SITUATION CHANCELER FACILITER MADRAGUES GROGNARDE EVITABLES LARYNGIEN"
    for word in rows.split():
        first.insist(word, f"A play {word}")
    first.insist("=" + "E" * 30, "A rack " + "E" * 30)
    second.type("CHANTIER -")
    watcher = Spectator(visitor(reduced_motion="reduce").page).watch()
    second.type("CHANTIERS")
    watcher.sees_a_jarnac("CHANTIERS")
    for width, height in [(1920, 1080), (1280, 720), (1024, 768), PHONE.values()]:
        watcher.page.set_viewport_size({"width": width, "height": height})
        watcher.page.evaluate(
            "document.getElementById('jarnac').hidden = false; dispatchEvent(new Event('resize'))"
        )
        assert watcher.page.evaluate(SPILLING) == [], width


def test_the_game_is_not_ended_without_the_words_that_wait(at_desk):
    day = Day(2)
    [game] = day.open_round()
    volunteer = Volunteer(at_desk.page).follow().type("trace - jardin")
    volunteer.page.get_by_role("link", name="Terminer la partie").click()
    expect(volunteer.page.get_by_text("Un coup n’est pas encore enregistré")).to_be_visible()
    volunteer.answer("pose JARDIN").record()
    assert day.now(game).score == (25, 36)
