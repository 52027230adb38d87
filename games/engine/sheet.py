"""A scoresheet, however it was entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from games.engine.board import Board, Row
from games.engine.findings import Side, other
from games.engine.moves import Move, has_draws
from games.engine.replay import replay
from games.engine.rules import Rules

T = TypeVar("T")


class End(StrEnum):
    COMPLETE = "complete"
    TIME = "time"
    BLOCKED = "blocked"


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
        return has_draws(self.moves)

    def line_of(self, part: str, side: Side | None = None) -> int | None:
        return self.part_lines.get((part, side))

    def boards_only(self) -> "Sheet":
        """The sheet as a table would write it: final words, stolen marks and leftover letters."""
        boards, racks = dict(self.boards), dict(self.racks)
        if self.moves:
            final = replay(self.moves, self.rules or Rules()).final
            boards = {hand.side: hand.board for hand in final.hands} | boards
            racks = {hand.side: hand.rack for hand in final.hands if final.racks_known} | racks
        boards = {side: tuple(Row((row.word,), row.stolen) for row in rows) for side, rows in boards.items()}
        return replace(self, boards=boards, racks=racks, moves=(), part_lines={})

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
