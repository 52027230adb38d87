"""Tells what an entry list's further columns of payment hold, such as "Règlement" beside "Payé"."""

from tournaments.transfer.spreadsheets.cells import mostly, tidy_cell
from tournaments.transfer.spreadsheets.dates import readings
from tournaments.transfer.spreadsheets.entry_details import amount, says_nothing, yes_or_no
from tournaments.transfer.spreadsheets.headers import Vocabulary, fields_of, is_about_other_dues
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.payment_words import means_in


def read_further_payment_columns(layout: Layout, known: Vocabulary) -> None:
    """Read each as the date, the means or the sum of the payment, whichever most of its cells are."""
    if layout.fields.count("paid") != 1:
        return
    for column, title in enumerate(layout.titles):
        if fields_of([title], known) != ["paid"] or is_about_other_dues(title):
            continue
        field = _detail_in([*map(tidy_cell, layout.cells(column))])
        # "Payé le" reads as a second "Payé". Any other of that title may be for something else.
        is_free = not layout.fields[column] or (layout.fields[column], field) == ("paid2", "paid_on")
        if is_free and field not in layout.fields:
            layout.fields[column] = field


def _detail_in(cells: list[str]) -> str:
    telling = [cell for cell in cells if not says_nothing(cell) and cell != "0"]
    for field, is_such in (("means", means_in), ("paid_on", readings), ("received", _is_a_sum)):
        if mostly(is_such, telling):
            return field
    return ""


def _is_a_sum(cell: str) -> bool:
    return amount(cell) is not None and yes_or_no(cell) is None
