"""Reads a list of ratings: an entry list that tells only who people are and how they are rated."""

from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.transfer.spreadsheets import entry_columns
from tournaments.transfer.spreadsheets.entry_lists import read_entry_list
from tournaments.transfer.spreadsheets.layout import Layout, find_layout

# A team or a partner would join rows, and a status or a ticket would leave some out.
_FIELDS = {"name", "reversed", "given", "family", "rating", "club", "category", "licence", "birth"}
_FIELDS |= {"email", "mobile", "phone", "contact"}
HEADERS = {title: meaning for title, meaning in entry_columns.HEADERS.items() if meaning.field in _FIELDS}


def find_rating_list(data: bytes, sheet: str = "") -> Layout:
    layout = find_layout(data, HEADERS, entry_columns.has_names, sheet)
    entry_columns.settle_fields(layout, HEADERS)
    return layout


def read_rating_list(layout: Layout, *, is_surname_first: bool | None = None) -> list[NewEntrant]:
    rows = read_entry_list(layout, is_surname_first=is_surname_first)
    # Under a heading such as "Absents", a rating counts like any other.
    statuses = {status.value for status in EntryStatus}
    layout.remarks = [remark for remark in layout.remarks if remark.code not in statuses]
    return rows
