"""The dictionary: which words may be played, and their grammar."""

from games.lexicon.text import fold

__all__ = ["fold"]
