"""Cleaning typed text, and folding names so that they can be compared."""

import re
import unicodedata
from functools import lru_cache

_UNFIT = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'", "-": " "})


@lru_cache(maxsize=16384)
def fold_name(text: str) -> str:
    """Fold a name for comparing, sorting and searching: "Jean-Noël" becomes "jean noel"."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join("".join(letter for letter in decomposed if not unicodedata.combining(letter)).split())


def tidy(text: str) -> str:
    """Reduce a text to one line with single spaces, less the characters that cannot be seen or stored."""
    return " ".join(unicodedata.normalize("NFC", _UNFIT.sub("", text)).split())
