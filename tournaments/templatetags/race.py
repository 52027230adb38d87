"""`race_words`, for templates."""

from django import template

from tournaments.wording import race_words

register = template.Library()

register.filter("marks_of", race_words.marks_of)
