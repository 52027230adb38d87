"""The copy tells a player what the laptop's own pages do."""

import pytest

from tests.day import Day
from tests.festival.divisions import two_divisions
from tests.pages.desk import words
from tests.publishing.copies import Copy
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import editing, entering, moving
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.services.screens import show_ceremony_step

pytestmark = pytest.mark.django_db
MOVED = "The desk has moved this entry to another tournament."


def test_someone_who_changed_division_is_told_so_and_led_to_their_day():
    first, second = two_divisions()
    second.play().do(moving.move_entrant, 2, first.fresh)
    second.open_round()
    copy = Copy(first.fresh.festival)
    assert MOVED in copy.read("t/b/tables-1.html#n2")
    assert MOVED not in copy.read("t/b/tables-1.html#n1")
    assert 'href="../../index.html">My day</a>' in copy.pages["t/b/tables-1.html"]
    assert not Copy(second.fresh).holding("My day")


def test_the_workbook_is_not_offered_while_a_ceremony_holds_its_prizes_back(client):
    day = Day(4, planned_rounds=1).play()

    def is_offered():
        pages = words(client.get("/t/open/more/").text), Copy(day.fresh).read("more.html")
        return {"Download the workbook" in page for page in pages}

    assert is_offered() == {True}
    day.do(show_ceremony_step, 0)
    assert is_offered() == {False}
    day.do(show_ceremony_step, len(ceremony_slides(day.state)) - 1)
    assert is_offered() == {True}


def test_a_pairs_table_says_from_which_round_its_substitute_plays():
    day = Day(planned_rounds=2)
    for names in (("Ana", "Bea"), ("Tom", "Luc")):
        day.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, names))))
    day.open_round()
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Sue"), 2)
    assert "From round 2, Sue replaces Ana." in Copy(day.fresh).read("tables-1.html#n1")
