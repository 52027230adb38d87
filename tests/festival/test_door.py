"""One door for the festival: anyone is found, pays for all their events, and is checked in."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from tests.built_once import built_once
from tests.day import Day
from tests.pages.desk import alerts, words
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.models import Entrant, Person, Tournament
from tournaments.selectors.entrants.festival_entries import entries_of, received_by_means
from tournaments.selectors.setup.festivals import states_now
from tournaments.services.entrants import entering, fees
from tournaments.services.setup.entry_settings import change_entry_settings
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db
DOOR = "/desk/f/open/door/"


@built_once
def two_events():
    """Anne plays the open for 15, and the pairs with Luc for 20. Zoé waits for the open."""
    singles = Day(name="Open A")
    pairs = Day(slug="pairs", name="Paires", festival=singles.fresh.festival)
    singles.enter("Anne Roux", club="Pau")
    singles.enter("Paul Rouxel")
    singles.do(import_players, [NewEntrant((NewPlayer("Zoé Noir"),), status=EntryStatus.WAITING)])
    anne = NewPlayer("Anne Roux", "Pau", person_id=Person.objects.get(surname="Roux").pk)
    pairs.do(entering.enter_entrant, NewEntrant((anne, NewPlayer("Luc Blanc")), "Les As"))
    singles.do(change_entry_settings, fee=Decimal(15))
    pairs.do(change_entry_settings, fee=Decimal(20))


@pytest.fixture(autouse=True)
def festival():
    two_events()
    return Tournament.objects.get(slug="open").festival


def find(desk, letters):
    return desk.click(desk.client.get(DOOR), "Check in", q=letters)


def here():
    return sorted(Entrant.objects.filter(checked_in=True).values_list("tournament__slug", "number"))


def taken(festival):
    return received_by_means(entries_of(states_now(festival)))


def test_a_few_letters_check_someone_in_everywhere_and_one_button_takes_all_they_owe(desk, festival):
    page = find(desk, "ann rou")
    assert here() == [("open", 1), ("pairs", 1)]
    assert "Take €35" in words(page.text)
    assert "Due: €50 · Received: €35 · Still to pay: €15" in words(desk.click(page, "Cheque").text)
    assert taken(festival) == {"cheque": 35}


def test_a_teams_fee_is_not_taken_from_the_partner_too(desk, festival):
    partner = find(desk, "luc")
    assert "Take €20" in words(partner.text)
    desk.click(find(desk, "anne"), "Cash")
    assert "€0 is now owed" in alerts(desk.click(partner, "Card"))[0]
    assert taken(festival) == {"cash": 35}


def test_a_part_goes_to_their_own_fee_first_and_too_much_is_refused(desk, festival):
    page = desk.click(find(desk, "anne"), "Cash", amount="25")
    assert [one.account.owed for one in page.context["came"].entries] == [0, 10]
    assert "€10 at most" in alerts(desk.click(page, "Cash", amount="11"))[0]
    assert taken(festival) == {"cash": 25}


@pytest.mark.parametrize("letters", ["rou", "les as", "nobody", "zoe", ""])
def test_letters_that_find_several_or_none_or_someone_who_waits_check_nobody_in(desk, letters):
    page = find(desk, letters)
    assert (here(), bool(page.context["came"])) == ([], letters == "zoe")


def test_someone_who_plays_one_event_and_waits_for_another_is_one_person(desk):
    Day.of(Tournament.objects.get(slug="open")).do(
        import_players, [NewEntrant((NewPlayer("Luc Blanc"),), status=EntryStatus.WAITING)]
    )
    assert [one.standing for one in find(desk, "luc").context["came"].entries] == ["waiting", "entered"]


def test_a_namesake_of_another_club_who_waits_is_someone_else(desk):
    Day.of(Tournament.objects.get(slug="pairs")).do(
        import_players, [NewEntrant((NewPlayer("Anne Roux", "Dax"),), status=EntryStatus.WAITING)]
    )
    page = find(desk, "anne roux")
    assert ([one.club for one, _text, fits in page.context["rows"] if fits], here()) == (["Pau", "Dax"], [])


def test_tomorrows_event_is_paid_for_and_not_checked_in(desk, festival):
    for slug, days in (("open", 0), ("pairs", 1)):
        Day.of(Tournament.objects.get(slug=slug)).change(date=timezone.localdate() + timedelta(days))
    desk.click(find(desk, "anne"), "Card")
    assert (here(), taken(festival)) == ([("open", 1)], {"card": 35})


@pytest.mark.parametrize(("ahead", "checked_in"), [(1, [("open", 1)]), (7, [])])
def test_before_the_festival_the_door_takes_money_and_checks_in_only_for_tomorrow(
    desk, festival, ahead, checked_in
):
    for slug, days in (("open", ahead), ("pairs", ahead + 1)):
        Day.of(Tournament.objects.get(slug=slug)).change(date=timezone.localdate() + timedelta(days))
    desk.click(find(desk, "anne"), "Cheque")
    assert (here(), taken(festival)) == (checked_in, {"cheque": 35})


def test_one_events_door_says_where_someone_else_is(desk):
    page = desk.post("check_in_by_name", q="blanc")
    assert "elsewhere in the festival: Luc Blanc · Paires" in words(page.text)
    assert here() == []


def test_the_printed_lists_show_what_is_owed_and_a_teams_fee_once(desk):
    printed = desk.client.get(f"{DOOR}list/")
    owed = {visitor.name: owed for visitor, owed, _shared in printed.context["rows"]}
    assert owed == {"Luc Blanc": 20, "Zoé Noir": 0, "Anne Roux": 15, "Paul Rouxel": 15}
    assert "The team’s €20 is on the line of Luc Blanc. €15" in words(printed.text)
    assert "Anne Pau 1 €15" in words(desk.open("print", "check-in").text)


def test_with_no_fee_nothing_shows_money(desk):
    for event in Tournament.objects.all():
        Day.of(event).do(change_entry_settings, fee=None)
    pages = find(desk, "anne"), desk.client.get(f"{DOOR}list/"), desk.open("print", "check-in")
    for page in (*pages, desk.open("entrant", 1), desk.open("players")):
        assert not {"€", "pay", "paid"} & {
            word.lower() for word in words(page.text).replace("€", "€ ").split()
        }


def test_the_link_of_someone_who_waits_never_leads_to_someone_else(desk):
    day = Day.of(Tournament.objects.get(slug="open"))
    day.do(import_players, [NewEntrant((NewPlayer("Yves Gris"),), status=EntryStatus.WAITING)])
    link = find(desk, "yves").redirect_chain[-1][0]
    day.do(entering.remove_entrant, 2)
    assert getattr(desk.client.get(link).context["came"], "name", None) == "Yves Gris"


def test_the_door_tells_what_someone_paid_in_excess_beside_what_they_owe(desk):
    Day.of(Tournament.objects.get(slug="open")).do(fees.add_payment, 1, Decimal(25), "cash")
    shown = words(find(desk, "anne").text)
    assert "Open A · €10 paid in excess" in shown
    assert "Due: €50 · Received: €25 · Still to pay: €35 · €10 paid in excess" in shown


def test_someone_who_walks_up_to_the_stand_is_present(desk, festival):
    stand = Day(slug="stand", festival=festival, format="free-play")
    find(desk, "paul")
    stand.record("Paul Rouxel", "Léa Noël", 300, 200)
    present = [one.name for one in desk.client.get(DOOR).context["visitors"] if one.is_here]
    assert present == ["Léa Noël", "Paul Rouxel"]
