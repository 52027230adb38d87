"""Turning the rows of a spreadsheet into entrants and results."""
