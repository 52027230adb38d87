"""A board and its rows, and tiles as strings of letters."""

from dataclasses import dataclass, field

from games.engine.findings import Code, Finding, Side
from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD


@dataclass(frozen=True)
class Row:
    """One line of a board: the words that it went through, as far as they are known."""

    words: tuple[str, ...]
    stolen: bool = False
    line: int | None = field(default=None, compare=False)

    @property
    def word(self) -> str:
        return self.words[-1]


Board = tuple[Row, ...]
# On a rack, a tile whose draw the sheet left out.
UNSEEN = "?"


def without(tiles: str, taken: str) -> str:
    """Remove the letters of `taken` from `tiles`: `without("CARTES", "TRACE")` is "S".

    Letters that `tiles` lacks are ignored, so `without(word, rack)` gives what a rack lacks for a word.
    """
    if len(taken) > LONGEST_WORD:
        # One pass for each letter of the alphabet, however long a text was typed for a word.
        for letter in set(taken):
            tiles = tiles.replace(letter, "", taken.count(letter))
        return tiles
    for letter in taken:
        tiles = tiles.replace(letter, "", 1)
    return tiles


def spent(rack: str, letters: str) -> str:
    """Return the rack without these letters. Each letter that the rack lacks uses up an `UNSEEN` tile."""
    left = without(rack, letters)
    return left.replace(UNSEEN, "", len(letters) - len(rack) + len(left))


def fits_a_line(word: str) -> bool:
    return SHORTEST_WORD <= len(word) <= LONGEST_WORD


def length_error(word: str, line: int | None = None, side: Side | None = None) -> Finding | None:
    return None if fits_a_line(word) else Finding(Code.WORD_LENGTH, line, side, word, {"length": len(word)})


def extension_error(
    word: str, base: str, line: int | None = None, side: Side | None = None
) -> Finding | None:
    """Return an error unless `word` holds every letter of `base`, and at least one more."""
    lost = without(base, word)
    if not lost and len(word) > len(base):
        return None
    params = {"why": "letters-lost" if lost else "nothing-added", "base": base, "letters": lost}
    return Finding(Code.NOT_AN_EXTENSION, line, side, word, params)
