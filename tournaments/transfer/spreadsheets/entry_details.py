"""Reads the details of an entry as people write them: yes or no, sums, births, licences and phones."""

import datetime
import re
from decimal import Decimal
from typing import NamedTuple

from tournaments import limits
from tournaments.identity import licence_key
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import number_between
from tournaments.transfer.spreadsheets.dates import readings, with_the_year_first

_NOTHING = {"", "n/a", "na", "#n/a", "–", "—", "?", "/", ".", "anonymous", "anonyme"}
_UNRATED = re.compile(r"n ?[./]? ?c\.?|non (classe|cote)(e|\(e\))?|unrated|unranked|aucune?|none")
_YES = re.compile(r"(1|yes|oui|[xoy✓✔☑✅]|true|vrai|ok)(\W*$|[ ,]+\D)")
_NO = re.compile(r"(0|no|non|n|false|faux|☐)(\W*$|[ ,]+\D)")
_FREE = {"gratuit", "offert", "free"}
_CURRENCY = re.compile(r"euros?|eur|chf|cad|[€$£\s]")
_SUM = re.compile(r"([0-9]{1,4})(?:[.,]([0-9]{1,2})(?:0{4})?)?")
# Right after three figures, an O or an I is a slip for a fourth.
_RATINGS_LETTER = re.compile(r"(?<=\d{3})(\s?\*|\s?\([A-Z]\)|\s[A-Z]|(?![OIL])[A-Z])$", re.IGNORECASE)
_FRACTIONAL = re.compile(r"([0-9]{3,4})[.,]([0-9])[0-9]*")
EARLIEST_BIRTH = 1900


class Birth(NamedTuple):
    year: int
    date: str = ""


def says_nothing(text: str) -> bool:
    """Tell whether a cell is empty, or a way of leaving it so, such as "n/a" or "?"."""
    return fold_name(text) in _NOTHING


def is_unrated(text: str) -> bool:
    return bool(_UNRATED.fullmatch(fold_name(text)))


def yes_or_no(text: str) -> bool | None:
    folded = fold_name(text)
    return True if _YES.match(folded) else False if _NO.match(folded) else None


def amount(text: str) -> Decimal | None:
    """Reads "15,00 €", "€7.5", "7€50" and "gratuit"."""
    if fold_name(text) in _FREE:
        return Decimal(0)
    found = _SUM.fullmatch(_CURRENCY.sub("", re.sub(r"(?<=\d)€(?=\d)", ",", text.casefold())))
    return Decimal(f"{found[1]}.{found[2] or '':0<2}") if found else None


def rating(text: str) -> int | None:
    return number_between(bare_rating(text), 0, limits.RATING)


def bare_rating(text: str) -> str:
    """Turn "1820 R" or "1820,4" into "1820". A federation's letter only says how a rating was obtained."""
    bare = _RATINGS_LETTER.sub("", text)
    found = _FRACTIONAL.fullmatch("".join(bare.split()))
    return str(int(found[1]) + (found[2] >= "5")) if found else bare


def licence(text: str) -> str:
    """Read a licence number, without its spaces.

    Return "" for "en cours", "0" or a rounded "2,21E+06": several people share those, and would be taken for
    one.
    """
    if not licence_key(text) or re.search(r"\d[eE]\+\d", text):
        return ""
    return text.replace(" ", "") if re.fullmatch(r"[0-9 ]+", text) else re.sub(r"[.,]00?$", "", text)


def phone(text: str) -> str:
    """Give back the 0 or the + that a French number loses in a cell of figures."""
    if found := re.fullmatch(r"(33)?([1-9][0-9]{8})([.,]0+)?", text):
        return f"+33{found[2]}" if found[1] else f"0{found[2]}"
    return text


def birth(text: str) -> Birth | None:
    """Reads a year, or a date with the day first where it can be. The date comes back in ISO form."""
    if re.fullmatch(r"[0-9]{4}([.,]0+)?", text.strip()):
        found = Birth(int(text.strip()[:4]))
    elif moment := next(iter(readings(text).values()), None):
        if with_the_year_first(text) not in (None, moment.date()):
            return None
        found = Birth(moment.year, moment.date().isoformat())
    else:
        return None
    return found if EARLIEST_BIRTH <= found.year <= datetime.date.today().year else None
