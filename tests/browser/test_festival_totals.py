"""The festival's page with a keyboard: any table's totals, while the page keeps itself up to date."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.page_faults import faults_of
from tests.day import WITH_A_VERB
from tests.festival.divisions import another_event, two_divisions
from tournaments.models import Pairing

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_totals_of_any_table_are_typed_while_the_page_follows_the_hall(at_desk):
    first, second = two_divisions()
    stand = another_event(first, "stand", (), format="free-play", planned_rounds=None)
    desk, page = at_desk.open("desk:festival"), at_desk.page
    desk.press("Apparier la ronde 1 ensemble")
    desk.press("Publier la ronde 1 ensemble")

    desk.type_at_the_cursor("101\n312\n28")
    first.type_sheet(first.tables()[0], WITH_A_VERB)
    desk.sees("1 résultat manquant")
    with page.expect_navigation():
        page.keyboard.type("7\n")
    desk.sees("B · Table 101")
    assert second.tables()[0].score == (312, 287)

    desk.press("Stand", page.locator(".switch"))
    for keys in ("Léa Noël\n\n\n", "Léa Noël\n\nYves Fabre\n\n", "201\n250\n260\n"):
        with page.expect_navigation():
            desk.type_at_the_cursor(keys)
    assert [game.score for game in stand.state.games] == [(250, 260)]

    Pairing.objects.filter(table=102).update(table=2)
    second.change(venue="Salle des fêtes")
    desk.press("Tout le festival")
    desk.type_totals(2, 300, 200)
    expect(page.locator(".which-game button")).to_have_count(2)
    page.set_viewport_size(PHONE)
    faults = faults_of(page)
    desk.press("B ·", page.locator(".which-game"))
    assert (second.tables()[0].score, first.tables()[1].status) == ((300, 200), None)
    second.finish_round()
    desk.go("/desk/t/b/rounds/1/").type_totals(2, 280, 270)
    assert first.tables()[1].score == (280, 270)
    for route in ("desk:festival_referee", "desk:festival_photos"):
        faults += faults_of(desk.open(route).page)
    assert faults == []
