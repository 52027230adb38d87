"""Writes to a game: its result, what its table sent, and the referee's rulings."""
