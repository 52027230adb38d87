"""The grammar that the dictionary gives a word: its lemma, part of speech, gender and number."""

import re
from enum import StrEnum
from typing import NamedTuple

SHORTEST_WORD = 3
LONGEST_WORD = 9
_PLAYABLE = re.compile(f"[A-Z]{{{SHORTEST_WORD},{LONGEST_WORD}}}")


def is_playable(word: str) -> bool:
    """Tell whether a word fits on a line of a board: 3 to 9 letters from A to Z."""
    return _PLAYABLE.fullmatch(word) is not None


class PartOfSpeech(StrEnum):
    """A part of speech. A verb's infinitive, participles and conjugated forms differ in the rules."""

    NOUN = "n"
    ADJECTIVE = "a"
    ADVERB = "r"
    INFINITIVE = "i"
    PARTICIPLE = "p"
    CONJUGATED = "c"
    OTHER = "o"


class Reading(NamedTuple):
    """One way to read a spelling: PORTE is a door, a form of "porter", and "porté"."""

    lemma: str  # In lower case, with its accents.
    part: PartOfSpeech
    gender: str = ""  # "m", "f", or "e" for either.
    number: str = ""  # "s", "p", or "i" for invariable.
    feminised: bool = False  # The feminine of a masculine word, as "chanteuse" is and "chaise" is not.

    @property
    def conjugated(self) -> bool:
        return self.part is PartOfSpeech.CONJUGATED

    @property
    def is_base_form(self) -> bool:
        return not (self.conjugated or self.number == "p" or self.feminised)
