"""A payment is a recorded fact, with its sum, its means and its date, in the festival's currency."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone, translation

from tests.day import Day
from tests.pages.desk import asked, words
from tests.tournament_file.laptops import another_laptop, opened, saved
from tests.transfer.list_days import day_that_loads_lists
from tournaments.errors import Refusal
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.festival_entries import entries_of
from tournaments.services.entrants import fees, merging
from tournaments.services.setup import copies
from tournaments.services.setup.categories import save_category
from tournaments.services.setup.entry_settings import change_entry_settings
from tournaments.wording import money

pytestmark = pytest.mark.django_db
MARCH = date(2026, 3, 14)


@pytest.fixture
def day(tmp_path):
    day = day_that_loads_lists(tmp_path)
    day.do(change_entry_settings, fee=Decimal(15))
    return day


def received(day, number=1):
    return [(one.amount, one.means, one.date) for one in entries.entry_accounts(day.state)[number].received]


@pytest.mark.parametrize(
    ("columns", "cells", "payments"),
    [
        ("Payé", "chèque", [(15, "cheque", None)]),
        ("Payé", "Espèces le 14/03/2026", [(15, "cash", MARCH)]),
        ("Payé", "14/03/2026", [(15, "", MARCH)]),
        ("Payé", "Chèque de 7,50 €", [(7.5, "cheque", None)]),
        ("Payé", "chèque n° 1234", [(15, "cheque", None)]),
        ("Payé", "chèque à venir", []),
        ("Payé;Mode de règlement;Date de paiement", "10;Virement;2026-03-14", [(10, "transfer", MARCH)]),
        ("Paid;Payment method", "yes;Voucher", [(15, "other", None)]),
        ("Payé;Moyen de paiement", "non;Chèque", []),
        ("Moyen de paiement", "Chèque", []),
        (
            "Date de la commande;Statut;Moyen de paiement;Montant",
            "14/03/2026 14:25;Validé;Carte bancaire;12",
            [(12, "card", MARCH)],
        ),
    ],
)
def test_a_list_gives_the_means_and_the_date(day, columns, cells, payments):
    for _ in range(2):
        day.load(f"Nom;{columns}\nAnne Roux;{cells}")
        assert received(day) == payments


def test_a_deposit_by_cheque_and_the_rest_in_cash_are_two_payments(day, desk):
    day.enter("Anne Roux")
    desk.click(desk.open("entrant", 1), "Record this payment", amount="5", means="cheque", date="2026-03-14")
    desk.click(desk.open("players", came=1), "Cash")
    day.do(change_entry_settings, fee=Decimal(20))
    day.load("Nom;Payé\nAnne Roux;virement")
    assert received(day) == [(5, "cheque", MARCH), (10, "cash", timezone.localdate())]
    page = desk.agree(desk.click(desk.open("entrant", 1), "Cancel or refund"))
    assert "Received: €10 · Still to pay: €10" in words(page.text)


def test_the_means_can_be_given_after_the_one_click(day, desk):
    day.enter("Anne Roux")
    desk.click(desk.click(desk.open("players"), "Take €15"), "Save", means="card")
    assert received(day) == [(15, "card", timezone.localdate())]


@pytest.mark.parametrize(("amount", "when"), [(0, None), (100_000, None), (5, date.max)])
def test_an_impossible_payment_is_refused(day, amount, when):
    day.enter("Anne Roux")
    with pytest.raises(Refusal):
        day.do(fees.add_payment, 1, Decimal(amount), "cash", when)
    assert received(day) == []


def test_the_same_list_does_not_bring_back_a_cheque_that_the_desk_cancelled(day):
    day.load(text := "Nom;Payé\nAnne Roux;chèque")
    day.do(fees.cancel_payment, 1, 1)
    day.load(text)
    assert received(day) == []


def test_a_refund_in_a_list_leaves_what_the_desk_took(day):
    day.load("Nom;Payé\nAnne Roux;5")
    day.do(fees.set_paid, [1])
    day.load("Nom;Statut\nAnne Roux;Remboursé")
    assert (day.state.entrants[1].withdrawn, received(day)[0][0]) == (True, 10)


def test_money_paid_while_waiting_is_in_the_totals_even_after_a_cancellation(day, desk):
    day.load("Nom;Statut;Payé\nAnne Roux;;\nLuc Blanc;liste d’attente;oui")
    assert desk.open("players").context["takings"].received == 15
    day.load("Nom;Statut\nLuc Blanc;Annulé")
    assert desk.open("players").context["takings"].received == 15
    assert (len(day.state.active), entries.open_applications(day.fresh)) == (1, [])


def test_a_merge_keeps_two_payments_with_no_sum_from_the_list_that_gave_them(day):
    day.load("Nom;Payé\nAnne Roux;chèque\nLuc Blanc;espèces")
    day.do(merging.merge, 1, 2)
    day.load("Nom;Payé\nAnne Roux;15")
    assert received(day) == [(15, "cheque", None), (15, "cash", None)]


@pytest.mark.parametrize(("cell", "total"), [("oui", 30), ("5", 20)])
def test_a_merge_before_there_is_a_fee_keeps_both_payments(tmp_path, cell, total):
    day = day_that_loads_lists(tmp_path)
    day.load(f"Nom;Payé\nAnne Roux;{cell}\nLuc Blanc;oui")
    day.do(merging.merge, 1, 2)
    day.do(change_entry_settings, fee=Decimal(15))
    assert entries.entry_accounts(day.state)[1].paid == total


def test_a_file_carries_the_payments_and_the_currency_and_a_copy_only_the_currency():
    with another_laptop():
        day = Day(1)
        day.do(change_entry_settings, fee=Decimal(15), currency="CHF")
        day.do(fees.add_payment, 1, Decimal(5), "cheque", MARCH)
        data = saved(day, with_contacts=True)
    day = opened(data)
    assert (received(day), day.fresh.festival.currency) == ([(5, "cheque", MARCH)], "CHF")
    copy = copies.copy_festival(day.actor, day.fresh.festival, "Next", with_players=True)
    assert (received(Day.of(copy.tournaments.get())), copy.currency) == ([], "CHF")
    for wrong in (b'"2026-13-04"', b"7"):
        with pytest.raises(Refusal, match="payments"):
            opened(data.replace(b'"2026-03-14"', wrong))


@pytest.mark.parametrize(
    ("language", "currency", "written"),
    [
        ("en", "EUR", "€12.50"),
        ("fr", "EUR", "12,50 €"),
        ("en", "CHF", "CHF 12.50"),
        ("fr", "CHF", "12,50 CHF"),
    ],
)
def test_a_sum_is_written_as_its_reader_would(language, currency, written):
    with translation.override(language):
        assert money.amount(Decimal("12.5"), currency) == written.replace(" ", "\xa0")


def test_the_currency_is_offered_once_there_is_a_fee_and_shows_on_the_sign_up_form(desk):
    Day()
    page = desk.open("entries")
    assert "Currency" not in page.text
    desk.click(desk.click(page, "Save", fee="15", sign_up="players"), "Save", currency="CHF")
    assert "Entry fee CHF 15" in words(desk.client.get("/t/open/sign-up/").text)


def test_the_paid_button_names_the_payments_before_it_cancels_them(day, desk):
    day.enter("Anne Roux")
    day.do(fees.add_payment, 1, Decimal(5), "cheque", MARCH)
    page = desk.click(desk.click(desk.open("players"), "Take €10"), "Paid €15")
    assert (len(asked(page)), len(received(day))) == (2, 2)
    assert "Anne Roux: the payment of €5 (Cheque, " in words(asked(page)[0])
    desk.agree(page)
    assert received(day) == []


@pytest.mark.parametrize(("answer", "sums"), [("Yes, go on", [15, 15, 15]), ("the new price", [12, 15, 12])])
@pytest.mark.parametrize("category", ["", "Juniors"])
def test_a_changed_price_asks_what_a_paid_with_no_sum_was_worth(day, desk, category, answer, sums):
    juniors = day.do(save_category, None, name="Juniors", fee=Decimal(15))
    rows = ("Anne Roux;oui;", "Luc Blanc;15;", "Zoé Noir;oui;liste d’attente")
    day.load("\n".join(["Nom;Payé;Statut;Catégorie", *(f"{row};{category}" for row in rows)]))
    if category:
        page = desk.post("save_category", juniors.pk, name=category, fee="12")
    else:
        page = desk.click(desk.open("entries"), "Save", fee="12")
    assert len(asked(page)) == 1
    assert not asked(desk.click(page, answer))
    accounts = [one.account for one in entries_of([day.state])]
    assert sorted((one.fee, one.paid) for one in accounts) == sorted((12, paid) for paid in sums)
