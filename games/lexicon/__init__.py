"""The dictionary: which words may be played, and their grammar. See docs/rules.md."""

from games.lexicon.lexicon import Lexicon, french
from games.lexicon.text import as_tiles
from games.lexicon.word_lists import BadWordList, read_word_list

__all__ = ["BadWordList", "Lexicon", "as_tiles", "french", "read_word_list"]
