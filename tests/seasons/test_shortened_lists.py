"""A list that is cut short for a long-standing club keeps what the desk needs to choose."""

import pytest

from tests.pages.desk import words
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import entering
from tournaments.services.setup.copies import copy_festival
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


def enter(day, *players):
    for player in players:
        day.do(entering.enter_entrant, NewEntrant((player,)))


def test_a_recent_player_keeps_the_club_that_tells_him_from_an_older_namesake(organiser, monkeypatch):
    monkeypatch.setattr("seasons.forms.EVENINGS_OFFERED", 2)
    monkeypatch.setattr("seasons.selectors.regulars.LATELY", 1)
    club = Club()
    enter(club.event(), NewPlayer("Luc Blanc", "Royan", licence="1100001"))
    enter(club.event(), NewPlayer("Luc Blanc", "Niort", licence="2345678"), NewPlayer("Ana Petit", "Niort"))
    shown = words(organiser.get("/desk/s/club/evening/").text)
    assert "Luc Blanc (Niort)" in shown
    assert "Royan" not in shown
    assert "Ana Petit (" not in shown


def test_a_fresh_copy_is_offered_to_a_season_beside_the_latest_tournaments(organiser, monkeypatch):
    monkeypatch.setattr("seasons.views.desk.TOURNAMENTS_LISTED", 2)
    club = Club()
    club.event()
    copy = copy_festival(COMMAND, club.festival, "Next", with_players=False).tournaments.get()
    latest = [club.event().fresh for _ in range(2)][::-1]
    page = organiser.get("/desk/new-season/").context
    offered = [pk for pk, _label in page["form"].fields["tournaments"].widget.choices]
    assert (offered, page["has_older"]) == ([one.pk for one in (*latest, copy)], True)


@pytest.mark.parametrize("query", ["", "?q=odile"])
def test_the_nearest_names_come_first_and_are_never_cut_off(organiser, monkeypatch, query):
    monkeypatch.setattr("tournaments.views.desk.people.directory.MOST_IN_A_PAGE", 2)
    names = "Odile Aubry", "Odile Blanc", "Odile Machin", "Odile Marchais", "Odile Marchay"
    enter(Club().event(), *map(NewPlayer, names))
    page = organiser.get(f"/desk/f/home/people/{person('Odile Marchais')}/{query}").context
    assert [label for _pk, label in page["others"]] == ["Odile Marchay", "Odile Machin"]
