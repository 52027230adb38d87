"""The five things that a side can do."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from games.engine.board import without
from games.engine.findings import Side


@dataclass(frozen=True)
class _Move:
    kind: ClassVar[str]  # The move's keyword in the notation.
    side: Side
    line: int | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True)
class Draw(_Move):
    kind = "draw"
    letters: str


@dataclass(frozen=True)
class Swap(_Move):
    kind = "swap"
    given: str
    received: str


@dataclass(frozen=True)
class WordMove(_Move):
    """A move that makes `word`, by growing the word `base` on a board or from the rack alone."""

    word: str
    base: str | None = None

    @property
    def added(self) -> str:
        """The letters that come from the rack."""
        return without(self.word, self.base or "")


@dataclass(frozen=True)
class Play(WordMove):
    kind = "play"


@dataclass(frozen=True)
class Steal(WordMove):
    kind = "jarnac"


@dataclass(frozen=True)
class Pass(_Move):
    kind = "pass"


Move = Draw | Swap | Play | Steal | Pass


def has_draws(moves: Iterable[Move]) -> bool:
    """Whether the moves hold a draw or a swap, without which the racks are unknown."""
    return any(isinstance(move, Draw | Swap) for move in moves)
