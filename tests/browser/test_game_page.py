"""A player reads, on a phone, why they lost and what they could have played."""

import pytest
from playwright.sync_api import expect

from tests.browser.page_faults import faults_of
from tests.results.sheet_games import LAST_LINE, with_a_sheet

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_player_goes_from_the_judge_to_the_ruling_and_unfolds_the_suggestions(phone):
    day, game = with_a_sheet(LAST_LINE)
    day.strike(game, "VIF")
    phone.open("judge", query="?word=vif").sees("L’arbitre a refusé VIF. VIF a pris la dernière ligne")
    assert faults_of(phone.page) == []
    phone.page.get_by_role("link", name="Voir la décision").click()
    phone.sees("Pour contester une décision")
    expect(phone.page.locator(".board .ruled")).to_contain_text("VIF est refusé")
    expect(folded := phone.page.locator(".lesson dd span", has_text="ANOSMIES")).to_be_hidden()
    phone.page.get_by_text("D’autres mots, ligne par ligne").first.click()
    expect(folded).to_be_visible()
    assert faults_of(phone.page) == []
