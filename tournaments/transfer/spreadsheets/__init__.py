"""Reading the files that people bring, and writing workbooks and CSV. See docs/spreadsheets.md."""
