"""Writes to rounds: pairing, editing a draft, publishing and repairing."""
