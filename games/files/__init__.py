"""Turns the files that people bring into text and rows. See docs/spreadsheets.md."""
