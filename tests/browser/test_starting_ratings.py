"""The preview of a list of ratings, in a browser."""

import pytest
from django.urls import reverse

from seasons.services import starting_ratings
from tests.browser.page_faults import faults_of
from tests.seasons.club import Club
from tournaments.identity.entries import NewEntrant, NewPlayer

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_list_is_previewed_answered_imported_and_read_back(at_desk):
    club, desk = Club(), at_desk
    first = NewPlayer("Carla Caron", "Royan", rating=1700), NewPlayer("Paul Roy", "Pau", rating=1400)
    club.do(starting_ratings.import_list, [NewEntrant((one,)) for one in first])
    desk.page.goto(reverse("desk:season", args=["club"]))
    with desk.page.expect_navigation():
        desk.page.get_by_role("link", name="Cotes de départ").click()
    desk.fill("Ou collez les lignes", "Joueur;Club;Cote\nCarla Carron;Royan;1720\nEva Neuve;Pau;1200")
    desk.press("Voir l’aperçu")
    losers = desk.page.get_by_role("region", name="perdraient leur cote").locator("tbody th")
    assert losers.all_inner_texts() == ["Paul Roy"]
    assert not faults_of(desk.page)
    desk.page.get_by_label("Ligne 2").select_option(value="2.0 new")
    desk.press("Importer", desk.page.locator("main"))
    desk.sees("Rien n’est encore enregistré")
    assert losers.all_inner_texts() == ["Carla Caron", "Paul Roy"]
    desk.page.get_by_label("Ligne 2").select_option(index=0)
    desk.press("Relire")
    desk.press("Importer", desk.page.locator("main"))
    rows = desk.page.get_by_role("region", name="Liste en vigueur").locator("tbody tr")
    assert [" ".join(row.split()) for row in rows.all_inner_texts()] == [
        "Carla Caron Royan 1720",
        "Eva Neuve Pau 1200",
    ]
    assert not faults_of(desk.page)
