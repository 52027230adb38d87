"""A club with years behind it: what its pages leave out is fetched when the desk asks for it."""

import pytest
from playwright.sync_api import expect

from tests.seasons.club import Club
from tournaments.models import Person, Tournament


@pytest.fixture
def club(at_desk, monkeypatch):
    monkeypatch.setattr("seasons.forms.EVENINGS_OFFERED", 3)
    monkeypatch.setattr("seasons.selectors.regulars.LATELY", 1)
    monkeypatch.setattr("seasons.views.desk.TOURNAMENTS_LISTED", 2)
    monkeypatch.setattr("tournaments.selectors.suggestions.MOST_IN_A_PAGE", 1)
    monkeypatch.setattr("tournaments.views.desk.people.MOST_IN_A_PAGE", 1)
    club = Club()
    for opponent in ("Émile Roux", "Luc Blanc", "Denise Fabre"):
        club.event(("Ana Petit", opponent, 300, 200))
    return club


def test_past_visitors_are_ticked_and_suggested(at_desk, club):
    at_desk.goto("/desk/s/club/evening/")
    at_desk.get_by_label("Ana Petit").check()
    at_desk.locator("details[hx-get] summary").click()
    at_desk.get_by_label("Luc Blanc").check()
    at_desk.screenshot(path="/tmp/h_1.png", full_page=True)
    at_desk.locator("main form.card > button").click()
    at_desk.locator("[name=game-first]").press_sequentially("emi")
    names = at_desk.locator("#names option")
    expect(names).to_have_count(3)
    assert [one.get_attribute("value") for one in names.all()] == ["Luc Blanc", "Ana Petit", "Émile Roux"]


def test_a_double_is_searched_for_and_merged(at_desk, club):
    at_desk.goto(f"/desk/f/home/people/{Person.objects.get(name='Luc Blanc').pk}/")
    at_desk.screenshot(path="/tmp/h_2.png", full_page=True)
    at_desk.get_by_role("searchbox").fill("roux")
    at_desk.get_by_role("searchbox").press("Enter")
    at_desk.locator("#double").select_option(label="Émile Roux")
    with at_desk.expect_navigation():
        at_desk.locator("form[action$='/merge/'] > button").click()
    assert Person.objects.get(name="Émile Roux").merged_into.name == "Luc Blanc"


def test_older_tournaments_join_a_new_season_and_nothing_typed_is_lost(at_desk, club):
    at_desk.goto("/desk/new-season/")
    at_desk.locator("[name=name]").fill("Circuit")
    boxes = at_desk.locator("[name=tournaments]")
    boxes.first.check()
    at_desk.screenshot(path="/tmp/h_3.png", full_page=True)
    at_desk.locator("#events a").click()
    expect(boxes).to_have_count(3)
    boxes.last.check()
    with at_desk.expect_navigation():
        at_desk.locator("main form.card > button").click()
    joined = Tournament.objects.filter(season_events__season__name="Circuit")
    assert sorted(joined.values_list("slug", flat=True)) == ["e1", "e3"]
