"""Comparing one detail of two people, as it is really written: a licence, a year, a contact or a club."""

import re
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz.distance import OSA

from tournaments.text import fold_name

# Of a licence that is written without its prefix.
SHORTEST_TAIL = 4
# Of a phone number, without its country or its leading zero.
PHONE_DIGITS = 9
SHORTEST_CLUB_WITH_A_SLIP = 5
LINKING_WORDS = frozenset({"d", "de", "des", "du", "en", "et", "l", "la", "le", "les", "of", "sur", "the"})
ABBREVIATIONS = {"st": "saint", "ste": "sainte", "sts": "saints", "stes": "saintes"}
# They say that it is a club, and not which.
COMMON_WORDS = frozenset(
    {"amicale", "amis", "as", "association", "cercle", "cj", "club", "jarnac", "jc", "sc", "scrabble"}
)
# What entry lists put in the club's column for someone who has none.
NO_CLUB = frozenset(
    {"aucun", "aucun club", "neant", "non licencie", "non licenciee", "pas club", "sans", "sans club"}
    | {"independant", "independante", "individuel", "individuelle", "isole", "isolee"}
    | {"independent", "n a", "no club", "none", "unattached"}
)


class Agreement(Enum):
    SAME = auto()
    # One slip of the fingers apart, or for a club, one name within the other.
    NEAR = auto()
    OTHER = auto()
    # One of the two does not give it.
    UNKNOWN = auto()


@lru_cache(maxsize=8192)
def licence_key(licence: str) -> str:
    """Empty for « aucune » or « en cours », which many people type and which is nobody's."""
    key = "".join(filter(str.isalnum, licence.casefold())).lstrip("0")
    return key if any(map(str.isdigit, key)) else ""


def compare_licences(one: str, other: str) -> Agreement:
    """« 016_7100231 », « 0167100231 » and « 7100231 » are the same, and « 7100213 » is near."""
    shorter, longer = sorted((licence_key(one), licence_key(other)), key=len)
    if not shorter:
        return Agreement.UNKNOWN
    if len(shorter) < SHORTEST_TAIL:
        return Agreement.SAME if shorter == longer else Agreement.OTHER
    if longer.endswith(shorter):
        return Agreement.SAME
    is_a_slip = min(OSA.distance(shorter, one) for one in (longer, longer[-len(shorter) :])) == 1
    return Agreement.NEAR if is_a_slip else Agreement.OTHER


def compare_years(one: int | None, other: int | None) -> Agreement:
    return _compare_texts(str(one or ""), str(other or ""))


def compare_emails(one: str, other: str) -> Agreement:
    return _compare_texts(email_key(one), email_key(other))


def compare_phones(one: str, other: str) -> Agreement:
    return _compare_texts(phone_key(one), phone_key(other))


def email_key(email: str) -> str:
    return email.strip().casefold()


@lru_cache(maxsize=8192)
def phone_key(phone: str) -> str:
    """The same for « 06 12 34 56 78 » and « +33612345678 »."""
    return "".join(filter(str.isdigit, phone))[-PHONE_DIGITS:] or fold_name(phone)


@lru_cache(maxsize=4096)
def club_key(club: str) -> str:
    """The same for « St-Jean d’Angély » and « Saint Jean Angely ». Clubs are grouped by it everywhere.

    It is empty for what says that there is no club, such as « Sans club » or a dash.
    """
    words = [ABBREVIATIONS.get(word, word) for word in re.findall(r"[^\W_]+", fold_name(club))]
    key = " ".join([word for word in words if word not in LINKING_WORDS] or words) or fold_name(club)
    return "" if key in NO_CLUB else key


@lru_cache(maxsize=4096)
def compare_clubs(one: str, other: str) -> Agreement:
    """« Royan » is near « Royan JC » and « Royan Atlantique », and « Paris 12 » is not near « Paris 15 »."""
    keys = club_key(one), club_key(other)
    if not all(keys):
        return Agreement.UNKNOWN
    # A key drops the « La » of « La Rochelle », and cannot see that of « Larochelle ».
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
