"""How much of a file is read. docs/spreadsheets.md lists these limits."""

MOST_BYTES = 10 * 2**20
MOST_UNPACKED_BYTES = 100 * 2**20
LAST_ROW = 50_001  # A header, and 50,000 rows.
MOST_COLUMNS = 200
# Up to so many rows below the last one are strays, unless the table comes as close to it.
MOST_STRAY_ROWS = 100
LONGEST_CELL = 1000
# Over all the separators that a text file is split at: 50,000 rows of 30 columns.
MOST_FILLED_CELLS_OF_TEXT = 1_500_000
# Over all of a workbook's sheets.
MOST_CELLS = 3_000_000
MOST_LETTERS = 10_000_000
