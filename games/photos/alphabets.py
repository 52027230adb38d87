"""The symbols that a box may hold, and how the network's 18,000 characters map onto them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase, digits

import numpy as np

from games.photos.network import characters
from games.photos.pixels import Pixels

# Among capitals the network hardly expects a small letter, so a hint of one of these counts for more.
_UNLIKE_THEIR_CAPITALS = frozenset("abdefghmnqrty")
_SMALL_LETTER_WEIGHT = 10


@dataclass(frozen=True, eq=False)
class Alphabet:
    """The symbols that a box may hold: the letters or the digits.

    `look_alikes` maps other characters to a symbol, such as "0" to "O". `frequencies` says how common each
    symbol is, to tip a doubt between two. Neither neighbouring symbols nor words are considered.
    """

    symbols: str
    look_alikes: Mapping[str, str]
    frequencies: tuple[int, ...]

    @cached_property
    def folding(self) -> Pixels:
        """A matrix of how much each of the network's characters (rows) counts for each symbol (columns)."""
        weights = np.zeros((len(characters()), len(self.symbols)), np.float32)
        for place, character in enumerate(characters()):
            symbol = self.look_alikes.get(character) or unicodedata.normalize("NFKD", character)[:1].upper()
            if len(symbol) == 1 and symbol in self.symbols:
                is_underrated = symbol.isalpha() and character in _UNLIKE_THEIR_CAPITALS
                weights[place, self.symbols.index(symbol)] = _SMALL_LETTER_WEIGHT if is_underrated else 1
        return weights

    def spell(self, chances: Pixels) -> str:
        """The likeliest symbol of each box, taken alone."""
        return "".join(self.symbols[place] for place in chances.argmax(axis=1))


def _read_as(**shapes: str) -> dict[str, str]:
    return {shape: symbol for symbol, alike in shapes.items() for shape in alike}


LETTERS = Alphabet(
    ascii_uppercase,
    _read_as(A="4", B="8", C="([", E="€", G="6", I="1|!/\\工エ", O="0", S="5$", T="7", Z="2"),
    # How often each letter comes in a thousand letters of the French dictionary.
    (107, 18, 35, 24, 152, 15, 20, 13, 84, 3, 2, 42, 26, 60, 56, 25, 5, 82, 89, 67, 43, 12, 1, 4, 5, 12),
)
DIGITS = Alphabet(
    digits,
    _read_as(**{"0": "OoD", "1": "Il|/\\Λ", "2": "Zz", "5": "Ss", "6": "Gb", "7": "T", "8": "B", "9": "gq"}),
    (1,) * 10,
)
