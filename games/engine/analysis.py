"""Finds the Jarnacs that were missed in a game whose moves and draws are known."""

from collections import Counter
from typing import NamedTuple

from games.engine.board import UNSEEN, fits_a_line
from games.engine.findings import Side
from games.engine.moves import Steal
from games.engine.position import Position
from games.engine.replay import replay
from games.engine.rules import Rules
from games.engine.sheet import Sheet
from games.engine.solver import Option, lines_to_steal
from games.engine.words import is_barred
from games.lexicon import Lexicon
from games.lexicon.grammar import LONGEST_WORD

# A turn takes one search for each line, so 150 turns stay under both limits.
MOST_SEARCHES = 1500
MOST_MISSED = 200


class MissedJarnac(NamedTuple):
    """The longest word that `side` could have stolen after the game's first `step` moves."""

    step: int
    side: Side
    base: str | None
    word: str


class Analysis(NamedTuple):
    """The Jarnacs missed in a game. If a limit stopped the search, `stopped_at` counts the moves examined."""

    missed: tuple[MissedJarnac, ...]
    stopped_at: int | None = None


def analyse(sheet: Sheet, rules: Rules, lexicon: Lexicon) -> Analysis:
    """List the Jarnacs that were missed, each word once for each side. A sheet with no draws gives none."""
    missed: dict[tuple[Side, str], MissedJarnac] = {}
    finder = _StealFinder(rules, lexicon)
    for step, (before, move, _) in enumerate(replay(sheet.moves, rules).made):
        if not before.racks_known or isinstance(move, Steal) or not lines_to_steal(before):
            continue
        if finder.searches >= MOST_SEARCHES or len(missed) >= MOST_MISSED:
            return Analysis(tuple(missed.values()), step)
        if steal := finder.longest_steal(before):
            missed.setdefault((move.side, steal[1]), MissedJarnac(step, move.side, *steal))
    return Analysis(tuple(missed.values()))


class _StealFinder:
    """Finds the longest Jarnac of a position. It caches its searches, as racks and lines change little."""

    def __init__(self, rules: Rules, lexicon: Lexicon) -> None:
        self.rules, self.lexicon = rules, lexicon
        self._longest: dict[tuple[str | None, str], str] = {}
        self._barred: dict[Option, bool] = {}

    @property
    def searches(self) -> int:
        return len(self._longest)

    def longest_steal(self, position: Position) -> Option | None:
        """Return the Jarnac that makes the longest word, if any. A tie goes to the highest line."""
        tiles = sorted(Counter(position.waiting.rack.replace(UNSEEN, "")).items())
        rack = "".join(letter * min(count, LONGEST_WORD) for letter, count in tiles)
        best: Option = None, ""
        for base in lines_to_steal(position):
            if base and not fits_a_line(base):
                continue
            if len(word := self._longest_word(base, rack)) > len(best[1]):
                best = base, word
            if len(word) == LONGEST_WORD:
                break
        return best if best[1] else None

    def _longest_word(self, base: str | None, rack: str) -> str:
        if (base, rack) not in self._longest:
            words = self.lexicon.longest_made_from(base or "", rack)
            self._longest[base, rack] = next((word for word in words if not self._is_barred(base, word)), "")
        return self._longest[base, rack]

    def _is_barred(self, base: str | None, word: str) -> bool:
        if (base, word) not in self._barred:
            self._barred[base, word] = is_barred(word, base, self.rules, self.lexicon)
        return self._barred[base, word]
