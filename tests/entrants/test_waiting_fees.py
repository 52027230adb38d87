"""Those who wait have a category and a payment, which follow the same rules as an entrant's."""

from decimal import Decimal

import pytest
from django.urls import reverse

from tests.day import Day
from tests.pages.desk import asked
from tournaments.errors import Refusal
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.models import Application, Category
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications, editing, fees
from tournaments.services.setup.categories import merge_categories, save_category
from tournaments.services.setup.entry_settings import change_entry_settings
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db
PLAYERS = (
    NewPlayer("Anne Blanc", category="Jeunes"),
    NewPlayer("Luc Noir", birth_year=2012),
    NewPlayer("Paul Roy"),
)


@pytest.fixture(params=["entered", "waiting"])
def day(request):
    day = Day(2)
    day.do(change_entry_settings, capacity=2 if request.param == "waiting" else 9, fee=Decimal(15))
    day.do(save_category, None, name="Jeune", born_from=2008, fee=Decimal(8))
    day.do(import_players, [NewEntrant((one,), has_paid=True) for one in PLAYERS])
    return day


def once_entered(day):
    day.do(change_entry_settings, capacity=9)
    if waiting := entries.open_applications(day.fresh):
        day.do(applications.accept, [one.pk for one in waiting])
    accounts = sorted(entries.entry_accounts(day.state).items())[2:]
    return [(one.entrant.category, one.fee, one.paid) for _number, one in accounts]


def test_raising_the_fee_invents_no_payment(day):
    day.do(change_entry_settings, fee=Decimal(20))
    assert once_entered(day) == [("Jeune", 8, 8), ("Jeune", 8, 8), ("", 20, 15)]


def test_a_category_keeps_its_players_and_their_payments_under_a_new_name_and_fee(day):
    day.do(save_category, Category.objects.get().pk, name="Junior", fee=Decimal(10))
    assert once_entered(day) == [("Junior", 10, 8), ("Junior", 10, 8), ("", 15, 15)]


def test_a_merged_category_does_not_come_back(day):
    young = Category.objects.get()
    day.do(merge_categories, young.pk, day.do(save_category, None, name="Espoir", fee=Decimal(5)).pk)
    assert once_entered(day) == [("Espoir", 5, 8), ("Espoir", 5, 8), ("", 15, 15)]
    assert Category.objects.get().name == "Espoir"


def test_the_desk_is_asked_before_it_removes_someone_who_paid_while_waiting(desk):
    day = Day(2)
    day.do(change_entry_settings, capacity=2)
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True, paid=Decimal(15))])
    page = desk.post("decline_applicant", Application.objects.get().pk)
    assert asked(page)
    assert "Paul Roy has paid" in page.text
    assert entries.open_applications(day.fresh)


@pytest.mark.parametrize("is_entered_first", [False, True])
def test_the_same_list_after_a_price_rise_invents_no_payment(day, is_entered_first):
    day.do(change_entry_settings, fee=Decimal(20))
    if is_entered_first:
        once_entered(day)
    lines = day.do(import_players, [NewEntrant((one,), has_paid=True) for one in PLAYERS]).lines
    assert any("earlier price" in change for change in lines[2].changes)
    assert once_entered(day)[2] == ("", 20, 15)
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True, paid=Decimal(20))])
    assert once_entered(day)[2] == ("", 20, 20)


def test_a_list_still_completes_a_deposit_after_a_price_rise(day):
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True, paid=Decimal(5))])
    day.do(change_entry_settings, fee=Decimal(20))
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True)])
    assert once_entered(day)[2] == ("", 20, 20)


def test_a_corrected_year_moves_the_fee_and_invents_no_payment(day):
    players = NewPlayer("A"), NewPlayer("B"), PLAYERS[0], PLAYERS[2], NewPlayer("Luc Noir", birth_year=2002)
    line = day.do(import_players, [NewEntrant((one,)) for one in players]).lines[-1]
    assert line.changes[1:3] == ["Category · Jeune → –", "Due · €8 → €15"]
    day.do(import_players, [NewEntrant((players[-1],), has_paid=True)])
    assert once_entered(day)[1] == ("", 15, 8)


