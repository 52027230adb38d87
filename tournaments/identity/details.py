"""Comparing one detail of two people, as it is really written: a licence, a year, a contact or a club."""

import re
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz.distance import OSA

from tournaments.text import fold_name

# The fewest characters by which a licence is recognised when it is written without its prefix.
SHORTEST_TAIL = 4
# Phone numbers are compared by this many last digits, which leaves out the country and the leading zero.
PHONE_DIGITS = 9
SHORTEST_CLUB_WITH_A_SLIP = 5
LINKING_WORDS = frozenset({"d", "de", "des", "du", "en", "et", "l", "la", "le", "les", "of", "sur", "the"})
ABBREVIATIONS = {"st": "saint", "ste": "sainte", "sts": "saints", "stes": "saintes"}
# Words that are in the names of many clubs, and so tell none apart.
COMMON_WORDS = frozenset(
    {"amicale", "amis", "as", "association", "cercle", "cj", "club", "jarnac", "jc", "sc", "scrabble"}
)
# What entry lists put in the club's column for someone who has none.
NO_CLUB = frozenset(
    {"aucun", "aucun club", "neant", "non licencie", "non licenciee", "pas club", "sans", "sans club"}
    | {"independant", "independante", "individuel", "individuelle", "isole", "isolee"}
    | {"independent", "n a", "no club", "none", "unattached"}
)
_YEAR, _DAY = r"20\d\d(?:[-/](?:20)?\d\d)?", r"\d\d?/\d\d(?:/(?:20)?\d\d)?"
# A season alone, or words with no other figures than those of years and days.
_ONLY_DATES = re.compile(rf"20\d\d[-/]20\d\d|(?:[^\W\d]\D*[\s(](?:{_YEAR}|{_DAY})\b\W*)+\D*")
_LAST_WORDS = re.compile(r"(?<=\d)[\s(]+[^\W\d]{3}\D*$")


class Agreement(Enum):
    SAME = auto()
    # One slip of the fingers apart, or for a club, one name within the other.
    NEAR = auto()
    OTHER = auto()
    # One of the two records does not give this detail.
    UNKNOWN = auto()


@lru_cache(maxsize=8192)
def licence_key(licence: str) -> str:
    """Reduce a licence to its letters and digits, in lower case and with no leading zero.

    A text with no digit but a date's, such as « aucune » or « en cours 2027 », is nobody's and gives "".
    """
    key = "".join(filter(str.isalnum, licence.casefold())).lstrip("0")
    return key if any(map(str.isdigit, key)) and not _ONLY_DATES.fullmatch(licence.strip()) else ""


def compare_licences(one: str, other: str) -> Agreement:
    """Compare two licences, whatever their punctuation and prefix.

    « 016_7100231 », « 0167100231 » and « 7100231 » are the same, and « 7100213 » is near. So is « 100231 »:
    a single digit is no prefix. A word after the number, as in « 7100231 (FFSC) », does not count.
    """
    one, other = (_LAST_WORDS.sub("", text) for text in (one, other))
    shorter, longer = sorted((licence_key(one), licence_key(other)), key=len)
    if not shorter:
        return Agreement.UNKNOWN
    if len(shorter) < SHORTEST_TAIL:
        return Agreement.SAME if shorter == longer else Agreement.OTHER
    if longer.endswith(shorter):
        fewer, more = sorted((re.sub(r"\D", "", text) for text in (one, other)), key=len)
        return Agreement.NEAR if more[1:] == fewer and more[0] != "0" else Agreement.SAME
    is_a_slip = min(OSA.distance(shorter, one) for one in (longer, longer[-len(shorter) :])) == 1
    return Agreement.NEAR if is_a_slip else Agreement.OTHER


def compare_years(one: int | None, other: int | None) -> Agreement:
    return _compare_texts(str(one or ""), str(other or ""))


def compare_emails(one: str, other: str) -> Agreement:
    return _compare_texts(email_key(one), email_key(other))


def compare_phones(one: str, other: str) -> Agreement:
    """Compare two fields of phones, which are the same if one has all the numbers of the other."""
    ours, theirs = phone_keys(one), phone_keys(other)
    if ours and theirs and (ours <= theirs or theirs <= ours):
        return Agreement.SAME
    return _compare_texts(" ".join(sorted(ours)), " ".join(sorted(theirs)))


def email_key(email: str) -> str:
    return email.strip().casefold()


@lru_cache(maxsize=8192)
def phone_key(phone: str) -> str:
    """Reduce a phone number to its last digits, so that « 06 12 34 56 78 » and « +33612345678 » match."""
    return "".join(filter(str.isdigit, phone))[-PHONE_DIGITS:] or fold_name(phone)


def phone_keys(phone: str) -> set[str]:
    return {*map(phone_key, phone_numbers(phone))} - {""}


def phone_numbers(phone: str) -> list[str]:
    """Take the numbers out of a field that may hold several, or some words: « 06… / 05… le soir »."""
    parts = re.split(r"[^\d\s.+()_-]+| - ", phone)
    return [part.strip() for part in parts if sum(map(str.isdigit, part)) >= PHONE_DIGITS] or [phone]


@lru_cache(maxsize=4096)
def club_key(club: str) -> str:
    """Reduce a club's name to the key by which clubs are grouped everywhere.

    « St-Jean d’Angély » and « Saint Jean Angely » have the same key. A text that says that there is no club,
    such as « Sans club » or a dash, gives "".
    """
    words = [ABBREVIATIONS.get(word, word) for word in re.findall(r"[^\W_]+", fold_name(club))]
    key = " ".join([word for word in words if word not in LINKING_WORDS] or words) or fold_name(club)
    return "" if key in NO_CLUB else key


@lru_cache(maxsize=4096)
def compare_clubs(one: str, other: str) -> Agreement:
    """Compare two clubs' names, which are near if they are a slip apart or one is within the other.

    « Royan » is near « Royan JC » and « Royan Atlantique », but « Paris 12 » is not near « Paris 15 ».
    """
    keys = club_key(one), club_key(other)
    if not all(keys):
        return Agreement.UNKNOWN
    # The key of « La Rochelle » drops the « La » and that of « Larochelle » keeps it, so the names as written
    # are compared too.
    if {*map(_run_together, (one, keys[0]))} & {*map(_run_together, (other, keys[1]))}:
        return Agreement.SAME
    ours, theirs = ({*key.split()} - COMMON_WORDS or {*key.split()} for key in keys)
    is_a_slip = (
        min(map(len, keys)) >= SHORTEST_CLUB_WITH_A_SLIP - 1
        and max(map(len, keys)) >= SHORTEST_CLUB_WITH_A_SLIP
        and OSA.distance(*keys) == 1
        and re.findall(r"\d", keys[0]) == re.findall(r"\d", keys[1])
    )
    return Agreement.NEAR if is_a_slip or ours <= theirs or theirs <= ours else Agreement.OTHER


def _run_together(club: str) -> str:
    return "".join(filter(str.isalnum, fold_name(club))) or club


def _compare_texts(one: str, other: str) -> Agreement:
    if not (one and other):
        return Agreement.UNKNOWN
    if one == other:
        return Agreement.SAME
    return Agreement.NEAR if OSA.distance(one, other) == 1 else Agreement.OTHER
