"""Seasons: tournaments added up into one table, and the ratings that their games give."""
