"""Those who wait have a category and a payment, which follow the same rules as an entrant's."""

from decimal import Decimal

import pytest

from tests.day import Day
from tests.pages.desk import asked
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Category
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications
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
