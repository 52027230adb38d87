"""The words that a tournament allows."""

import heapq
import threading
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import chain

from games.lexicon.grammar import Reading, is_playable
from games.lexicon.table import FRENCH_TABLE, Grammar
from games.lexicon.text import as_tiles
from games.lexicon.usage import is_rude
from games.lexicon.word_set import WordSet

_loading = threading.Lock()


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """A dictionary: lists of words, their grammar, and the words that a referee has accepted or refused.

    Give it words in capitals without accents, as `as_tiles` writes them.
    """

    _grammar: Grammar
    _lists: tuple[WordSet, ...]
    _accepted: WordSet = field(default_factory=lambda: WordSet.of(()))
    _refused: frozenset[str] = frozenset()
    _finds_rude_words: bool = True

    def __contains__(self, word: str) -> bool:
        if word in self._refused:
            return False
        return self.is_accepted(word) or any(word in listed.words for listed in self._lists)

    def is_accepted(self, word: str) -> bool:
        """Tell whether a referee has allowed a word, whatever the lists and its grammar say."""
        return word in self._accepted.words

    def is_refused(self, word: str) -> bool:
        return word in self._refused

    def readings(self, word: str) -> tuple[Reading, ...]:
        """The word's grammatical readings, or none if the default dictionary lacks it."""
        return self._grammar.readings(word)

    def only_conjugated(self, word: str) -> bool:
        return self._grammar.only_conjugated(word)

    def made_from(self, base: str, rack: str) -> list[str]:
        """Return the words that use all of `base`, which may be empty, and one or more letters of `rack`."""
        found = chain.from_iterable(words.made_from(base, rack) for words in (*self._lists, self._accepted))
        return [word for word in dict.fromkeys(found) if self._may_find(word)]

    def longest_made_from(self, base: str, rack: str) -> Iterator[str]:
        """Yield the words of `made_from`, longest first. A word that is in two lists comes twice."""
        lists = (words.longest_made_from(base, rack) for words in (*self._lists, self._accepted))
        return (word for word in heapq.merge(*lists, key=len, reverse=True) if self._may_find(word))

    def one_letter_longer(self, base: str) -> list[str]:
        """Return the words that use all of `base` and exactly one more letter, whichever it is."""
        found = chain.from_iterable(words.one_letter_longer(base) for words in (*self._lists, self._accepted))
        return [word for word in dict.fromkeys(found) if self._may_find(word)]

    def _may_find(self, word: str) -> bool:
        return word not in self._refused and (self._finds_rude_words or not self.is_rude(word))

    def is_rude(self, word: str) -> bool:
        return is_rude(word, self.readings(word))

    @property
    def has_own_list(self) -> bool:
        """Whether an organiser's list is in use, on top of the default or in its place."""
        return not all(listed.is_public for listed in self._lists)

    @property
    def replaces_the_default(self) -> bool:
        return not any(listed.is_public for listed in self._lists)

    @cached_property
    def polite(self) -> "Lexicon":
        """A copy whose searches find no rude word."""
        return replace(self, _finds_rude_words=False)

    @cached_property
    def publishable(self) -> "Lexicon":
        """A copy whose searches find only what a public page may suggest.

        That is no rude word, and no word that only an organiser's list holds, since it may be proprietary.
        """
        public = tuple(listed for listed in self._lists if listed.is_public)
        return replace(self.polite, _lists=public or tuple(own.within(self._grammar) for own in self._lists))

    def is_publishable(self, word: str) -> bool:
        """Tell whether `publishable` would keep one of this dictionary's words."""
        return (word in self._grammar or self.is_accepted(word)) and not self.is_rude(word)

    def warm_up(self) -> None:
        """Load and index the lists now, and not during the first check that needs them."""
        for listed in self._lists:
            _ = listed.index

    def customised(
        self,
        *,
        words: WordSet | Collection[str] | None = None,
        replaces: bool = False,
        accepted: Iterable[str] = (),
        refused: Iterable[str] = (),
    ) -> "Lexicon":
        """Return a copy with an organiser's list, added or in place of the others, and a referee's words.

        A word that is both accepted and refused is accepted. A `WordSet` keeps its index, so passing the same
        one again avoids indexing it twice.
        """
        lists = self._lists
        if words is not None:
            own = words if isinstance(words, WordSet) else WordSet.of(_playable(words))
            lists = (*(() if replaces else lists), own)
        barred = _playable(refused)
        allowed = _playable(accepted) | (frozenset(self._accepted.words) - barred)
        return replace(
            self, _lists=lists, _accepted=WordSet.of(allowed), _refused=(self._refused | barred) - allowed
        )


def _playable(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(is_playable, (as_tiles(word).strip() for word in words)))


def french() -> Lexicon:
    """The default dictionary, loaded once."""
    with _loading:
        return _load_french()


def warm_up() -> None:
    """Load and index the default dictionary, so that no sheet's check has to."""
    french().warm_up()


@cache
def _load_french() -> Lexicon:
    grammar = Grammar(FRENCH_TABLE)
    return Lexicon(grammar, (WordSet(lambda: grammar, is_public=True),))
