"""A list of words that can be searched by their letters."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from string import ascii_uppercase

from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD
from games.lexicon.letter_index import LetterIndex
from games.lexicon.sorted_words import SortedWords


class WordSet:
    """A list of words that is loaded at its first use, and indexed at its first search.

    `load` returns playable words, in capitals without accents. Only the default dictionary `is_public`.
    """

    def __init__(self, load: Callable[[], Collection[str]], *, is_public: bool = False) -> None:
        self._load, self.is_public = load, is_public
        self._parts: dict[Collection[str], WordSet] = {}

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

    def one_letter_longer(self, base: str) -> Iterator[str]:
        if found := self._search(base, ascii_uppercase):
            yield from self.index.spell(self.index.of_length(found, len(base) + 1))

    def within(self, others: Collection[str]) -> "WordSet":
        """Return the part of this list that is also in `others`. It is worked out once, at its first use."""

        def load() -> SortedWords:
            return SortedWords.of(set(others).intersection(self.words))

        return self._parts.setdefault(others, WordSet(load))

    def _search(self, base: str, rack: str) -> int:
        return self.index.search(base, rack) if rack and len(base) < LONGEST_WORD and self.words else 0
