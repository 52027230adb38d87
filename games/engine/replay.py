"""Following a sheet's moves: whose turn it is, the passes left unwritten, and the end of the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import turns
from games.engine.findings import Code, Finding
from games.engine.moves import Draw, Move, Pass, Steal, Swap, has_draws
from games.engine.position import Phase, Position
from games.engine.rules import Rules
from games.engine.turns import Illegal, illegal


class MadeMove(NamedTuple):
    before: Position
    move: Move
    after: Position


class Replay(NamedTuple):
    """`made` includes the passes that the other side's moves imply."""

    made: list[MadeMove]
    final: Position
    error: Finding | None


def replay(moves: Sequence[Move], rules: Rules) -> Replay:
    position = Position.start(rules, racks_known=has_draws(moves))
    made: list[MadeMove] = []
    try:
        for number, move in enumerate(moves):
            made.extend(_follow(position, move, number))
            position = made[-1].after
    except Illegal as error:
        return Replay(made, position, error.finding)
    return Replay(made, position, None)


def _follow(position: Position, move: Move, number: int) -> list[MadeMove]:
    if position.is_over and not may_follow_the_end(position, move):
        raise illegal(Code.AFTER_END, move)
    if move.side == position.playing.side:
        after = turns.hand_over(position) if _closes(position, move) else turns.apply(position, move)
        return [MadeMove(position, move, after)]
    if position.phase is Phase.OPENING and not position.steals:
        raise illegal(Code.OUT_OF_TURN, move, why="after-pass" if number else "b-starts")
    if number == 1 and isinstance(move, Draw):
        return [MadeMove(position, move, _early_deal(position, move))]
    return list(_after_implied_pass(position, move))


def _closes(position: Position, move: Move) -> bool:
    """Whether this is the pass after the play that ended the game, which earns no draw."""
    return isinstance(move, Pass) and position.is_over


def may_follow_the_end(position: Position, move: Move) -> bool:
    if move.side != position.playing.side:
        return False
    if position.rules.ends_at_once:
        return isinstance(move, Pass) and not position.free_lines(position.playing)
    return isinstance(move, Steal)


def _early_deal(position: Position, move: Draw) -> Position:
    dealt = turns.draw(turns.hand_over(position), move)
    return position._replace(waiting=dealt.playing, bag=dealt.bag)


def _after_implied_pass(position: Position, move: Move) -> Iterator[MadeMove]:
    passed = turns.hand_over(position)
    if passed.is_over and not may_follow_the_end(passed, move):
        raise illegal(Code.AFTER_END, move)
    # A Jarnac or a swap at the wrong time comes before a draw that the passer left out.
    if isinstance(move, Steal):
        turns.require_time_to_steal(passed, move)
    if isinstance(move, Swap):
        turns.require_proper_swap(passed, move)
    turns.require_no_draw_owed(position, move)
    yield MadeMove(position, Pass(position.playing.side), passed)
    yield MadeMove(passed, move, turns.apply(passed, move))
