"""A live game as the stage draws it. Nothing here asks the dictionary, so nothing can give a hint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.display import DrawnBoard
from games.engine import SIDES, Move, Play, Row, Side, Steal
from games.engine.board import without
from games.engine.following import FollowedGame
from games.engine.scoring import may_earn_bonus, plain_points
from games.lexicon.grammar import LONGEST_WORD
from games.messages import Names


@dataclass(frozen=True)
class LiveLine:
    """One line of a board on the stage. `added` holds the letters that the game's latest word put on it."""

    word: str = ""
    points: int | None = None
    stolen: bool = False
    struck: bool = False
    added: str = ""

    @property
    def tiles(self) -> list[tuple[str, bool]]:
        """Each square's letter, if any, and whether it is new."""
        tiles, kept = [], without(self.word, self.added)
        for letter in self.word[:LONGEST_WORD]:
            tiles.append((letter, letter not in kept))
            kept = kept.replace(letter, "", 1)
        return tiles + [("", False)] * (LONGEST_WORD - len(tiles))


@dataclass(frozen=True)
class LiveBoard:
    """One side's board on the stage. `rack` is None if it is not known."""

    name: str
    lines: list[LiveLine]
    total: int
    rack: str | None = None
    has_the_turn: bool = False
    has_won: bool = False
    values = DrawnBoard.values

    @property
    def difference(self) -> int:
        """The part of the total that the lines do not explain, such as a referee's correction."""
        return self.total - sum(line.points or 0 for line in self.lines)


def draw_followed(game: FollowedGame, names: Names, *, is_ended: bool = False) -> list[LiveBoard]:
    """Draw the two boards of a game as it was typed. Once it `is_ended`, neither has the turn.

    Words have their plain value: the bonus waits for the sheet, as showing it would tell that the word is
    good.
    """
    latest = latest_word(game.moves)
    boards = []
    for side in SIDES:
        hand = game.hand(side)
        lines = [_line(row, latest if latest and latest.side == side else None) for row in hand.board]
        boards.append(
            LiveBoard(
                names[side],
                _padded(lines, game.position.rules.lines),
                sum(line.points or 0 for line in lines),
                hand.rack if game.shows_rack(side) else None,
                has_the_turn=side == game.side and not (is_ended or game.position.is_over),
            )
        )
    return boards


def draw_counted(boards: Sequence[DrawnBoard], lines: int) -> list[LiveBoard]:
    """Redraw for the stage the boards of a recorded sheet, after the referee's rulings."""
    return [
        LiveBoard(
            board.name,
            _padded(
                [LiveLine(one.word, one.points, one.stolen, one.struck) for one in board.lines if one.word],
                lines,
            ),
            board.total,
        )
        for board in boards
    ]


def with_result(
    boards: Sequence[LiveBoard], score: tuple[int, int] | None, winner: Side | None
) -> list[LiveBoard]:
    """Give the boards the recorded score and winner. A forfeit has no score, so they keep their totals."""
    return [
        replace(
            board,
            total=score[at] if score else board.total,
            rack=None,
            has_the_turn=False,
            has_won=side == winner,
        )
        for at, (side, board) in enumerate(zip(SIDES, boards, strict=True))
    ]


def awaits_a_bonus(game: FollowedGame) -> bool:
    rows = (row for board in game.boards.values() for row in board)
    return any(may_earn_bonus(row.word, game.position.rules) for row in rows)


def latest_word(moves: Sequence[Move]) -> Play | Steal | None:
    return next((move for move in reversed(moves) if isinstance(move, Play | Steal)), None)


def _line(row: Row, latest: Play | Steal | None) -> LiveLine:
    is_latest = latest and row.words[-2:] == tuple(filter(None, (latest.base, latest.word)))
    added = latest.added if latest and is_latest else ""
    return LiveLine(row.word, plain_points(row.word), row.stolen, added=added)


def _padded(lines: list[LiveLine], count: int) -> list[LiveLine]:
    return lines + [LiveLine()] * (count - len(lines))
