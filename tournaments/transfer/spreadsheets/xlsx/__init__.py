"""Writes workbooks, in which no text can become a formula.

Only `workbook` is used from outside. The other modules import openpyxl, which is slow to load.
"""

from collections.abc import Iterable

from tournaments.transfer.spreadsheets.reports import Tab


def workbook(tabs: Iterable[Tab], heading: str) -> bytes:
    """Return the tabs as an xlsx file. `heading` is printed at the top of every page."""
    from tournaments.transfer.spreadsheets.xlsx.book import write_book

    return write_book(list(tabs), heading)
