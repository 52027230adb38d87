"""Reads the files that `jarnac rate` is given. Only `problems` uses Django."""
