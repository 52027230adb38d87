"""A club with years behind it: what its pages leave out is fetched when the desk asks for it."""

import pytest
from playwright.sync_api import expect

from tests.seasons.club import Club
from tournaments.models import Person, Tournament

pytestmark = [pytest.mark.browser, pytest.mark.long]


@pytest.fixture
def page(at_desk):
    return at_desk.page


@pytest.fixture
def club(page, monkeypatch):
    monkeypatch.setattr("seasons.forms.EVENINGS_OFFERED", 3)
    monkeypatch.setattr("seasons.selectors.regulars.LATELY", 1)
    monkeypatch.setattr("seasons.views.desk.TOURNAMENTS_LISTED", 2)
    monkeypatch.setattr("tournaments.selectors.people.suggestions.MOST_IN_A_PAGE", 1)
    monkeypatch.setattr("tournaments.views.desk.people.directory.MOST_IN_A_PAGE", 1)
    club = Club()
    for opponent in ("Émile Roux", "Luc Blanc", "Denise Fabre"):
        club.event(("Ana Petit", opponent, 300, 200))
    return club


def test_past_visitors_are_ticked_and_suggested(page, club):
    page.goto("/desk/s/club/evening/")
    page.get_by_label("Ana Petit").check()
    page.locator("details[hx-get] summary").click()
    page.get_by_label("Luc Blanc").check()
    with page.expect_navigation():
        page.locator("main form.card > button").click()
    page.locator("[name=game-first]").press_sequentially("emi")
    names = page.locator("#names option")
    expect(names).to_have_count(3)
    assert [one.get_attribute("value") for one in names.all()] == ["Luc Blanc", "Ana Petit", "Émile Roux"]


def test_a_double_is_searched_for_and_merged(page, club):
    page.goto(f"/desk/f/home/people/{Person.objects.get(name='Luc Blanc').pk}/")
    page.get_by_role("searchbox").fill("roux")
    page.get_by_role("searchbox").press("Enter")
    page.locator("#double").select_option(label="Émile Roux")
    with page.expect_navigation():
        page.locator("form[action$='/merge/'] > button").click()
    assert Person.objects.get(name="Émile Roux").merged_into.name == "Luc Blanc"


def test_older_tournaments_join_a_new_season_and_nothing_typed_is_lost(page, club):
    page.goto("/desk/new-season/")
    page.locator("[name=name]").fill("Circuit")
    boxes = page.locator("[name=tournaments]")
    boxes.first.check()
    page.locator("#events a").click()
    expect(boxes).to_have_count(3)
    boxes.last.check()
    with page.expect_navigation():
        page.locator("main form.card > button").click()
    joined = Tournament.objects.filter(season_events__season__name="Circuit")
    assert sorted(joined.values_list("slug", flat=True)) == ["e1", "e3"]
