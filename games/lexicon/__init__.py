"""The dictionary: which words may be played, and their grammar. See docs/rules.md."""

from games.lexicon.lexicon import Lexicon, french
from games.lexicon.text import fold
from games.lexicon.word_lists import BadWordList, read_word_list

__all__ = ["BadWordList", "Lexicon", "fold", "french", "read_word_list"]
