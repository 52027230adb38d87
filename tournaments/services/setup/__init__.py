"""Writes that set a tournament up: its settings, staff, categories, prizes, word lists and copies."""
