"""Reads dates as people write them: "14/03/2026", "2026-03-14 20:05", "samedi 14 mars 2026", or 46095."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache

from games.files.problems import RejectedFile
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell, two_scores
from tournaments.transfer.spreadsheets.layout import tells_when_made
from tournaments.transfer.spreadsheets.undoing_words import may_undo_a_game


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_MONTHS = (
    *("janvier|janv?|january", "fevrier|fevr?|feb|february", "mars?|march", "avril|avr|apr|april"),
    *("mai|may", "juin|june?", "juillet|juill?|july?", "aout?|aug|august", "sept?|septembre|september"),
    *("oct|octobre|october", "nov|novembre|november", "dec|decembre|december"),
)
# Of two names the last is the month, since "mar." before a date is a Tuesday.
_MONTH = re.compile("|".join(rf"(?<![a-z])({names})(?![a-z])" for names in _MONTHS))
_WEEKDAY = re.compile(r"(lun|mar|mercre|jeu|vendre|same)di|dimanche|(mon|tues|wednes|thurs|fri|satur|sun)day")
_TIME = re.compile(
    r"(?<![\d:])(\d\d?) ?(?::(\d\d)(?::(\d\d))?|h ?(\d\d)?(?![\da-z]))(?:[.,]\d+)? ?([ap]m)?.*", re.DOTALL
)
_ANY_MONTH = f"(?:{'|'.join(_MONTHS)})(?![a-z])"
_DAY_AND_MONTH = re.compile(
    rf"(?<!\d)\d\d?(?:/\d\d|(?:er|st|nd|rd|th)?\W*{_ANY_MONTH})|(?<![a-z]){_ANY_MONTH}\W*\d\d?(?!\d)"
    rf"|(?<!\d)[0-3]?\d[-/. ][01]?\d[-/. ]\d\d|\b(?:du|le|{_WEEKDAY.pattern}) \d\d?[-/. ]\d"
)
# Two figures that are no day and year: "mar. 17/02", "2e soirée, 27 mars", "14 mars, 12 joueurs".
_NO_YEAR = re.compile(rf"\d[-/.]\d|(?<!\d)\d\d(?:\W*{_ANY_MONTH}| [a-z]{{2}})\D*$")
# "Mars 2026 (2)"
_NO_DAY = re.compile(r"\d{4}(?!.*" + _ANY_MONTH + r")\D+\d")
_SHORT_WITH_DASHES = re.compile(r"(?<![\d-])(\d\d)-(\d\d?)-(\d\d?)(?![\d-])")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_FIRST_DAY_OF_SPREADSHEETS = datetime.datetime(1899, 12, 30)
EARLIEST_YEAR, LATEST_YEAR = 1900, 2200
EARLIEST_YEAR_OF_PLAY = 1970

Readings = dict[DateOrder | None, datetime.datetime]


@lru_cache(maxsize=4096)
def readings(text: str) -> Readings:
    """List what a cell may mean, day first where it can be, by the order that each reading takes.

    "04/03/2026" has two readings, and "14/03/2026" one, day first. "2026-03-04" has one, under None.
    """
    folded = fold_name(text)
    if _SERIAL.fullmatch(folded):
        return {None: _FIRST_DAY_OF_SPREADSHEETS + datetime.timedelta(float(folded.replace(",", ".")))}
    time, written = time_of_day(folded) or datetime.time(), _TIME.sub("", folded)
    found: Readings = {}
    for order, (year, month, day) in _orders(written).items():
        with suppress(ValueError):
            date = datetime.date(_full_year(year), int(month), int(day))
            if EARLIEST_YEAR <= date.year <= LATEST_YEAR:
                found[order] = datetime.datetime.combine(date, time)
    return {None: found[DateOrder.DAY_FIRST]} if len(found) > len({*found.values()}) else found


def recent_readings(text: str) -> Readings:
    """List what the date of a game or of a payment may mean. Unlike a birth, it is never in 1929."""
    return {order: moment for order, moment in readings(text).items() if moment.year >= EARLIEST_YEAR_OF_PLAY}


def with_the_year_first(text: str) -> datetime.date | None:
    """Read "25-03-14" as 14 March 2025. Nobody writes a short year first with strokes or full stops."""
    if found := _SHORT_WITH_DASHES.search(text):
        with suppress(ValueError):
            return datetime.date(_full_year(found[1]), int(found[2]), int(found[3]))
    return None


def _names_a_day(text: str) -> bool:
    """Tell whether a heading is meant as a date, even one that cannot be read, as "Soirée du 20 mars"."""
    return bool(text and (readings(text) or _DAY_AND_MONTH.search(fold_name(text))))


def day_heading(cells: Sequence[str]) -> str:
    """Give the day that a row of a log announces, or "". A heading has one or two cells, and no scores."""
    filled = [*filter(str.strip, cells)]
    if len(filled) > 2 or any(map(two_scores, filled)) or tells_when_made(filled):
        return ""
    return next(filter(_names_a_day, map(tidy_cell, filled)), "")


def is_a_dates_word(folded: str) -> bool:
    return bool(_MONTH.fullmatch(folded) or _WEEKDAY.fullmatch(folded))


def time_of_day(text: str) -> datetime.time | None:
    """Find a time such as "20:05", "20 h 05" or "8:05 PM" in a cell."""
    if not (found := _TIME.search(text.casefold())):
        return None
    hour, minute = int(found[1]), int(found[2] or found[4] or 0)
    if found[5]:
        hour = hour % 12 + 12 * (found[5] == "pm")
    with suppress(ValueError):
        return datetime.time(hour, minute, int(found[3] or 0))
    return None


def _orders(written: str) -> dict[DateOrder | None, tuple[str, str, str]]:
    """Give the year, month and day that the figures may be."""
    parts = re.findall("[0-9]+", written)
    if [*map(len, parts)] == [8]:
        return {None: (parts[0][:4], parts[0][4:6], parts[0][6:])}
    if len(parts) == 2 and (months := [found.lastindex for found in _MONTH.finditer(written)]):
        if _NO_YEAR.search(written) or _NO_DAY.search(written):
            return {}
        parts.insert(1, str(months[-1]))
    elif any(found[0] != "mar" for found in _MONTH.finditer(written)):
        return {}  # Several days, as in "12-13 mars 2026".
    elif len(parts) == 3 and re.search(r"\d[^\d\W]|[^\d\W] ?\d.*[^\d\W]", written.rstrip("t ")):
        return {}
    elif len(parts) == 3 and len(parts[0]) <= 2 and not re.search(r"\d\.\d", written):
        first, second, year = parts
        return {DateOrder.DAY_FIRST: (year, second, first), DateOrder.MONTH_FIRST: (year, first, second)}
    if len(parts) != 3:
        return {}
    # Nobody writes the month first with full stops, as in "04.03.2026".
    return {None: (parts[0], parts[1], parts[2]) if len(parts[0]) == 4 else (parts[2], parts[1], parts[0])}


def _full_year(written: str) -> int:
    """Read "98" as the latest such year that has begun."""
    if len(written) != 2:
        return int(written[:5])
    this_year = datetime.date.today().year
    return this_year - (this_year - int(written)) % 100


class DateColumn:
    """Reads the dates of one file, where "14/03/2026" shows how "04/03/2026" is meant.

    `chosen` is the order that the organiser gave, if any.
    """

    def __init__(self, cells: Iterable[str], chosen: str = "") -> None:
        cells = {*cells}
        short = [with_the_year_first(cell) for cell in cells if _SHORT_WITH_DASHES.search(cell)]
        # One date such as "14-03-99" shows that the year is last in them all.
        self._may_start_with_the_year = not chosen and all(
            day and day.year >= EARLIEST_YEAR_OF_PLAY for day in short
        )
        found = [readings(cell) for cell in cells]
        shown = {order for one in found if len(one) == 1 for order in one if order}
        # Some date can be read two ways, and the others do not show which.
        two_ways = (cell for cell in cells if len(readings(cell)) > 1 and not self.other_year(cell))
        self.is_doubtful = len(shown) != 1 and any(two_ways)
        self.order = DateOrder(chosen) if chosen else shown.pop() if len(shown) == 1 else None

    def other_year(self, cell: str) -> datetime.date | None:
        """Give the other day that a cell means if its year comes first, unless the file rules that out."""
        day = with_the_year_first(cell) if self._may_start_with_the_year else None
        return None if [day] == [moment.date() for moment in readings(cell).values()] else day

    def read(self, row: int, cell: str) -> datetime.datetime:
        """Read a cell, or raise RejectedFile if it is no date, could be two, or also says "annulée"."""
        if may_undo_a_game(cell):
            raise RejectedFile.because("may-not-count", row, value=cell)
        found = recent_readings(cell)
        if found and (day := self.other_year(cell)):
            one = next(iter(found.values())).date().isoformat()
            raise RejectedFile.because("short-year", row, value=cell, one=one, other=day.isoformat())
        if self.order and len(found) > 1:
            return found[self.order]
        if len(found) > 1:
            one, other = (moment.date().isoformat() for moment in found.values())
            raise RejectedFile.because("two-dates", row, value=cell, one=one, other=other)
        if not found or (self.order and not {None, self.order} & found.keys()):
            raise RejectedFile.because("date", row, value=cell)
        return next(iter(found.values()))
