"""Reads a season: its events, its table, its ratings and its regulars. Nothing here writes."""
