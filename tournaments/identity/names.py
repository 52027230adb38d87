"""Splitting people's names and contacts as they are typed.

Migrations and the readers of files use this too.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from tournaments.text import fold_name, tidy

PARTICLES = {
    "de",
    "du",
    "des",
    "d",
    "la",
    "le",
    "van",
    "von",
    "der",
    "den",
    "di",
    "da",
    "del",
    "ben",
    "el",
    "saint",
}
EMAIL = re.compile(r"[^\s@<>,;/()]+@[^\s@<>,;/()]+\.[^\W\d_]{2,}")
_INITIALS = re.compile(r"(\w\.-?)+|\w-\w|[^AEIOUY\W]{1,3}|\w")


class PersonName(NamedTuple):
    given: str
    surname: str

    def __str__(self) -> str:
        return f"{self.given} {self.surname}".strip()


def split_name(text: str) -> PersonName:
    """Read "Odile Marchais", "MARCHAIS Odile" or "Marchais, Odile". A lone word is a surname."""
    surname, comma, given = tidy(text).partition(",")
    if comma and surname.strip() and given.strip() and "," not in given:
        return PersonName(given.strip(), surname.strip())
    words = tidy(text).split()
    capitals = [place for place, word in enumerate(words) if _marks_a_surname(word)]
    has_given_name = any(
        word[0].isalpha() and not word.isupper() and not _is_particle(word) for word in words
    )
    if capitals and has_given_name:
        start, end = capitals[0], capitals[-1] + 1
        while start and _is_particle(words[start - 1]):
            start -= 1
        if not start and end < len(words):
            return PersonName(" ".join(words[end:]), " ".join(words[:end]))
    else:
        particles = (place for place, word in enumerate(words[:-1]) if place and _is_particle(word))
        # What follows in brackets, such as "(père)", is no surname by itself.
        last = max((place for place, word in enumerate(words) if word[0].isalnum()), default=0)
        start = next(particles, last)
    return PersonName(" ".join(words[:start]), " ".join(words[start:]))


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Reduce a name to a key that ignores the order of its words, case, accents and hyphens."""
    return " ".join(sorted(fold_name(name.replace(",", " ")).split()))


def split_contact(text: str) -> tuple[str, str]:
    """Return the e-mail address in a free text, and all the rest, which is most often a phone number."""
    if not (found := EMAIL.search(text)):
        return "", tidy(text)
    return found[0], tidy(f"{text[: found.start()]} {text[found.end() :]}").strip(" ,;/<>-")


def _marks_a_surname(word: str) -> bool:
    letters = re.sub(r"^(Mc|Mac|[dlDL]['’])", "", word)
    return (
        letters.isupper()
        and letters[0].isalpha()
        and not (_INITIALS.fullmatch(word) or re.search(r"\d", word))
    )


def _is_particle(word: str) -> bool:
    return fold_name(word) in PARTICLES