def full_and_open():
    day = Day(2)
    day.do(change_entry_settings, capacity=2, fee=Decimal(15), sign_up="players")
    return day


def test_a_link_does_not_erase_the_payment_of_someone_who_waits():
    day = full_and_open()
    link = applications.sign_up(day.fresh, NewEntrant((PLAYERS[2],)), "form")
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True)])
    with pytest.raises(Refusal, match="payment is recorded"):
        applications.cancel_by_link(day.fresh, link)
    assert once_entered(day) == [("", 15, 15)]


@pytest.mark.parametrize(
    ("details", "paid"),
    [
        ([{"email": "roy@example.org"}] * 2, [True, False]),
        ([{"club": "Pau", "birth_year": 1950}, {"club": "Dax", "birth_year": 1984}], [False, False, True]),
    ],
    ids=["signed up twice", "namesakes"],
)
def test_a_row_that_fits_two_sign_ups_is_not_queued_again_by_each_import(details, paid):
    day = full_and_open()
    for form, given in enumerate(details):
        applications.sign_up(day.fresh, NewEntrant((NewPlayer("Paul Roy", **given),)), str(form))
    for _ in range(2):
        day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True)])
        assert [entries.applicant(one).holds_money for one in entries.open_applications(day.fresh)] == paid


@pytest.mark.parametrize("way", ["first fee", "years", "merge"])
def test_a_list_completes_no_sum_that_was_whole_until_its_category_changed(day, way):
    anne = NewPlayer("Anne Blanc", category="Élite")
    day.do(
        import_players, [NewEntrant((anne,), paid=Decimal(15)), NewEntrant((PLAYERS[1],), paid=Decimal(8))]
    )
    elite = Category.objects.filter(name="Élite").first() or day.do(save_category, None, name="Élite")
    if way == "first fee":
        day.do(save_category, elite.pk, fee=Decimal(25))
    elif way == "years":
        day.do(save_category, Category.objects.get(name="Jeune").pk, born_from=2015)
    else:
        day.do(merge_categories, elite.pk, day.do(save_category, None, name="Open", fee=Decimal(25)).pk)
    day.do(import_players, [NewEntrant((NewPlayer(one.name),), has_paid=True) for one in PLAYERS])
    owed = [(15, 15), (15, 8)] if way == "years" else [(25, 15), (8, 8)]
    assert [one[1:] for one in once_entered(day)[:2]] == owed


@pytest.mark.parametrize("way", ["desk", "sum", "yes"])
def test_a_list_completes_no_fee_that_was_paid_in_a_cheaper_category(way):
    day = Day()
    day.do(change_entry_settings, fee=Decimal(15))
    day.do(save_category, None, name="Élite", fee=Decimal(25))
    said = {"desk": {}, "sum": {"paid": Decimal(15)}, "yes": {"has_paid": True}}[way]
    day.do(import_players, [NewEntrant((PLAYERS[2],), **said)])
    day.do(fees.set_paid, [1])
    day.do(editing.set_category, [1], "Élite")
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True)])
    assert entries.entry_accounts(day.state)[1].owed == 10


