"""Whether two spellings are one name, or one category."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from tournaments.identity.names import PersonName, name_key, without_civility
from tournaments.text import fold_name

SHORTEST_WITH_A_SLIP = 4
SHORTEST_IN_DOUBT = 6
SHORTEST_WITH_TWO = 8
MOST_SLIPS = 2
SOUNDS = (
    ("(?<=...)l?[dtx]$", ""),
    ("e?au", "o"),
    ("ph", "f"),
    ("(?<!c)h", ""),
    ("y", "i"),
    ("[ae]i", "e"),
    ("c(?=[ei])|z", "s"),
    ("ch(?=[lr])|c?qu?|ck|c(?!h)", "k"),
    (r"(.)\1", r"\1"),
)


class Likeness(Enum):
    SAME = auto()
    MISSPELT = auto()
    # As near as a slip, but also what tells a brother from a sister: Michel and Michèle.
    UNSURE = auto()
    OTHER = auto()


class Spelling(NamedTuple):
    """A name in the forms in which it is compared.

    `given`, `surname` and `whole` hold letters and digits alone. `turned` is the whole with the surname
    first, and `key` is its words in alphabetical order. `initials` are those of the given name.
    """

    given: str
    surname: str
    whole: str
    turned: str
    key: str
    numbers: tuple[str, ...]
    has_given_name: bool
    initials: str


def likeness(one: PersonName, other: PersonName) -> Likeness:
    return likeness_of_spellings(spelling_to_compare(one), spelling_to_compare(other))


def likeness_of_spellings(ours: Spelling, theirs: Spelling) -> Likeness:
    if ours.key == theirs.key or ours.whole == theirs.whole:
        return Likeness.SAME
    if ours.numbers != theirs.numbers:
        return Likeness.OTHER
    if found := _part_by_part(ours, theirs.given, theirs.surname):
        return found
    if _stands_for(ours, theirs) or _stands_for(theirs, ours):
        return Likeness.UNSURE
    # A name in capitals may be the wrong way round, and a slip may have moved where it is split.
    is_reversed = theirs.has_given_name and _part_by_part(ours, theirs.surname, theirs.given)
    return Likeness.UNSURE if is_reversed or _is_resplit(ours, theirs) else Likeness.OTHER


def are_named_like_relatives(one: PersonName, other: PersonName) -> bool:
    """Whether two names share a surname, and have given names that could each be real: Jean and Jeanne.

    Initials are no given name of their own.
    """
    ours, theirs = spelling_to_compare(one), spelling_to_compare(other)
    shorter, longer = sorted((ours.given, theirs.given), key=len)
    if ours.surname != theirs.surname or len(shorter) < 2:
        return False
    is_abridged = _stands_for(ours, theirs) or _stands_for(theirs, ours)
    return not is_abridged and _compare_given_names(shorter, longer) == Likeness.UNSURE


def slips_between(one: PersonName, other: PersonName) -> int:
    """Count the letters to add, drop, change or swap to get from one name to the other, in any word order."""
    ours, theirs = spelling_to_compare(one), spelling_to_compare(other)
    return min(OSA.distance(ours.whole, theirs.whole), OSA.distance(ours.key, theirs.key))


@lru_cache(maxsize=8192)
def letters_of(text: str) -> str:
    return re.sub(r"\W", "", fold_name(text))


@lru_cache(maxsize=8192)
def sound_of(letters: str) -> str:
    """Respell a name by its French sound, so that "paul" matches "pol", and "renaud" matches "reno"."""
    for spelling, sound in SOUNDS:
        letters = re.sub(spelling, sound, letters)
    return letters


def is_better_spelling(new: str, old: str) -> bool:
    """Whether `new` writes a name better than `old`: with more accents, or else in mixed case.

    "Gérard Fabre" is better than "Gerard Fabre" and than "GERARD FABRE". "gérard fabre" is never better.
    """

    def accents(text: str) -> int:
        return sum(not letter.isascii() for letter in text)

    if new.islower():
        return False
    if accents(new) != accents(old):
        return accents(new) > accents(old)
    return (old.isupper() or old.islower()) and not new.isupper()


def respelt(old: str, new: str) -> str:
    """Give `new` in place of `old`, unless it is empty or only the same text written no better."""
    return new if new and (fold_name(new) != fold_name(old) or is_better_spelling(new, old)) else old


def is_better_name(new: PersonName, old: PersonName) -> bool:
    """Whether `new` only spells the same given name and the same surname better, so that nobody is asked."""
    has_the_same_parts = [*map(letters_of, new)] == [*map(letters_of, old)]
    return has_the_same_parts and is_better_spelling(str(new), str(old))


def has_other_accents(new: str, old: str) -> bool:
    """Whether `new` has an accent that `old` lacks on the same word: "Hélène" beside "Hèlène"."""
    words = {fold_name(word): word for word in re.findall(r"\w+", old.lower())}
    return any(
        ours != theirs and not ours.isascii()
        for word in re.findall(r"\w+", new.lower())
        for ours, theirs in zip(word, words.get(fold_name(word), word), strict=False)
    )


def category_key(name: str) -> str:
    """Reduce a category's name to a key, which is the same for « Senior » and « Séniors »."""
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in fold_name(name).split())


