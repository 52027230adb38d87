"""What one entry of a volunteer adds to a game that is followed live, and how it is stored."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.fields import as_side, read_letters, read_move
from games.engine.findings import Side, Unreadable, other
from games.engine.moves import Move, Pass, Swap
from games.engine.notation import write_move


@dataclass(frozen=True)
class SeenRack:
    """A side's whole rack as the volunteer sees it on the table, with any draw that was due.

    It is not a move.
    """

    side: Side
    letters: str


class Step(NamedTuple):
    """A move, and the number of untyped passes before it. Undoing the step takes those passes back too."""

    move: Move | SeenRack
    passes: int = 0

    @property
    def implied(self) -> list[Pass]:
        side = self.move.side
        return [Pass(other(side) if left % 2 else side) for left in range(self.passes, 0, -1)]


def write_step(step: Step) -> str:
    """Write a step for storage: "A pass, B jarnac OIE > OLIVE".

    Two forms are added to the sheet notation: "A rack EW", and "A swap" for a swap whose letters are unknown.
    """
    return ", ".join(map(_written, [*step.implied, step.move]))


def read_step(text: str) -> Step:
    *passes, last = text.split(", ")
    match last.split():
        case [side, "rack", letters]:
            return Step(SeenRack(as_side(side), read_letters(letters)))
        case [side, "swap"]:
            return Step(Swap(as_side(side), "", ""), len(passes))
    if not (move := read_move(last, None)):
        raise Unreadable("move", text)
    return Step(move, len(passes))


def _written(move: Move | SeenRack) -> str:
    if isinstance(move, SeenRack):
        return f"{move.side} rack {move.letters or '-'}"
    return f"{move.side} swap" if isinstance(move, Swap) and not move.given else write_move(move)
