"""The state of a game between two moves."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine.board import UNSEEN, Board
from games.engine.findings import Side
from games.engine.rules import OPENING_DRAW, Rules


class Phase(Enum):
    OPENING = auto()  # The other side has passed: time for Jarnacs, then a draw or a swap.
    EARNED_DRAW = auto()
    PLAYING = auto()


class Hand(NamedTuple):
    """One side's board and rack. `dealt` is true once the side has drawn its first letters."""

    side: Side
    board: Board = ()
    rack: str = ""
    dealt: bool = False
    first_turn: bool = True

    @property
    def words(self) -> list[str]:
        return [row.word for row in self.board]


class Position(NamedTuple):
    """The two hands, the bag, and how far the turn has gone.

    Unless `racks_known`, the racks stay empty and `bag` holds every tile that is not on a board.
    """

    rules: Rules
    racks_known: bool
    bag: str
    playing: Hand = Hand("A")
    waiting: Hand = Hand("B")
    phase: Phase = Phase.OPENING
    steals: int = 0  # Since the last pass.

    @classmethod
    def start(cls, rules: Rules, *, racks_known: bool) -> "Position":
        return cls(rules, racks_known, "".join(letter * count for letter, count in rules.bag.items()))

    @property
    def hands(self) -> tuple[Hand, Hand]:
        """The two hands, A's first."""
        return (self.playing, self.waiting) if self.playing.side == "A" else (self.waiting, self.playing)

    def free_lines(self, hand: Hand) -> int:
        return max(self.rules.lines - len(hand.board), 0)

    @property
    def is_over(self) -> bool:
        """Whether a full board has ended the game.

        With seven lines, the game ends only once that side has passed, and a Jarnac can still reopen it.
        """
        return not self.free_lines(self.waiting) or (
            self.rules.ends_at_once and not self.free_lines(self.playing)
        )

    @property
    def follows_a_pass(self) -> bool:
        return self.phase is Phase.OPENING and not self.waiting.first_turn

    @property
    def steals_used_up(self) -> bool:
        return self.rules.steal_limit is not None and self.steals >= self.rules.steal_limit

    @property
    def owed(self) -> int:
        """How many letters the playing side must draw now."""
        if not self.racks_known or self.phase is Phase.PLAYING:
            return 0
        if self.phase is Phase.OPENING and self.playing.first_turn:
            return 0 if self.playing.dealt else min(OPENING_DRAW, self.tiles_left)
        return min(1, self.tiles_left)

    @property
    def tiles_left(self) -> int:
        """How many tiles can be drawn. The letters of the unseen ones are still listed in `bag`."""
        return max(len(self.bag) - self.playing.rack.count(UNSEEN) - self.waiting.rack.count(UNSEEN), 0)
