"""A scoresheet, however it was entered."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from typing import TypeVar

from games.engine.board import UNSEEN, Board, Row
from games.engine.findings import Finding, Side, other
from games.engine.moves import Move, Steal, WordMove, has_draws
from games.engine.replay import replay
from games.engine.rules import Rules

T = TypeVar("T")


class End(StrEnum):
    COMPLETE = "complete"
    TIME = "time"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Sheet:
    """All that was written down of one game: totals, boards, racks or moves.

    A side that is missing from `boards` or `racks` was not written down. An empty value was written as empty.
    """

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

    @property
    def starter(self) -> Side | None:
        """Who moved first, where the moves are given."""
        return self.moves[0].side if self.moves else None

    @property
    def has_words(self) -> bool:
        return bool(self.moves or any(self.boards.values()))

    @property
    def missing_board(self) -> Side | None:
        """The side whose board was left out, where the other's was given and no moves make up for it."""
        return other(next(iter(self.boards))) if len(self.boards) == 1 and not self.moves else None

    def respelt(self, side: Side, word: str, spelling: str) -> "Sheet":
        """Return the sheet with one side's `word` changed to `spelling`, also in the moves that grow it."""

        def fixed(written: str) -> str:
            return spelling if written == word else written

        def fixed_move(move: Move) -> Move:
            if not isinstance(move, WordMove):
                return move
            base_owner = other(move.side) if isinstance(move, Steal) else move.side
            base = fixed(move.base) if move.base and base_owner == side else move.base
            return replace(move, word=fixed(move.word) if move.side == side else move.word, base=base)

        boards = dict(self.boards)
        if side in boards:
            boards[side] = tuple(replace(row, words=tuple(map(fixed, row.words))) for row in boards[side])
        return replace(self, boards=boards, moves=tuple(map(fixed_move, self.moves)))

    def move_of(self, finding: Finding) -> Move | None:
        """Return the move that a finding makes illegal, or None if it is a query or is on no move."""
        # A letter that runs out on the final boards is no one move's fault.
        if not finding.is_error or finding.params.get("why") == "boards":
            return None
        return self.moves_by_line.get(finding.line or 0)

    @cached_property
    def moves_by_line(self) -> dict[int, Move]:
        return {move.line: move for move in self.moves if move.line}

    @cached_property
    def repeats_by_line(self) -> dict[int, int]:
        """For each move, how many times its side had already made the same one."""
        counters: defaultdict[Move, count[int]] = defaultdict(count)
        return {line: next(counters[move]) for line, move in self.moves_by_line.items()}

    def line_of(self, part: str, side: Side | None = None) -> int | None:
        return self.part_lines.get((part, side))

    def boards_only(self) -> "Sheet":
        """The sheet as a table would write it: final words, stolen marks and leftover letters."""
        boards, racks = dict(self.boards), dict(self.racks)
        if self.moves:
            final = replay(self.moves, self.rules or Rules()).final
            boards = {hand.side: hand.board for hand in final.hands} | boards
            seen = (hand for hand in final.hands if final.racks_known and UNSEEN not in hand.rack)
            racks = {hand.side: hand.rack for hand in seen} | racks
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
