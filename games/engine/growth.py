"""Finds the words that a finished row could have become."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from games.engine.board import fits_a_line, without
from games.engine.rules import Rules
from games.engine.scoring import word_points
from games.engine.words import is_barred
from games.lexicon import Lexicon
from games.lexicon.usage import everyday_ranks

# A sheet may claim half the bag as leftovers, so only this many of the longest words are weighed.
MOST_WEIGHED = 300


class Growth(NamedTuple):
    """A word that `base` could have become, and the points that it would have added."""

    base: str
    word: str
    gain: int
    from_leftovers: bool

    @property
    def letters(self) -> str:
        return without(self.word, self.base)

    @property
    def is_everyday(self) -> bool:
        return self.word in everyday_ranks()

    @property
    def merit(self) -> tuple[bool, bool, bool, int, int, str]:
        """Sorts the best first: everyday words, then those that are more than a plural or a feminine."""
        only_an_ending = self.word.removeprefix(self.base) in ("S", "X", "E", "ES")
        rank = everyday_ranks().get(self.word, 0)
        return not self.is_everyday, only_an_ending, not self.from_leftovers, -self.gain, rank, self.word


def with_one_letter(base: str, rules: Rules, lexicon: Lexicon) -> list[Growth]:
    """List the legal words that any one letter of the bag makes of `base`, the best first."""
    words = lexicon.one_letter_longer(base) if fits_a_line(base) else []
    return _best_first(base, words, rules, lexicon, from_leftovers=False)


def with_leftovers(base: str, rack: str, rules: Rules, lexicon: Lexicon) -> list[Growth]:
    """List the legal words that some letters of `rack` make of `base`, the best first."""
    words = islice(lexicon.longest_made_from(base, rack), MOST_WEIGHED if fits_a_line(base) else 0)
    return _best_first(base, words, rules, lexicon, from_leftovers=True)


def _best_first(
    base: str, words: Iterable[str], rules: Rules, lexicon: Lexicon, *, from_leftovers: bool
) -> list[Growth]:
    points, bag = word_points(base, rules, lexicon), Counter(rules.bag)
    found = (
        Growth(base, word, word_points(word, rules, lexicon) - points, from_leftovers)
        for word in set(words)
        if not is_barred(word, base, rules, lexicon) and all(word.count(one) <= bag[one] for one in word)
    )
    return sorted(found, key=lambda growth: growth.merit)
