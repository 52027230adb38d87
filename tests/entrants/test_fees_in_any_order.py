"""The order in which fees, categories and lists are set changes nothing."""

import random
from decimal import Decimal
from importlib import import_module
from itertools import permutations
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.day import Day
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import fees
from tournaments.services.people import directory
from tournaments.services.setup import categories, entry_settings
from tournaments.transfer.imports import player_imports

pytestmark = pytest.mark.django_db
NAMES = ["Anne Roux", "Luc Blanc", "Paul Vert", "Zoé Noir", "Marc Petit", "Inès Grand"]
FEES = {"": 12, "Juniors": 8, "Poussins": 5}


def accounts(day):
    found = entries.entry_accounts(day.state)
    return [(found[at].entrant.category, found[at].fee, found[at].paid) for at in sorted(found)]


def add_juniors(day):
    return day.do(categories.save_category, None, name="Juniors", born_from=2008, fee=Decimal(8))


def leo(year, category="", **entry):
    return NewEntrant((NewPlayer("Léo Roux", "Pau", category, licence="2210001", birth_year=year),), **entry)


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_every_order_gives_the_same_categories_fees_and_payments(order):
    day, lot, rows, expected = Day(), random.Random(str(order)), [], []
    for name, (year, by_age) in zip(
        NAMES, [(1960, ""), (2010, "Juniors"), (2018, "Poussins")] * 2, strict=True
    ):
        typed = lot.choice(["", "", "Juniors"])
        has_paid, paid = lot.choice([(True, None), (True, None), (False, None), (True, Decimal(3))])
        rows.append(NewEntrant((NewPlayer(name, "", typed, birth_year=year),), has_paid=has_paid, paid=paid))
        fee = FEES[typed or by_age]
        expected.append((typed or by_age, fee, paid or fee * has_paid))
    pair = NewPlayer("Léo Martin", birth_year=2010), NewPlayer("Odile Marchais")
    steps = [
        lambda: day.do(entry_settings.change_entry_settings, fee=12),
        lambda: add_juniors(day),
        lambda: day.do(categories.save_category, None, name="Poussins", born_from=2016, fee=Decimal(5)),
        lambda: day.do(player_imports.import_players, [*rows, NewEntrant(pair, has_paid=True)]),
    ]
    for step in order:
        steps[step]()
    assert accounts(day) == [*expected, ("Juniors", 8, 8)]


@pytest.mark.parametrize("typed", ["", "Juniors"])
@pytest.mark.parametrize("way", ["list", "entrant", "person"])
def test_a_corrected_year_moves_a_category_and_its_fee_unless_it_was_typed(desk, way, typed):
    day = Day()
    day.do(entry_settings.change_entry_settings, fee=12)
    add_juniors(day)
    day.do(player_imports.import_players, [leo(2010, typed)])
    for year, moved in ((2001, ("", 12, 0)), (2011, ("Juniors", 8, 0))):
        if way == "list":
            (line,) = day.do(player_imports.import_players, [leo(year)]).lines
            assert any("Due" in change for change in line.changes) == (not typed)
        elif way == "entrant":
            desk.click(desk.open("entrant", 1), "Save", birth_year=year)
        else:
            directory.edit_person(day.actor, day.fresh.festival, Person.objects.get().pk, *leo(year).players)
        assert accounts(day) == [("Juniors", 8, 0) if typed else moved]


def test_a_closed_tournament_keeps_its_categories():
    add_juniors(day := Day())
    day.do(player_imports.import_players, [leo(2010)])
    Tournament.objects.update(closed=True)
    directory.edit_person(day.actor, day.fresh.festival, Person.objects.get().pk, *leo(2001).players)
    assert accounts(day) == [("Juniors", 8, 0)]


def test_marking_as_paid_completes_a_part_payment_and_keeps_an_overpayment():
    day = Day(2)
    day.do(entry_settings.change_entry_settings, fee=12)
    for number, paid in ((1, 5), (2, 20)):
        day.do(fees.add_payment, number, Decimal(paid))
    day.do(fees.set_paid, [1, 2])
    assert accounts(day) == [("", 12, 12), ("", 12, 20)]


def test_a_price_that_changes_does_not_change_what_was_received():
    day = Day()
    day.do(player_imports.import_players, [leo(2010, has_paid=True), NewEntrant((NewPlayer("Anne Roux"),))])
    day.do(fees.set_paid, [2])
    day.do(entry_settings.change_entry_settings, fee=12)
    day.do(entry_settings.change_entry_settings, fee=15)
    day.do(categories.save_category, add_juniors(day).pk, fee=Decimal(20))
    assert accounts(day) == [("Juniors", 20, 12), ("", 15, 12)]


def test_the_upgrade_finds_derived_categories():
    add_juniors(day := Day())
    day.enter("Léo Roux", birth_year=2010)
    day.enter("Luc Blanc", birth_year=1960, category="Juniors")
    Member.objects.update(is_category_derived=False)
    upgrade = import_module("tournaments.migrations.0018_payments_and_categories")
    upgrade.mark_derived_categories(apps, SimpleNamespace(connection=connection))
    assert [one.entrant.number for one in Member.objects.filter(is_category_derived=True)] == [1]
