"""One pasted list is split by rating into two divisions, and a player then changes division."""

import pytest

from tests.browser.importing import confirm_import
from tests.browser.page_faults import faults_of
from tests.festival.lists import empty_festival, field

pytestmark = [pytest.mark.browser, pytest.mark.long]
RATED = "Nom;Cote\nOdile Marchais;1800\nLuc Fabre;1700\nAnne Roux;1400\nPaul Vidal;1300\nRose Petit;NC"


def test_a_list_is_split_at_a_typed_cut_and_a_player_moves(at_desk):
    empty_festival()
    desk, page = at_desk, at_desk.page
    page.goto("/desk/f/fest/")
    desk.press("Importer une liste")
    desk.fill("Ou collez les lignes", RATED)
    desk.press("Voir l’aperçu")
    desk.sees("cotés 1700 ou plus")
    assert faults_of(page) == []
    with page.expect_navigation():
        page.get_by_label("Cote minimale").fill("1400")
        page.keyboard.press("Tab")
    desk.sees("cotés 1400 ou plus")
    confirm_import(desk)
    assert field("open-b") == ["Paul Vidal", "Rose Petit"]

    desk.open("desk:entrant", 3).press("Transférer")
    desk.sees("sous le numéro 3")
    assert field("open-b") == ["Paul Vidal", "Rose Petit", "Anne Roux"]
