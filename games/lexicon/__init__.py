"""The dictionary: which words may be played, and their grammar. See docs/rules.md."""

from games.lexicon.lexicon import Lexicon, french, warm_up
from games.lexicon.sorted_words import SortedWords
from games.lexicon.text import as_tiles
from games.lexicon.word_set import WordSet

__all__ = [
    "Lexicon",
    "SortedWords",
    "WordSet",
    "as_tiles",
    "french",
    "warm_up",
]
