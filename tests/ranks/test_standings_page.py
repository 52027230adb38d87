"""The race and the arrows, on phones, the desk and paper."""

import pytest

from tests.day import Day
from tests.race_day import runaway
from tournaments.selectors.ranks import standings

pytestmark = pytest.mark.django_db


def test_phones_the_desk_and_paper_show_the_race_but_not_beside_an_earlier_round(desk):
    runaway()
    for page in (
        desk.client.get("/t/open/standings/"),
        desk.open("standings"),
        desk.open("print", "standings"),
    ):
        assert (page.text.count("Sure to win"), page.text.count("Can still take a prize")) == (1, 4)
        assert "A can no longer be caught" in page.text
    assert "race-" not in desk.client.get("/t/open/standings/?round=3").text


def test_a_players_own_page_shows_their_chance_and_leads_to_their_row(client):
    runaway()
    page = client.get("/t/open/me/2/", follow=True).text
    assert ("Can still take a prize" in page, "/t/open/standings/#entrant-2" in page) == (True, True)
    assert 'id="entrant-2"' in client.get("/t/open/standings/").text


def test_once_a_bye_counts_the_arrows_show_only_what_it_changed():
    def ranks(as_of=None):
        return {line.entrant.number: line.rank for line in standings.standings(day.state, as_of)}

    day = Day(5, planned_rounds=3).play(2)
    before = ranks()
    assert before != ranks(1)
    day.open_round()
    gained = {line.entrant.number: line.gained for line in standings.standings(day.state)}
    assert gained == {number: before[number] - rank for number, rank in ranks().items()}
