"""Turns text as people type it into the letters that tiles have."""

import re
import unicodedata
from typing import Literal

# Normalising sorts each run of accents, in a time that grows with the square of its length.
_NORMALISED_AT_ONCE = 200
LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# Unicode decomposition leaves these whole.
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})
_INVISIBLE = re.compile("[\u0300-\u036f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


def as_tiles(word: str) -> str:
    """Write in capitals, without accents or ligatures: "cœur" gives "COEUR"."""
    if word.isascii():
        return word.upper()
    return _INVISIBLE.sub("", normalised("NFKD", word)).upper().translate(_LIGATURES)


def normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalise Unicode a part at a time, so that thousands of accents on one letter stay quick."""
    if len(text) <= _NORMALISED_AT_ONCE:
        return unicodedata.normalize(form, text)
    starts = range(0, len(text), _NORMALISED_AT_ONCE)
    return "".join(unicodedata.normalize(form, text[at : at + _NORMALISED_AT_ONCE]) for at in starts)
