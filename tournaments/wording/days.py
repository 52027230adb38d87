"""Dates as people write them. Django's French has no « 1er »."""

import datetime
import re
from functools import lru_cache
from typing import Protocol

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import get_language, override, pgettext
from django.utils.translation import gettext as _


class Dated(Protocol):
    """A tournament, or a season's reading of one."""

    @property
    def name(self) -> str: ...

    @property
    def date(self) -> datetime.date | None: ...


def day_name(day: datetime.date | None, pattern: str = "DATE_FORMAT") -> str:
    written = date_format(day, pattern) if day else ""
    return re.sub("^1 ", "1er ", written) if get_language() == "fr" else written


def short_day(day: datetime.date | None) -> str:
    """Write a day without its year, in the reader's order: "Sept. 5", « 5 sept. »."""
    return day_name(day, pgettext("a day without its year, as a pattern of Django's", "N j"))


def evening_name(day: datetime.date) -> str:
    return _("Evening of %(date)s") % {"date": day_name(day)}


def event_name(event: Dated) -> str:
    """Give a tournament's name. An evening that is only named by its date is so in the reader's language."""
    return evening_name(event.date) if event.date and event.name in _evening_names(event.date) else event.name


@lru_cache(maxsize=2048)
def _evening_names(day: datetime.date) -> set[str]:
    names = set()
    for code, _name in settings.LANGUAGES:
        with override(code):
            names.add(evening_name(day))
    return names


def day_beside_name(tournament: Dated) -> str:
    """Give the date to show beside a tournament's name, or "" if the name already includes it."""
    day = day_name(tournament.date)
    return "" if f" {day}" in event_name(tournament) else day
