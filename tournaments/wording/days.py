"""Dates as people write them. Django's French has no « 1er »."""

import datetime
import re

from django.utils.formats import date_format
from django.utils.translation import get_language

from tournaments.models import Tournament


def day_name(day: datetime.date | None, pattern: str = "DATE_FORMAT") -> str:
    written = date_format(day, pattern) if day else ""
    return re.sub("^1 ", "1er ", written) if get_language() == "fr" else written


def day_beside_name(tournament: Tournament) -> str:
    """Give the date to show beside a tournament's name, or "" if the name already includes it."""
    day = day_name(tournament.date)
    return "" if f" {day}" in tournament.name else day
