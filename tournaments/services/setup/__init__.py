"""Writes to a tournament's frame: its settings, prizes, word lists and copies."""
