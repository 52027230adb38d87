"""Finds the words that can be made from given letters.

A set of words is one large integer, in which bit n stands for the word on line n of the list.
"""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from string import ascii_uppercase

from games.lexicon.grammar import LONGEST_WORD

_PADDING = " "
_WIDTH = LONGEST_WORD + 1
_TILE_BITS = 5  # The low bits of a byte, which tell the 26 letters and the padding apart.
_NOT_ZERO = re.compile(b"[^\0]")
_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


class LetterIndex:
    """An index of a list of playable words, one a line, by how many of each letter they have.

    Words are padded with spaces to one length. Building the index and searching it both work on whole sets of
    words, with no loop over the words: a search is some thirty `&`.
    """

    def __init__(self, lines: bytes) -> None:
        self._grid = (lines.replace(b"\n", b"\t") + b"\t").expandtabs(_WIDTH).decode("ascii")
        self._everything = (1 << len(self._grid) // _WIDTH) - 1
        at_least = self._count_tiles()
        self._padded_by = at_least[_PADDING]
        self._at_most = {
            tile: [self._everything ^ more if more else self._everything for more in at_least.pop(tile)[1:]]
            for tile in list(at_least)
        }

    def _count_tiles(self) -> dict[str, list[int]]:
        """Return the words that have at least n of each tile: `["E"][2]` is those with two E or more."""
        at_least = {tile: [self._everything] + [0] * _WIDTH for tile in _PADDING + ascii_uppercase}
        for place in range(LONGEST_WORD):
            for sets, here in zip(at_least.values(), self._words_by_tile_at(place), strict=False):
                for count in range(place + 1, 1, -1):
                    if more := sets[count - 1] & here:
                        sets[count] |= more
                sets[1] |= here
        return at_least

    def _words_by_tile_at(self, place: int) -> list[int]:
        """Return a set for each tile: the words that have padding at this place, then an A, a B…"""
        groups = [self._everything]
        for with_the_bit in self._words_by_bit_at(place):
            having = [group & with_the_bit for group in groups]
            groups = [group ^ part for group, part in zip(groups, having, strict=True)] + having
        return groups

    def _words_by_bit_at(self, place: int) -> Iterator[int]:
        """Yield a set for each of a tile's five bits: the words whose tile at this place has that bit."""
        column = self._grid[place::_WIDTH].encode("ascii")
        # A set packs eight words into a byte. Byte n of `eighths[rank]` is the tile of word 8n + rank.
        eighths = [int.from_bytes(column[rank::8], "little") for rank in range(8)]
        low_bits = int.from_bytes(b"\1" * (len(column) // 8 + 1), "little")
        for bit in range(_TILE_BITS):
            mask = low_bits << bit
            yield reduce(or_, ((tiles & mask) << rank for rank, tiles in enumerate(eighths))) >> bit

    def search(self, base: str, rack: str) -> int:
        """Return the set of words that use all of `base` and one or more letters of `rack`."""
        tiles = base + rack
        found = self._padded_by[max(0, LONGEST_WORD - len(tiles))]
        found &= self._at_most[_PADDING][LONGEST_WORD - len(base) - 1]
        for letter in ascii_uppercase:
            allowed = self._at_most[letter][min(tiles.count(letter), LONGEST_WORD)]
            if allowed is not self._everything:
                found &= allowed
        for letter in set(base):
            found ^= found & self._at_most[letter][base.count(letter) - 1]
        return found

    def of_length(self, found: int, length: int) -> int:
        padding = LONGEST_WORD - length
        return found & self._padded_by[padding] & self._at_most[_PADDING][padding]

    def spell(self, found: int) -> Iterator[str]:
        """Yield the words of a set, in the order of their lines."""
        data = found.to_bytes((found.bit_length() + 7) // 8, "little")
        for match in _NOT_ZERO.finditer(data):
            place = match.start()
            for bit in _BITS[data[place]]:
                start = (8 * place + bit) * _WIDTH
                yield self._grid[start : start + LONGEST_WORD].rstrip()
