"""Seeded weeks of fees, categories, lists, cancellations and a waiting list, against a ledger on paper."""

import random
from dataclasses import dataclass
from decimal import Decimal

import pytest

from tests.day import Day
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.models import Category
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.festival_entries import entries_of, received_by_means
from tournaments.services.entrants import applications, editing, fees
from tournaments.services.setup.categories import merge_categories, save_category
from tournaments.services.setup.entry_settings import change_entry_settings
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db
NAMES = ["Anne Roux", "Luc Blanc", "Paul Vert", "Zoé Noir", "Marc Petit"]
CATEGORIES = ["Jeune", "Élite"]


@dataclass
class Line:
    category: str
    listed: int = 0
    desk: int = 0
    # Said to have paid, with no sum, at this fee. True until there is one.
    said: int | bool | None = None
    was_in_full: bool = False
    is_gone: bool = False

    @property
    def paid(self):
        return self.listed + self.desk + (0 if self.said is True else self.said or 0)


class Week:
    """Each step is done on the site, then on paper with none of the product's code."""

    def __init__(self, seed):
        self.day, self.lot, self.prices, self.lines = Day(), random.Random(seed), {}, {}
        self.day.do(change_entry_settings, capacity=3)

    def fee(self, line):
        return self.prices.get(line.category, self.prices.get(""))

    def site(self):
        return {one.name: one for one in entries_of([self.day.state])}

    def entered(self):
        return self.lot.choice([one for one in self.site().values() if one.standing == "entered"] or [None])

    def set_a_price(self):
        name, price = self.lot.choice(["", *CATEGORIES]), self.lot.choice([8, 12, 20])
        if name:
            known = Category.objects.filter(name=name).first()
            self.day.do(save_category, known and known.pk, name=name, fee=Decimal(price))
        else:
            self.day.do(change_entry_settings, fee=Decimal(price))
        for line in self.lines.values():
            # A category's first price is taken as if it had been there all along.
            if name and name not in self.prices and line.category == name and line.said == self.fee(line):
                line.said = line.said and price
        self.prices[name] = price

    def merge_the_categories(self):
        gone, kept = (Category.objects.filter(name=one).first() for one in self.lot.sample(CATEGORIES, 2))
        if gone and kept:
            self.day.do(merge_categories, gone.pk, kept.pk)
            self.prices.pop(gone.name, None)
            for line in self.lines.values():
                line.category = kept.name if line.category == gone.name else line.category

    def change_a_category(self):
        if entry := self.entered():
            self.lines[entry.name].category = category = self.lot.choice(CATEGORIES)
            self.day.do(editing.set_category, [entry.number], category)

    def take_money(self):
        if (entry := self.entered()) and self.fee(line := self.lines[entry.name]):
            if self.lot.random() < 0.5:
                self.day.do(fees.add_payment, entry.number, Decimal(3), "cash")
                line.desk += 3
            else:
                self.day.do(fees.set_paid, [entry.number], means="cash")
                line.desk += max(self.fee(line) - line.paid, 0)
            line.was_in_full |= line.paid >= self.fee(line)

    def give_a_place(self):
        for application in entries.open_applications(self.day.fresh)[:1]:
            self.day.do(applications.accept, [application.pk])

    def send_a_row(self):
        name = self.lot.choice(NAMES)
        is_new = name not in self.lines
        line = self.lines.setdefault(name, Line(self.lot.choice(["", *CATEGORIES])))
        fee, says = self.fee(line), {}
        if line.is_gone:
            return
        if self.lot.random() < 0.5 and (not line.paid or line.was_in_full):
            says = {"has_paid": True}
            if not line.paid:
                line.said, line.was_in_full = fee or True, True
        elif fee and self.lot.random() < 0.7:
            total = self.lot.choice([5, fee])
            says = {"paid": Decimal(total)}
            if not line.desk:
                was_level, line.listed, line.said = total == line.paid, total, None
                line.was_in_full = line.was_in_full if was_level else total >= fee
            elif total >= line.paid:
                line.was_in_full |= line.paid < total >= fee
                line.listed, line.said = total - line.desk, None
        self.send_twice(NewEntrant((NewPlayer(name, category=line.category if is_new else ""),), **says))

    def cancel(self):
        if not self.lines:
            return
        line = self.lines[name := self.lot.choice(sorted(self.lines))]
        if is_refunded := self.lot.random() < 0.5:
            line.listed, line.said = 0, None
        self.send_twice(NewEntrant((NewPlayer(name),), status=EntryStatus.CANCELLED, is_refunded=is_refunded))
        line.is_gone = True
        if not (line.paid or line.said):
            del self.lines[name]

    def send_twice(self, row):
        self.day.do(import_players, [row])
        once = {name: one.account.payments for name, one in self.site().items()}
        self.day.do(import_players, [row])
        assert {name: one.account.payments for name, one in self.site().items()} == once

    def check(self):
        site = self.site()
        assert site.keys() == self.lines.keys()
        for name, line in self.lines.items():
            if line.said is True:
                line.said = self.fee(line) or True
            fee, account = self.fee(line) or 0, site[name].account
            due = min(fee, line.paid) if line.is_gone or not site[name].number else fee
            assert (account.due, account.paid, account.balance) == (due, line.paid, due - line.paid), name
        cash = received_by_means(site.values()).get("cash", 0)
        assert cash == sum(line.desk for line in self.lines.values())


@pytest.mark.parametrize("seed", range(3))
def test_the_accounts_are_those_of_the_paper_after_every_step(seed):
    week = Week(seed)
    steps = [week.send_a_row] * 4 + [week.set_a_price, week.take_money] * 2
    steps += [week.merge_the_categories, week.change_a_category, week.give_a_place, week.cancel]
    for _ in range(40):
        week.lot.choice(steps)()
        week.check()
