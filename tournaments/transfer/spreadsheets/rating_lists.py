"""Finds the columns of a list of ratings, which is then read as an entry list."""

from tournaments.transfer.spreadsheets.dates import DateOrder
from tournaments.transfer.spreadsheets.entry_columns import has_names
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list
from tournaments.transfer.spreadsheets.layout import Layout


def find_rating_list(data: bytes, sheet: str = "") -> Layout:
    """Find a list of ratings in a file, as for an entry list but with teams and entrant numbers unread.

    A rating belongs to one person, so rows must not be joined into teams.
    """
    layout = find_entry_list(data, sheet)
    # No payment is stored, so their dates deserve no remark.
    layout.date_order = DateOrder.DAY_FIRST
    if has_names(fields := ["" if name in ("team", "number") else name for name in layout.fields]):
        layout.fields = fields
    return layout