@lru_cache(maxsize=8192)
def spelling_to_compare(name: PersonName) -> Spelling:
    # A name may have been stored with its civility.
    whole = str(name := without_civility(name))
    numbers = tuple(re.findall(r"\d+", whole))
    return Spelling(
        letters_of(name.given),
        letters_of(name.surname),
        letters_of(whole),
        letters_of(name.surname) + letters_of(name.given),
        name_key(whole),
        numbers,
        bool(name.given),
        "".join(word[0] for word in re.findall(r"\w+", fold_name(name.given))),
    )


def _stands_for(short: Spelling, full: Spelling) -> bool:
    """Whether a name is another with initials, in either order: "J.-P. Roy" for "Jean-Pierre Roy"."""
    return short.has_given_name and {short.given, short.surname} == {full.initials, full.surname}


def _part_by_part(one: Spelling, given: str, surname: str) -> Likeness | None:
    """Tell how near two names are that have one half in common, or None if they are not near."""
    if one.given == given:
        return _compare_surnames(*sorted((one.surname, surname), key=len), has_given_name=bool(given))
    if one.surname == surname and one.given and given:
        return _compare_given_names(*sorted((one.given, given), key=len))
    return None


def _is_resplit(one: Spelling, other: Spelling) -> bool:
    """Tell whether two names are at most a slip apart once their spaces are gone, in either order."""
    return max(len(one.whole), len(other.whole)) >= SHORTEST_IN_DOUBT and (
        OSA.distance(one.whole, other.whole) <= 1
        or OSA.distance(one.whole, other.turned) <= 1
        or OSA.distance(one.turned, other.whole) <= 1
    )


def _compare_surnames(shorter: str, longer: str, *, has_given_name: bool) -> Likeness | None:
    is_a_variant = has_given_name and (_is_part_of(shorter, longer) or _sound_alike(shorter, longer))
    if not is_a_variant and OSA.distance(shorter, longer) > MOST_SLIPS:
        return None
    if is_a_variant or _is_a_slip(shorter, longer):
        return Likeness.MISSPELT if has_given_name else Likeness.UNSURE
    is_two_slips = len(shorter) >= SHORTEST_IN_DOUBT and OSA.distance(shorter, longer) == 2
    return Likeness.UNSURE if is_two_slips or (has_given_name and _is_one_apart(shorter, longer)) else None


def _compare_given_names(shorter: str, longer: str) -> Likeness | None:
    if _is_a_slip(shorter, longer) or _sound_alike(shorter, longer):
        is_another_ending = shorter[-1] != longer[-1] or longer.startswith(shorter)
        return Likeness.UNSURE if is_another_ending else Likeness.MISSPELT
    is_near = shorter == longer[0] or _is_part_of(shorter, longer) or _is_one_apart(shorter, longer)
    return Likeness.UNSURE if is_near else None


def _sound_alike(shorter: str, longer: str) -> bool:
    return len(shorter) > 2 and sound_of(shorter) == sound_of(longer)


def _is_one_apart(shorter: str, longer: str) -> bool:
    """Whether two names differ by one letter, which in Léa and Léo may be a slip or the whole difference."""
    return len(longer) >= SHORTEST_WITH_A_SLIP - 1 and OSA.distance(shorter, longer) == 1


def _is_a_slip(shorter: str, longer: str) -> bool:
    allowed = (len(shorter) >= SHORTEST_WITH_A_SLIP) + (len(shorter) >= SHORTEST_WITH_TWO)
    return OSA.distance(shorter, longer) <= allowed


def _is_part_of(shorter: str, longer: str) -> bool:
    """Whether the shorter name starts or ends the longer, as ROUX does in LEROUX and in ROUX-FABRE."""
    return len(shorter) >= SHORTEST_WITH_A_SLIP and (longer.startswith(shorter) or longer.endswith(shorter))
