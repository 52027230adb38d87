"""Reads entry lists and results out of tables, and writes workbooks and CSV. See docs/spreadsheets.md."""
