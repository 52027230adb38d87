"""The treasurer's workbook, read as a viewer that does not calculate reads it."""

from decimal import Decimal

import pytest
from django.utils import translation

from tests.day import Day, command
from tests.transfer.festival_scene import OPEN_A, OPEN_B, opened, section, with_payments
from tournaments.models import Festival
from tournaments.services.setup import entry_settings
from tournaments.transfer.exports.accounts import accounts_workbook

pytestmark = pytest.mark.django_db


def test_the_accounts_add_up_by_event_by_means_and_by_person(tmp_path):
    with_payments()
    command("export", "--festival", "a", "accounts", "--output", tmp_path / "out.xlsx")
    book = opened((tmp_path / "out.xlsx").read_bytes(), data_only=True)
    assert section(book.active, "By event") == [[OPEN_A, 120, 52.1, 67.9], ["Nocturne", 10, 12, -2]]
    assert [row[:2] for row in section(book.active, "By means of payment")] == [
        *(["Cash", 19.1], ["Cheque", 25], ["Not stated", 20])
    ]
    assert book.active["A3"].value == "The balance is €72.90 still to pay, less €7 paid in excess."
    people = list(book["By person"].values)
    assert ("Marchais", "Odile", "Jarnac", f"{OPEN_A}, Nocturne", 25, 32, -7) in people
    assert [row[4:] for row in people if row[0] == "Les Anagrammes"] == [(20, 20, 0)]
    assert people[-1][4:] == list(book["By entry"].values)[-1][4:] == (130, 64.1, 65.9)
    assert list(book["Payments"].values)[-1][-1] == 64.1
    assert OPEN_B not in {cell for sheet in book for row in sheet.values for cell in row}


@pytest.mark.parametrize(
    ("language", "currency", "shape"), [("fr", "EUR", '#,##0.00"\xa0€"'), ("en", "CHF", '"CHF\xa0"#,##0.00')]
)
def test_totals_are_formulas_in_the_currencys_format_and_names_are_not(language, currency, shape):
    festival = with_payments()[0].fresh.festival
    festival.currency = currency
    with translation.override(language):
        book = opened(accounts_workbook(festival))
    for sheet in book.worksheets[1:]:
        total = sheet.cell(sheet.max_row, sheet.max_column)
        assert (total.value[:5], total.number_format) == ("=SUM(", shape)
        assert sheet.auto_filter.ref.endswith(str(sheet.max_row - 2))
    formulas = {cell.value for sheet in book for row in sheet for cell in row if cell.data_type == "f"}
    assert {one.partition("(")[0] for one in formulas} == {"=SUM", "=SUMIF", "=ROUND"}


def test_a_festival_with_no_fee_has_empty_accounts():
    Day(2)
    book = opened(accounts_workbook(Festival.objects.get()), data_only=True)
    assert book.active["A3"].value == "Nothing is due, and nothing was received."
    assert list(book["By person"].values)[-1][4:] == (0, 0, 0)


def test_the_desk_offers_the_accounts_once_there_is_money(desk):
    day = Day(2)
    assert "accounts.xlsx" not in desk.open("players").text
    day.do(entry_settings.change_entry_settings, fee=Decimal(5))
    assert "/desk/f/open/accounts.xlsx" in desk.open("players").text


def test_namesakes_are_told_apart_on_every_tab():
    book = opened(accounts_workbook(with_payments()[0].fresh.festival))
    for tab in ("By entry", "Payments"):
        assert any({"Marie Martin", "Cognac"} <= {*row} for row in book[tab].values), tab