def test_the_link_of_someone_who_paid_while_waiting_does_not_offer_to_cancel(client):
    day = full_and_open()
    secret = applications.sign_up(day.fresh, NewEntrant((PLAYERS[2],)), "form")
    link = reverse("signed_up", args=[day.fresh.slug, secret])
    assert "Cancel my sign-up" in client.get(link).text
    day.do(import_players, [NewEntrant((PLAYERS[2],), has_paid=True)])
    page = client.get(link).text
    assert "You have paid" in page
    assert "cancel" not in page.lower()


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_cancelled_row_takes_both_sign_ups_and_frees_their_places_at_once(is_accepted):
    day = Day()
    day.do(change_entry_settings, capacity=2, sign_up="players")
    paul, son = (NewPlayer("Paul Roy", birth_year=year) for year in (1950, 1984))
    for form, player in enumerate((paul, paul, *PLAYERS[:2], son)):
        applications.sign_up(day.fresh, NewEntrant((player,)), str(form))
    if is_accepted:
        day.do(applications.accept, [entries.open_applications(day.fresh)[0].pk])
    rows = [NewEntrant((paul,), status=EntryStatus.CANCELLED), *(NewEntrant((one,)) for one in PLAYERS[:2])]
    for _ in range(2):
        day.do(import_players, rows)
        assert [one.name for one in entries.as_new_entrants(day.fresh)] == ["Anne Blanc", "Luc Noir"]
        assert [entries.applicant(one).players for one in entries.open_applications(day.fresh)] == [(son,)]


@pytest.mark.parametrize("way", ["fee", "merge"])
@pytest.mark.parametrize("places", [2, 9])
def test_charging_a_category_that_was_free_invents_no_payment(way, places):
    day = Day(2)
    day.do(change_entry_settings, capacity=places, fee=Decimal(15))
    young = day.do(save_category, None, name="Jeune", born_from=2008, fee=Decimal(0))
    rows = [NewEntrant((PLAYERS[1],), has_paid=True)]
    day.do(import_players, rows)
    if way == "fee":
        day.do(save_category, young.pk, fee=Decimal(5))
    else:
        day.do(merge_categories, young.pk, day.do(save_category, None, name="Espoir", fee=Decimal(5)).pk)
    day.do(import_players, rows)
    assert [one[1:] for one in once_entered(day)] == [(5, 0)]


@pytest.mark.parametrize("are_entered", [False, True])
def test_a_cancelled_row_takes_neither_of_two_namesakes_until_it_says_which(are_entered):
    day = Day()
    day.do(change_entry_settings, sign_up="players")
    father, son = (NewEntrant((NewPlayer("Paul Roy", birth_year=year),)) for year in (1950, 1984))
    if are_entered:
        day.do(import_players, [father, son])
    else:
        for one in (father, son):
            applications.sign_up(day.fresh, one, str(one.players[0].birth_year))

    def years():
        waiting = map(entries.applicant, entries.open_applications(day.fresh))
        return [one.players[0].birth_year for one in (*entries.as_new_entrants(day.fresh), *waiting)]

    (line,) = day.do(import_players, [NewEntrant((PLAYERS[2],), status=EntryStatus.CANCELLED)]).lines
    assert years() == [1950, 1984]
    assert line.is_doubtful
    assert "may be Paul Roy (1950) / Paul Roy (1984)" in line.remark
    day.do(import_players, [NewEntrant(son.players, status=EntryStatus.CANCELLED)])
    assert years() == [1950]


def test_a_cancelled_entrant_takes_no_sign_ups_that_contradict_each_other():
    day = Day()
    day.do(change_entry_settings, sign_up="players")
    day.do(import_players, [NewEntrant((PLAYERS[2],))])
    for year in (1950, 1984):
        applications.sign_up(day.fresh, NewEntrant((NewPlayer("Paul Roy", birth_year=year),)), str(year))
    for _ in range(2):
        day.do(import_players, [NewEntrant((PLAYERS[2],), status=EntryStatus.CANCELLED)])
        assert (len(entries.as_new_entrants(day.fresh)), len(entries.open_applications(day.fresh))) == (0, 2)


def test_a_row_moves_neither_of_two_namesakes_to_the_waiting_list():
    day = Day()
    day.do(import_players, [NewEntrant((NewPlayer("Paul Roy", birth_year=year),)) for year in (1950, 1984)])
    row = NewEntrant((PLAYERS[2],), status=EntryStatus.WAITING)
    (line,) = day.do(import_players, [row], is_previewed=True).lines
    assert (len(entries.as_new_entrants(day.fresh)), entries.open_applications(day.fresh)) == (2, [])
    assert "may be Paul Roy (1950) / Paul Roy (1984)" in line.remark
