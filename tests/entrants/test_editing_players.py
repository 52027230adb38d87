"""An entrant's form never writes one person's name or details on another."""

import pytest

from tests.day import Day
from tests.pages.desk import alerts, asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Entrant, Member, Person
from tournaments.services.entrants import editing, entering
from tournaments.services.people import privacy
from tournaments.services.setup import categories
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
ANNE = NewPlayer("Anne Roux", email="anne@example.org", licence="1112223")
LUC = NewPlayer("Luc Blanc", email="luc@example.org")
ZOE = NewPlayer("Zoé Noir", email="zoe@example.org")


def entered(*players):
    day = Day()
    day.do(entering.enter_entrant, NewEntrant(players))
    return day


def people():
    return list(Person.objects.order_by("pk").values_list("name", "email", "licence", "phone"))


def team():
    return list(Member.objects.filter(entrant__tournament__slug="open").values_list("place", "person__name"))


def test_an_old_tab_gives_the_substitute_nothing_of_the_former_player(desk):
    day = entered(ANNE)
    old_tab = desk.open("entrant", 1)
    day.do(editing.substitute, 1, Person.objects.get().pk, LUC, 1)
    before = people()
    assert "players have changed" in alerts(desk.click(old_tab, "Save", phone="0611111111"))[0]
    assert people() == before
    assert not alerts(desk.click(old_tab, "Save", note="Comes by train"))
    assert (people(), Entrant.objects.get().note) == (before, "Comes by train")


@pytest.mark.parametrize(
    ("players", "place", "left"),
    [((ANNE, LUC, ZOE), "1", ["Anne Roux", "Zoé Noir"]), ((ANNE, LUC), "", ["Luc Blanc"])],
)
def test_the_player_whose_fields_are_emptied_is_the_one_who_leaves(desk, players, place, left):
    entered(*players)
    before = people()
    emptied = {f"{name}{place}": "" for name in ("given_name", "surname", "email", "licence")}
    desk.click(desk.open("entrant", 1), "Save", **emptied)
    assert (people(), team()) == (before, list(enumerate(left)))


def test_another_name_typed_over_a_newcomer_does_not_take_their_details_unasked(desk):
    entered(ANNE)
    page = desk.click(desk.open("entrant", 1), "Save", given_name="Luc", surname="Blanc", phone="0611111111")
    assert "Anne Roux will be called Luc Blanc, and keep" in asked(page)[0]
    desk.click(page, "is someone else")
    assert people() == [("Anne Roux", ANNE.email, ANNE.licence, ""), ("Luc Blanc", "", "", "0611111111")]


def test_a_known_name_typed_over_a_newcomer_makes_no_double_unasked(desk):
    day = entered(NewPlayer("Anne Roux"))
    Day(slug="last", festival=day.fresh.festival).do(entering.enter_entrant, NewEntrant((LUC,)))
    page = desk.click(desk.open("entrant", 1), "Save", given_name="Luc", surname="Blanc")
    assert "Luc Blanc is already known" in asked(page)[0]
    desk.click(page, "Go on, but")
    assert Person.objects.get(name="Luc Blanc").memberships.count() == 2


def test_a_category_emptied_for_the_ticked_follows_the_birth_year_at_once(desk):
    day = entered(NewPlayer("Léo Roux", category="Dames", birth_year=2015))
    day.do(categories.save_category, None, name="Junior", born_from=2010)
    desk.press("categorise_ticked", ticked=[Entrant.objects.get().pk], category="")
    assert Member.objects.get().category == "Junior"


@pytest.mark.parametrize("short", ["J.-P. Roy", "JP Roy", "ROY J-P"])
def test_the_initials_of_a_double_given_name_are_asked_about(desk, short):
    Day(slug="last", festival=Day().fresh.festival).enter("Jean-Pierre Roy")
    assert "Jean-Pierre Roy" in asked(desk.post("enter_player", name=short))[0]


def test_a_partner_retyped_in_the_first_place_takes_nothing_of_the_one_who_leaves(desk):
    entered(ANNE, LUC)
    before, emptied = people(), {"given_name1": "", "surname1": "", "email1": ""}
    desk.click(desk.open("entrant", 1), "Save", given_name="Luc", surname="Blanc", **emptied)
    assert (people(), team()) == (before, [(0, "Luc Blanc")])


def test_merging_a_returned_name_into_its_anonymous_entrant_says_how_to_erase_it(desk):
    day = entered(ANNE)
    anonymous = Person.objects.get().pk
    privacy.anonymise(COMMAND, day.fresh.festival, anonymous)
    day.enter("Anne Roux")
    assert "The name Anne Roux is not erased" in words(desk.post("merge", 1, other=2).text)
    desk.click(
        desk.open("person", anonymous), "Merge, and erase", other=Person.objects.get(surname="Roux").pk
    )
    assert "Roux" not in desk.open("log").text
