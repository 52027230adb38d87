"""What only a browser shows: how much fits a laptop, finding a name, the clock, and pages of paper."""

import datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.day import Day
from tournaments.models import Round
from tournaments.services.hall import clock

pytestmark = pytest.mark.browser
# 1366 × 768, less the task bar and the browser's own bars.
SMALL_LAPTOP = {"width": 1366, "height": 660}


def rows_in_view(page):
    return page.locator("tbody tr").evaluate_all(
        "rows => rows.filter(row => row.getBoundingClientRect().bottom <= innerHeight).length"
    )


def test_a_small_laptop_shows_a_dozen_rows_and_a_sheets_verdict_beside_its_words(at_desk):
    day, page = Day(30, date=timezone.localdate()), at_desk.page
    page.set_viewport_size(SMALL_LAPTOP)
    at_desk.open("desk:players")
    assert rows_in_view(page) >= 12
    at_desk.type_at_the_cursor("player 3")
    page.get_by_label("Cocher tous les noms affichés").check()
    at_desk.press("Pointer", page.locator("#ticked"))
    assert [one.number for one in day.state.active if one.checked_in] == [13, 23, 3, 30]

    day.open_round()
    at_desk.open("desk:rounds")
    assert rows_in_view(page) >= 12
    at_desk.type_boards(1, ["trace"], ["buts"])
    at_desk.sees("gagne 25 à 16")
    for part in ("[name=A1]", "[name=B8]", "#recheck .echo", "[data-main-button]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    last_word = page.locator("[name=B8]").bounding_box()
    assert page.locator("#recheck").bounding_box()["x"] > last_word["x"] + last_word["width"]


def test_the_desks_judge_shows_a_refusal_in_red(at_desk):
    Day()
    verdict = at_desk.open("desk:judge", query="?word=xo").page.locator("main .error")
    assert verdict.evaluate("one => getComputedStyle(one).backgroundColor") == "rgb(253, 233, 231)"


def test_a_name_is_found_a_miss_is_said_and_back_leads_to_the_list(phone):
    day, page = Day(1), phone.page
    day.enter("Łukasz Strauß")
    miss, box = page.locator("[data-no-match]"), page.locator("[data-filter]")
    phone.open("start", query="?q=zzz")
    expect(miss).to_be_visible()
    for typed, found in (("Łukasz", 1), ("yyy", 0), ("lukasz strauß", 1), ("", 2)):
        box.fill(typed)
        assert (len(phone.texts("[data-name]:visible")), miss.is_visible()) == (found, not found), typed

    phone.open("start").press("Łukasz")
    page.go_back()
    phone.sees("Trouvez votre nom")


def test_a_phone_never_shows_its_own_wrong_time_and_at_zero_says_one_thing(phone):
    day, page = Day(2), phone.page
    day.open_round()
    day.do(clock.start_clock)
    page.clock.install(time=timezone.now() + datetime.timedelta(minutes=20))
    held = []
    page.route("**/healthz", lambda route: held.append(route))
    with page.expect_request("**/healthz"):
        phone.open("my_table", 1)
    phone.sees("Fin de la ronde à")
    phone.pause_the_clock()
    held[0].continue_()
    phone.sees("Temps restant")
    assert page.locator("[data-ends-at]").inner_text()[:3] in ("44:", "45:")

    page.unroute("**/healthz")
    Round.objects.update(clock_ends_at=timezone.now() - datetime.timedelta(minutes=1))
    day.enter("Late")
    phone.open("my_table", 1)
    expect(page.locator(".clock")).to_have_text("Temps écoulé", use_inner_text=True)


def test_each_page_of_a_printed_list_has_its_title_and_number(at_desk):
    pdfium = pytest.importorskip("pypdfium2")
    Day(50).open_round()
    for key, title in (("by-name", "Ronde 1 · Par nom"), ("check-in", "Liste de pointage")):
        paper = pdfium.PdfDocument(at_desk.open("desk:print", key).page.pdf(prefer_css_page_size=True))
        last = " ".join(paper[len(paper) - 1].get_textpage().get_text_range().split())
        assert (len(paper), title in last, "2 / 2" in last) == (2, True, True), last


def test_a_reward_is_saved_on_leaving_its_field(at_desk):
    day = Day(4)
    fields = at_desk.open("desk:prizes").page.locator("form.reward [name=reward]")
    fields.nth(0).press_sequentially("Coupe")
    fields.nth(1).press_sequentially("Livre")
    fields.nth(1).press("Enter")
    expect(at_desk.page.locator("form.reward .badge")).to_have_count(2)
    assert [prize.reward for prize in day.fresh.prizes.all()] == ["Coupe", "Livre", ""]
