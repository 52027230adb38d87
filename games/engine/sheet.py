"""A scoresheet, however it was entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from games.engine.findings import Side, other
from games.engine.moves import Draw, Move, Swap
from games.engine.rules import Rules

T = TypeVar("T")


class End(StrEnum):
    COMPLETE = "complete"
    TIME = "time"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Row:
    """One line of a board: the words that it went through, as far as they are known."""

    words: tuple[str, ...]
    stolen: bool = False
    line: int | None = field(default=None, compare=False)

    @property
    def word(self) -> str:
        return self.words[-1]


Board = tuple[Row, ...]


@dataclass(frozen=True)
class Sheet:
    """A side missing from `boards` or `racks` was not written down; an empty one was, as empty."""

    rules: Rules | None = None
    names: Mapping[Side, str] = field(default_factory=dict)
    score: tuple[int, int] | None = None
    end: End = End.COMPLETE
    boards: Mapping[Side, Board] = field(default_factory=dict)
    racks: Mapping[Side, str] = field(default_factory=dict)
    moves: tuple[Move, ...] = ()
    # Where each part began in the text, by keyword and side: ("rack", "A"), ("score", None).
    part_lines: Mapping[tuple[str, Side | None], int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def has_draws(self) -> bool:
        return any(isinstance(move, Draw | Swap) for move in self.moves)

    def line_of(self, part: str, side: Side | None = None) -> int | None:
        return self.part_lines.get((part, side))

    def mirrored(self) -> "Sheet":
        """The same sheet with A and B swapped everywhere."""
        return replace(
            self,
            names=_swapped(self.names),
            score=self.score and (self.score[1], self.score[0]),
            boards=_swapped(self.boards),
            racks=_swapped(self.racks),
            moves=tuple(replace(move, side=other(move.side)) for move in self.moves),
            part_lines={(part, side and other(side)): n for (part, side), n in self.part_lines.items()},
        )


def _swapped(by_side: Mapping[Side, T]) -> dict[Side, T]:
    return {other(side): value for side, value in by_side.items()}
