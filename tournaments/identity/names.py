"""Splitting people's names and contacts as they are typed.

Migrations and the readers of files use this too.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tournaments.identity.given_names import GIVEN_NAMES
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
CIVILITIES = {
    *("m", "mr", "monsieur", "mme", "madame", "mlle", "melle", "mademoiselle"),
    *("mrs", "ms", "dr", "docteur"),
}
# Before these, "M." is most often Marie.
_AFTER_MARIE = {
    *("agnes", "alice", "aline", "andree", "anne", "annick", "beatrice", "bernadette", "catherine", "cecile"),
    *("chantal", "christine", "claire", "claude", "dominique", "edith", "elisabeth", "francoise", "helene"),
    *("jeanne", "laure", "laurence", "louise", "madeleine", "odile", "pascale", "renee", "sophie", "therese"),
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
    return without_civility(_split(after_civility(text)))


def after_civility(text: str) -> str:
    """Drop the "Mme" that starts a whole name, if a given name and a surname are left in whatever order."""
    first, _space, rest = tidy(text).partition(" ")
    words = rest.split()
    if (
        civility_in(first)
        and len(words) > 1
        and not _is_only_a_surname(words, text)
        and _may_follow(first, words, words)
    ):
        return after_civility(rest)
    return text


@lru_cache(maxsize=8192)
def without_civility(name: PersonName) -> PersonName:
    """Drop the "Mme" that starts either part of a name. In "Mme Dupont" it is a whole part, and stays."""

    def bare(part: str) -> str:
        first, *rest = part.split() or [""]
        is_dropped = civility_in(first) and rest and _may_follow(first, rest, name.given.split())
        return bare(" ".join(rest)) if is_dropped else part

    return PersonName(*map(bare, name)) if name.given else name


def civility_in(word: str) -> str:
    return folded if (folded := word.lower().removesuffix(".")) in CIVILITIES else ""


def _is_only_a_surname(words: Sequence[str], text: str) -> bool:
    """Whether the words after a civility lack a given name, as in "Mme Le Goff" or "Mme DUPONT MARTIN"."""
    if all(map(_is_particle, words[:-1])):
        return True
    cases = {word.isupper() for word in words if not _is_particle(word)}
    shows_a_given_name = "," in text or len(cases) > 1 or GIVEN_NAMES & {*fold_name(" ".join(words)).split()}
    return not shows_a_given_name and (_is_particle(words[0]) or (cases == {True} and not text.isupper()))


def _may_follow(civility: str, rest: Sequence[str], given: Sequence[str]) -> bool:
    """Whether what looks like a civility is one person's: not an initial, nor half of "M. et Mme"."""
    if rest[0].lower() in ("et", "and", "&", "ou", "/"):
        return False
    known = [word for word in fold_name(" ".join(given)).split() if word in GIVEN_NAMES]
    return civility_in(civility) != "m" or bool(known and known[0] not in _AFTER_MARIE)


def _split(text: str) -> PersonName:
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


def is_short_for(short: PersonName, whole: PersonName) -> bool:
    """Whether a name says nothing but a part of another, as "Odile", "Odile M." and "Mme Marchais" do."""
    own, words = (
        {*name_key(str(one.surname if civility_in(one.given) else one)).replace(".", " ").split()}
        for one in (short, whole)
    )
    return bool((own & words) - PARTICLES) and own <= words | {word[0] for word in words}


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
