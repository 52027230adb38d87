"""Following a sheet's moves: whose turn it is, the passes left unwritten, and the end of the game."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from games.engine import forcing, turns
from games.engine.abridging import ROWS_KEPT
from games.engine.board import Board
from games.engine.findings import SIDES, Code, Finding, Side, other
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap, WordMove, has_draws
from games.engine.position import Phase, Position
from games.engine.rules import Rules
from games.engine.turns import Illegal, illegal


class MadeMove(NamedTuple):
    before: Position
    move: Move
    after: Position


class Replay(NamedTuple):
    """What came of making a sheet's moves.

    `made` includes the illegal moves, and the unwritten passes that the other side's moves imply. `left_out`
    holds the cancelled moves and those that grow their words. `broke_off` is true if the replay stopped
    early.
    """

    made: list[MadeMove]
    final: Position
    errors: list[Finding]
    left_out: list[Move]
    broke_off: bool

    @property
    def boards(self) -> dict[Side, Board]:
        return {hand.side: hand.board for hand in self.final.hands}

    @property
    def steals(self) -> dict[Side, int]:
        thieves = [move.side for _, move, _ in self.made if isinstance(move, Steal)]
        return {side: thieves.count(side) for side in SIDES}


def replay(moves: Sequence[Move], rules: Rules, cancelled: Set[int] = frozenset()) -> Replay:
    """Make every move, legal or not, and list the errors.

    The moves on the `cancelled` lines are left out, and so is any that grows a word that was left out. The
    replay breaks off only when a board has far more rows than a game can give it.
    """
    position = Position.start(rules, racks_known=has_draws(moves))
    made: list[MadeMove] = []
    errors: list[Finding] = []
    left_out: list[Move] = []
    unmade: Counter[tuple[Side, str]] = Counter()
    for number, move in enumerate(moves):
        if max(len(position.playing.board), len(position.waiting.board)) >= ROWS_KEPT:
            return Replay(made, position, errors, left_out, broke_off=True)
        if cancelled and (_uses_up(unmade, position, move) or move.line in cancelled):
            left_out.append(move)
            if isinstance(move, WordMove):
                unmade[move.side, move.word] += 1
            continue
        try:
            made += _follow(position, move, number)
        except Illegal as error:
            made += _forced(position, move, number)
            errors += _errors_to_list(error.finding, made[-1], errors)
        position = made[-1].after
    return Replay(made, position, errors, left_out, broke_off=False)


def _uses_up(unmade: Counter[tuple[Side, str]], position: Position, move: Move) -> bool:
    """Whether the move grows a word that was left out. If so, take that word off `unmade`."""
    if not (isinstance(move, WordMove) and move.base):
        return False
    owner = other(move.side) if isinstance(move, Steal) else move.side
    if not unmade[owner, move.base] or move.base in position.hands[SIDES.index(owner)].words:
        return False
    unmade[owner, move.base] -= 1
    return True


def _forced(position: Position, move: Move, number: int) -> Iterator[MadeMove]:
    if move.side != position.playing.side:
        if position.phase is Phase.OPENING and not position.steals:
            position = forcing.out_of_turn(position)
        elif number == 1 and isinstance(move, Draw):
            dealt = forcing.force(turns.hand_over(position), move)
            yield MadeMove(position, move, position._replace(waiting=dealt.playing, bag=dealt.bag))
            return
        else:
            passing = Pass(position.playing.side)
            yield MadeMove(position, passing, position := forcing.force(position, passing))
    yield MadeMove(position, move, forcing.force(position, move))


def _errors_to_list(first: Finding, made: MadeMove, earlier: list[Finding]) -> list[Finding]:
    """List an illegal move's first error and, if that is only about its timing, what else is wrong."""
    before, move, _ = made
    is_too_late = first.code == Code.AFTER_END
    if is_too_late and not isinstance(move, WordMove):
        # Once is enough to say that the players went on.
        return [] if earlier and earlier[-1].code == Code.AFTER_END else [first]
    try:
        if isinstance(move, Play | Steal):
            turns.make_word(forcing.with_owed_draw(before) if isinstance(move, Play) else before, move)
        elif first.params.get("why") == "missing":
            turns.apply(before, move)
    except Illegal as error:
        is_implied = is_too_late and error.finding.code == Code.TOO_MANY_LINES
        if error.finding != first and not is_implied:
            return [first, error.finding]
    return [first]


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
