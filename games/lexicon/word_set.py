"""A list of words that can be searched by their letters."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from string import ascii_uppercase

from games.lexicon.grammar import LONGEST_WORD

_NOT_ZERO = re.compile(b"[^\0]")
_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


class _Index:
    """Sets of words as large integers, one bit a word, so that a search is some thirty `&`."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = sorted(sorted(words), key=len)
        self.everything = (1 << len(words)) - 1
        grid = "".join([word.ljust(LONGEST_WORD) for word in reversed(self.words)]).encode("ascii")
        self.columns = [grid[place::LONGEST_WORD] for place in range(LONGEST_WORD)]
        self.at_least = {tile: self._at_least(tile) for tile in ascii_uppercase + " "}
        self.at_most = {
            tile: [self.everything ^ more for more in sets[1:]] for tile, sets in self.at_least.items()
        }

    def _at_least(self, tile: str) -> list[int]:
        """For each number from none to ten, the words that have at least so many of this tile."""
        as_bits = bytes(b"01"[byte == ord(tile)] for byte in range(256))
        sets = [self.everything] + [0] * (LONGEST_WORD + 1)
        for column in self.columns:
            here = int(column.translate(as_bits) or b"0", 2)
            for count in range(LONGEST_WORD, 0, -1):
                sets[count] |= sets[count - 1] & here
        return sets

    def search(self, base: str, rack: str) -> int:
        tiles = base + rack
        # Words are padded with spaces. The short ones come first, which keeps these integers small.
        found = self.at_least[" "][max(0, LONGEST_WORD - len(tiles))]
        for letter in set(base):
            found &= self.at_least[letter][base.count(letter)]
        found &= self.at_most[" "][LONGEST_WORD - len(base) - 1]
        for letter in ascii_uppercase:
            found &= self.at_most[letter][min(tiles.count(letter), LONGEST_WORD)]
        return found

    def spell(self, found: int) -> Iterator[str]:
        data = found.to_bytes((found.bit_length() + 7) // 8, "little")
        for match in _NOT_ZERO.finditer(data):
            place = match.start()
            for bit in _BITS[data[place]]:
                yield self.words[8 * place + bit]


class WordSet:
    """`words` are playable and folded. The index is built at the first search."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = words

    @cached_property
    def _index(self) -> _Index:
        return _Index(self.words)

    def made_from(self, base: str, rack: str) -> list[str]:
        """The words that hold all of `base` and one or more letters of `rack`, shortest first."""
        if not (self.words and rack) or len(base) >= LONGEST_WORD:
            return []
        return list(self._index.spell(self._index.search(base, rack)))
