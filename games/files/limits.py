"""How much of a file is read. docs/spreadsheets.md lists these limits."""

from typing import NamedTuple

MEGABYTE = 2**20


class Limits(NamedTuple):
    """The limits of one kind of file. `rows` leaves out the header, and `cells` counts empty ones too."""

    megabytes: int
    rows: int
    cells: int = 30_000_000
    longest_row: int = 1_000_000

    @property
    def most_bytes(self) -> int:
        return self.megabytes * MEGABYTE

    @property
    def last_row(self) -> int:
        return self.rows + 1


# Entry lists, results and lists of ratings.
IMPORTS = Limits(megabytes=10, rows=50_000)
# The games and starting ratings of `jarnac rate`.
ARCHIVES = Limits(megabytes=100, rows=1_000_000, longest_row=100_000)
WORD_LISTS = Limits(megabytes=20, rows=5_000_000)

MOST_COLUMNS = 200
LONGEST_CELL = 1000
# Of an imported text, over all the separators that it is split at: 50,000 rows of 30 columns.
MOST_FILLED_CELLS_OF_TEXT = 1_500_000

# These hold for any workbook, over all its sheets.
MOST_UNPACKED_MEGABYTES = 100
MOST_WORKBOOK_CELLS = 3_000_000
MOST_WORKBOOK_LETTERS = 10_000_000
# A sheet may have this many filled rows past the last one allowed. They are left out.
MOST_STRAY_ROWS = 100
