"""What the desk is told when it accepts sign-ups."""

import pytest

from tests.day import Day
from tests.pages.desk import asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.entrants import applications
from tournaments.services.setup import entry_settings

pytestmark = pytest.mark.django_db


def test_accepting_counts_in_a_sentence_and_points_out_a_double(desk):
    day = Day()
    day.do(entry_settings.change_entry_settings, sign_up="players")
    names = "Anne Roux", "Luc Blanc", "Zoé Noir", "Paul Vert", "Inès Caron", "Yves Huet", "Anne Roux"
    for secret, name in enumerate(names):
        applications.sign_up(day.fresh, NewEntrant((NewPlayer(name),)), str(secret))
    page = desk.click(desk.open("players"), "Accept these 6")
    assert "6 sign-ups were accepted." in words(page.text)
    assert "Anne Roux is already in" in asked(desk.click(page, "Accept"))[0]


@pytest.mark.parametrize("is_known", [False, True])
def test_a_relatives_licence_is_asked_about_though_both_are_accepted_together(desk, is_known):
    earlier = Day(slug="earlier")
    earlier.enter("Odile Marchais", licence="2210001")
    earlier.enter("Pierre Marchais" if is_known else "Luc Blanc")
    day = Day()
    day.do(entry_settings.change_entry_settings, sign_up="players")
    for one in (NewPlayer("Odile Marchais"), NewPlayer("Pierre Marchais", licence="2210001")):
        applications.sign_up(day.fresh, NewEntrant((one,)), "secret")
    page = desk.click(desk.open("players"), "Accept these 2")
    assert asked(page) == ["Pierre Marchais is given licence 2210001, which is that of Odile Marchais."]
    desk.agree(page)
    assert len(day.state.entrants) == 2


@pytest.mark.parametrize(("typed", "club"), [("jarnac", "Jarnac"), ("JARNAC", "Jarnac"), ("Royan", "Royan")])
def test_a_club_that_is_only_written_worse_keeps_its_spelling(typed, club):
    for slug, one in (("earlier", "Jarnac"), ("open", typed)):
        Day(slug=slug).enter("Odile Marchais", club=one, licence="2210001")
    assert Person.objects.get().club == club
