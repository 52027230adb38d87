"""How release 2 read names and contacts. Migration 0007 uses this copy, so that its result never changes."""

import re
import unicodedata

PARTICLES = set("de du des d la le van von der den di da del ben el saint".split())
EMAIL = re.compile(r"[^\s@<>,;/()]+@[^\s@<>,;/()]+\.[^\W\d_]{2,}")
_INITIALS = re.compile(r"(\w\.-?)+|\w-\w|[^AEIOUY\W]{1,3}|\w")
_UNFIT = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'", "-": " "})


def fold_name(text: str) -> str:
    """The form in which names are compared, sorted and searched: no case, accents or hyphens."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join("".join(letter for letter in decomposed if not unicodedata.combining(letter)).split())


def tidy(text: str) -> str:
    """One line with single spaces, less what a database or a workbook cannot hold, or a reader cannot see."""
    return " ".join(unicodedata.normalize("NFC", _UNFIT.sub("", text)).split())


def split_name(text: str) -> tuple[str, str]:
    """Read "Odile Marchais", "MARCHAIS Odile" or "Marchais, Odile". A lone word is a surname."""
    surname, comma, given = tidy(text).partition(",")
    if comma and surname.strip() and given.strip() and "," not in given:
        return given.strip(), surname.strip()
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
            return " ".join(words[end:]), " ".join(words[:end])
    else:
        particles = (place for place, word in enumerate(words[:-1]) if place and _is_particle(word))
        # What follows in brackets, such as "(père)", is no surname by itself.
        last = max((place for place, word in enumerate(words) if word[0].isalnum()), default=0)
        start = next(particles, last)
    return " ".join(words[:start]), " ".join(words[start:])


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
