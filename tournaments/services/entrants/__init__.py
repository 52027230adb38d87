"""Writes to the field: who is entered, who is there, and under what name."""
