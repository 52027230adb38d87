"""Finding the columns of a list of ratings, which is then read as an entry list."""

from tournaments.transfer.spreadsheets.entry_columns import has_names
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list
from tournaments.transfer.spreadsheets.layout import Layout


def find_rating_list(data: bytes, sheet: str = "") -> Layout:
    """Leave out the column of teams, since a rating is one person's and each row must keep its number."""
    layout = find_entry_list(data, sheet)
    if has_names(fields := ["" if name == "team" else name for name in layout.fields]):
        layout.fields = fields
    return layout
