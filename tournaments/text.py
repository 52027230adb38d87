import re
import unicodedata
from functools import lru_cache

_UNFIT = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'", "-": " "})


@lru_cache(maxsize=16384)
def fold_name(text: str) -> str:
    """The form in which names are compared, sorted and searched: no case, accents or hyphens."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join("".join(letter for letter in decomposed if not unicodedata.combining(letter)).split())


def tidy(text: str) -> str:
    """One line with single spaces, less what a database or a workbook cannot hold, or a reader cannot see."""
    return " ".join(unicodedata.normalize("NFC", _UNFIT.sub("", text)).split())
