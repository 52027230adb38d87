"""The payments and the ratings of a list, as clubs write them."""

import pytest

from tournaments.transfer.spreadsheets.entry_details import rating
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list


def read(*cells):
    rows = (f"Anne Roux;{cell}" for cell in cells)
    layout = find_entry_list("\n".join(["Nom;Payé;Date de paiement", *rows]).encode())
    return read_entry_list(layout), [remark.code for remark in layout.remarks]


@pytest.mark.parametrize(
    ("cells", "day", "remarks"),
    [
        (["oui;03/04/2026", "oui;03/18/2026"], "2026-03-04", []),
        (["chèque le 03/04/2026;", "oui;18/03/2026 10:00"], "2026-04-03", []),
        (["oui;03/04/2026"], "2026-04-03", ["day-first"]),
        (["chèque de 15 € le 4 mars 2026;"], "2026-03-04", []),
        (["March 4, 2026;"], "2026-03-04", []),
        (["chèque n° 20260304;"], "None", []),
        (["oui;31/02/2026"], "None", ["unread-cells"]),
    ],
)
def test_a_payments_date_is_read_as_the_lists_other_dates_are(cells, day, remarks):
    entrants, said = read(*cells)
    assert (entrants[0].has_paid, str(entrants[0].paid_on), said) == (True, day, remarks)


def test_a_means_of_payment_may_be_shortened():
    entrants, _remarks = read("ESP;", "Vir.;", "virt;", "chq;")
    assert [one.means for one in entrants] == ["cash", "transfer", "transfer", "cheque"]


def test_any_letter_may_follow_a_rating_but_not_stand_for_a_figure():
    assert {*map(rating, ["1820 P", "1820A", "1820 e", "1820 (P)", "1820*", "1 820 R"])} == {1820}
    assert [*map(rating, ["950N", "182O", "182l", "4A", "12 e"])] == [950, None, None, None, None]
