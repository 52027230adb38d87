"""A game as a volunteer follows it: any draw may be missing, and a move may be against the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from games.engine import turns
from games.engine.board import Board, without
from games.engine.findings import SIDES, Side
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap
from games.engine.position import Hand, Phase, Position
from games.engine.rules import Rules
from games.engine.sheet import End, Sheet
from games.engine.steps import SeenRack, Step


@dataclass(frozen=True)
class FollowedGame:
    """The state of a live game, from what the volunteer has typed so far.

    A rack holds only the letters that were typed; `known` lists the sides whose whole rack that is.
    `position.bag` is never drawn from: `with_racks` works out the real bag. `moves` has every pass, typed or
    not. `marks_turns` is true if the last pass was typed, so that whose turn it is can be trusted.
    """

    position: Position
    known: frozenset[Side] = frozenset(SIDES)
    moves: tuple[Move, ...] = ()
    has_every_draw: bool = True
    marks_turns: bool = False

    @property
    def side(self) -> Side:
        return self.position.playing.side

    def hand(self, side: Side) -> Hand:
        return self.position.hands[SIDES.index(side)]

    def shows_rack(self, side: Side) -> bool:
        return side in self.known and self.hand(side).dealt

    @property
    def follows_draws(self) -> bool:
        return any(map(self.shows_rack, SIDES))

    @property
    def boards(self) -> dict[Side, Board]:
        return {hand.side: hand.board for hand in self.position.hands}

    @property
    def has_a_full_board(self) -> bool:
        return any(self.position.free_lines(hand) <= 0 for hand in self.position.hands)

    @cached_property
    def with_racks(self) -> Position:
        """The position with its real bag, for checking a move.

        The tiles of an unknown rack count as in the bag.
        """
        hands = self.position.hands
        out = "".join("".join(hand.words) + (hand.rack if hand.side in self.known else "") for hand in hands)
        return self.position._replace(racks_known=True, bag=without(self.position.bag, out))

    @property
    def owed(self) -> int:
        # Counting the bag is the slow part of following a game, and most moves need no count.
        is_due = self.position.phase is not Phase.PLAYING and not self.position.is_over
        return self.with_racks.owed if is_due else 0

    def supposing(self, racks: Mapping[Side, str]) -> Position:
        """The position with other racks, for someone who can see what the volunteer has not typed."""
        playing, waiting = (
            hand._replace(rack=racks.get(hand.side, hand.rack))
            for hand in (self.position.playing, self.position.waiting)
        )
        return self.position._replace(playing=playing, waiting=waiting)

    def after(self, step: Step) -> "FollowedGame":
        """Return the game after this step, without checking that the step is legal."""
        game = self.before_the_move_of(step)._made(step.move)
        if step.passes or isinstance(step.move, Pass):
            return replace(game, marks_turns=not step.passes)
        return game

    def before_the_move_of(self, step: Step) -> "FollowedGame":
        return reduce(FollowedGame._made, step.implied, self)

    def sheet(self, end: End = End.COMPLETE, *, with_draws: bool = True) -> Sheet:
        """Return the game as a sheet.

        The draws are kept only if all of them were typed, since each missing draw would be an error.
        """
        keeps_draws = with_draws and self.has_every_draw
        moves = (move for move in self.moves if keeps_draws or not isinstance(move, Draw | Swap))
        return Sheet(end=End.COMPLETE if self.has_a_full_board else end, moves=tuple(moves))

    def _made(self, move: Move | SeenRack) -> "FollowedGame":
        if isinstance(move, SeenRack):
            return self._with_seen(move)
        hand = self.hand(move.side)
        match move:
            case Draw():
                game = self._with_rack(move.side, hand.rack + move.letters)
            case Swap() if move.given:
                game = self._with_rack(move.side, without(hand.rack, move.given) + move.received)
            case Swap():
                game = self._with_rack(move.side, "")._losing_track()
            case Steal():
                game = replace(self, position=turns.lay(self.position, move))
            case Play():
                game = replace(self._past_any_draw(), position=turns.lay(self.position, move))
            case Pass():
                game = replace(self._past_any_draw(), position=turns.hand_over(self.position))
        return replace(game, moves=(*self.moves, move))

    def _with_seen(self, seen: SeenRack) -> "FollowedGame":
        is_due = seen.side == self.side and self.owed
        is_news = seen.side not in self.known or sorted(seen.letters) != sorted(self.hand(seen.side).rack)
        return replace(
            self._with_rack(seen.side, seen.letters),
            known=self.known | {seen.side},
            has_every_draw=self.has_every_draw and not (is_news or is_due),
        )

    def _with_rack(self, side: Side, rack: str) -> "FollowedGame":
        hand = self.hand(side)._replace(rack=rack, dealt=True)
        if side == self.side:
            return replace(self, position=self.position._replace(playing=hand, phase=Phase.PLAYING))
        return replace(self, position=self.position._replace(waiting=hand))

    def _past_any_draw(self) -> "FollowedGame":
        """Skip the draw that the playing side owes, if any, after which its rack is no longer known."""
        return self._losing_track() if self.side in self.known and self.owed else self

    def _losing_track(self) -> "FollowedGame":
        return replace(self, known=self.known - {self.side}, has_every_draw=False)


def follow(steps: Iterable[Step], rules: Rules) -> FollowedGame:
    return reduce(FollowedGame.after, steps, FollowedGame(Position.start(rules, racks_known=False)))
