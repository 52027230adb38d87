"""A list of words that can be searched by their letters."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD
from games.lexicon.letter_index import LetterIndex
from games.lexicon.sorted_words import SortedWords


class WordSet:
    """A list of words that is loaded at its first use, and indexed at its first search.

    `load` returns playable words, in capitals without accents.
    """

    def __init__(self, load: Callable[[], Collection[str]]) -> None:
        self._load = load

    @classmethod
    def of(cls, words: Collection[str]) -> "WordSet":
        return cls(lambda: words)

    @cached_property
    def words(self) -> Collection[str]:
        return self._load()

    @cached_property
    def index(self) -> LetterIndex:
        if isinstance(self.words, SortedWords):
            return LetterIndex(self.words.text)
        # With the short words first, a small rack's search works on small integers.
        return LetterIndex("\n".join(sorted(sorted(self.words), key=len)).encode("ascii"))

    def made_from(self, base: str, rack: str) -> list[str]:
        """Return the words that use all of `base` and one or more letters of `rack`, shortest first."""
        found = self._search(base, rack)
        return sorted(self.index.spell(found), key=len) if found else []

    def longest_made_from(self, base: str, rack: str) -> Iterator[str]:
        """Yield the words of `made_from`, longest first, spelling each only when it is asked for."""
        if found := self._search(base, rack):
            for length in range(LONGEST_WORD, SHORTEST_WORD - 1, -1):
                yield from self.index.spell(self.index.of_length(found, length))

    def _search(self, base: str, rack: str) -> int:
        return self.index.search(base, rack) if rack and len(base) < LONGEST_WORD and self.words else 0
