"""Whether two spellings are one name, or one category."""

import re
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz.distance import OSA

from tournaments.names import PersonName, name_key
from tournaments.text import fold_name

SHORTEST_WITH_A_SLIP = 4
SHORTEST_IN_DOUBT = 6
SHORTEST_WITH_TWO = 8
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


@lru_cache(maxsize=8192)
def likeness(one: PersonName, other: PersonName) -> Likeness:
    whole = letters_of(str(one)), letters_of(str(other))
    if name_key(str(one)) == name_key(str(other)) or whole[0] == whole[1]:
        return Likeness.SAME
    if _numbers_in(one) != _numbers_in(other):
        return Likeness.OTHER
    if (found := _part_by_part(one, other)) != Likeness.OTHER:
        return found
    # A name in capitals may be the wrong way round, and a slip may have moved where it is split.
    is_reversed = other.given and _part_by_part(one, PersonName(other.surname, other.given)) != Likeness.OTHER
    is_resplit = min(map(len, whole)) >= SHORTEST_IN_DOUBT and OSA.distance(*whole) == 1
    return Likeness.UNSURE if is_reversed or is_resplit else Likeness.OTHER


@lru_cache(maxsize=8192)
def letters_of(text: str) -> str:
    return re.sub(r"\W", "", fold_name(text))


@lru_cache(maxsize=8192)
def sound_of(letters: str) -> str:
    """The same for names that French says alike, such as "paul" and "pol", or "renaud" and "reno"."""
    for spelling, sound in SOUNDS:
        letters = re.sub(spelling, sound, letters)
    return letters


def is_better_spelling(new: str, old: str) -> bool:
    """Of one name, "Gérard Fabre" is better than "Gerard Fabre" or "GERARD FABRE", and never the reverse."""

    def accents(text: str) -> int:
        return sum(not letter.isascii() for letter in text)

    if accents(new) != accents(old):
        return accents(new) > accents(old)
    return (old.isupper() or old.islower()) and not (new.isupper() or new.islower())


def category_key(name: str) -> str:
    """The same for « Senior » and « Séniors »."""
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in fold_name(name).split())


@lru_cache(maxsize=8192)
def _numbers_in(name: PersonName) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", str(name)))


def _part_by_part(one: PersonName, other: PersonName) -> Likeness:
    givens, surnames = (sorted(map(letters_of, parts), key=len) for parts in zip(one, other, strict=True))
    if givens[0] == givens[1]:
        if _is_a_slip(*surnames) or (givens[0] and (_is_part_of(*surnames) or _sound_alike(*surnames))):
            return Likeness.MISSPELT if givens[0] else Likeness.UNSURE
        is_two_slips = len(surnames[0]) >= SHORTEST_IN_DOUBT and OSA.distance(*surnames) == 2
        return Likeness.UNSURE if is_two_slips or (givens[0] and _is_one_apart(*surnames)) else Likeness.OTHER
    if surnames[0] != surnames[1] or not givens[0]:
        return Likeness.OTHER
    if _is_a_slip(*givens) or _sound_alike(*givens):
        is_another_ending = givens[0][-1] != givens[1][-1] or givens[1].startswith(givens[0])
        return Likeness.UNSURE if is_another_ending else Likeness.MISSPELT
    is_an_initial = givens[0] == givens[1][0]
    return (
        Likeness.UNSURE if is_an_initial or _is_part_of(*givens) or _is_one_apart(*givens) else Likeness.OTHER
    )


def _sound_alike(shorter: str, longer: str) -> bool:
    return len(shorter) > 2 and sound_of(shorter) == sound_of(longer)


def _is_one_apart(shorter: str, longer: str) -> bool:
    """In names as short as Léa and Léo, one letter may be a slip or the whole difference."""
    return len(longer) >= SHORTEST_WITH_A_SLIP - 1 and OSA.distance(shorter, longer) == 1


def _is_a_slip(shorter: str, longer: str) -> bool:
    allowed = (len(shorter) >= SHORTEST_WITH_A_SLIP) + (len(shorter) >= SHORTEST_WITH_TWO)
    return OSA.distance(shorter, longer) <= allowed


def _is_part_of(shorter: str, longer: str) -> bool:
    """ROUX in LEROUX, or in ROUX-FABRE."""
    return len(shorter) >= SHORTEST_WITH_A_SLIP and (longer.startswith(shorter) or longer.endswith(shorter))
