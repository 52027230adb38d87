"""What an entrant can still win, from `wording/race_words.py`, as a filter."""

from django import template

from tournaments.wording import race_words

register = template.Library()

register.filter("marks_of", race_words.marks_of)
