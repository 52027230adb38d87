"""The rule book: a move gives the next position, or the first error that applies."""

from typing import Any

from games.engine.board import UNSEEN, Row, extension_error, length_error, spent, without
from games.engine.findings import Code, Finding
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap, WordMove
from games.engine.position import Hand, Phase, Position
from games.engine.rules import SWAP_SIZE


class Illegal(Exception):
    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def illegal(code: Code, move: Move, **params: Any) -> Illegal:
    word = move.word if isinstance(move, WordMove) else None
    return Illegal(Finding(code, move.line, move.side, word, params))


def apply(position: Position, move: Move) -> Position:
    """Make a move of the side whose turn it is."""
    match move:
        case Draw():
            return draw(position, move)
        case Swap():
            return swap(position, move)
        case Play():
            return play(position, move)
        case Steal():
            return steal(position, move)
        case Pass():
            require_no_draw_owed(position, move)
            return hand_over(position)


def draw(position: Position, move: Draw) -> Position:
    owed, drawn = position.owed, len(move.letters)
    if drawn != owed or (not owed and position.tiles_left):
        why = "size" if owed else "not-owed" if position.tiles_left else "empty-bag"
        raise illegal(Code.BAD_DRAW, move, why=why, owed=owed, drawn=drawn)
    hand = position.playing._replace(rack=position.playing.rack + move.letters, dealt=True)
    return position._replace(playing=hand, bag=_from_bag(position, move.letters, move), phase=Phase.PLAYING)


def swap(position: Position, move: Swap) -> Position:
    """Swap three letters. The new ones leave the bag before the old ones go back."""
    require_proper_swap(position, move)
    rack = _from_rack(position.playing, move.given, move) + move.received
    if len(position.bag) < SWAP_SIZE:
        raise illegal(Code.TILE_SUPPLY, move, why="swap")
    bag = _from_bag(position, move.received, move) + move.given
    return position._replace(playing=position.playing._replace(rack=rack), bag=bag, phase=Phase.PLAYING)


def play(position: Position, move: Play) -> Position:
    require_no_draw_owed(position, move)
    return make_word(position, move)


def steal(position: Position, move: Steal) -> Position:
    """Make the play that the passer missed, and give the word to the thief."""
    require_time_to_steal(position, move)
    return make_word(position, move)


def make_word(position: Position, move: Play | Steal) -> Position:
    """Lay a word if the boards and the letters allow it, whether or not this is the time for it."""
    source = position.waiting if isinstance(move, Steal) else position.playing
    _require_line(position, source, move)
    if isinstance(move, Steal) and not position.free_lines(position.playing):
        raise illegal(Code.TOO_MANY_LINES, move, why="no-free-line", owner=position.playing.side)
    return lay(position._replace(bag=_bag_after(position, source, move)), move)


def lay(position: Position, move: Play | Steal) -> Position:
    """Put a word on the playing side's board, with no check. Its base must be on the board it comes from."""
    mover = position.playing
    source = position.waiting if isinstance(move, Steal) else mover
    place = source.words.index(move.base) if move.base else len(source.board)
    earlier = source.board[place] if move.base else Row(())
    above, below = source.board[:place], source.board[place + 1 :]
    rack = spent(source.rack, move.added)
    row = Row((*earlier.words, move.word), earlier.stolen or isinstance(move, Steal), move.line)
    if isinstance(move, Play):
        hand = mover._replace(board=(*above, row, *below), rack=rack)
        return position._replace(playing=hand, phase=Phase.EARNED_DRAW)
    return position._replace(
        playing=mover._replace(board=(*mover.board, row)),
        waiting=source._replace(board=above + below, rack=rack),
        steals=position.steals + 1,
    )


def hand_over(position: Position) -> Position:
    passer = position.playing._replace(first_turn=False)
    return position._replace(playing=position.waiting, waiting=passer, phase=Phase.OPENING, steals=0)


def require_time_to_steal(position: Position, move: Steal) -> None:
    if not position.follows_a_pass:
        raise illegal(Code.LATE_JARNAC, move, why="late")
    if position.steals_used_up:
        raise illegal(Code.LATE_JARNAC, move, why="limit", limit=position.rules.steal_limit)


def require_proper_swap(position: Position, move: Swap) -> None:
    if not len(move.given) == len(move.received) == SWAP_SIZE:
        raise illegal(Code.BAD_SWAP, move, why="size")
    if position.playing.first_turn or position.phase is not Phase.OPENING:
        raise illegal(Code.BAD_SWAP, move, why="first-turn" if position.playing.first_turn else "late")


def require_no_draw_owed(position: Position, move: Move) -> None:
    if position.owed:
        raise illegal(Code.BAD_DRAW, move, why="missing", owed=position.owed, owner=position.playing.side)


def _require_line(position: Position, hand: Hand, move: Play | Steal) -> None:
    """Require a line of this hand's board that the word can be made on."""
    if error := length_error(move.word, move.line, move.side):
        raise Illegal(error)
    if not move.base:
        if not position.free_lines(hand):
            raise illegal(Code.TOO_MANY_LINES, move, why="no-free-line", owner=hand.side)
    elif move.base not in hand.words:
        raise illegal(Code.NOT_ON_BOARD, move, base=move.base, owner=hand.side)
    elif error := extension_error(move.word, move.base, move.line, move.side):
        raise Illegal(error)


def _bag_after(position: Position, hand: Hand, move: Play | Steal) -> str:
    """The word's letters must be on the hand's rack or, with unknown racks, are taken from the bag."""
    if not position.racks_known:
        return _from_bag(position, move.added, move)
    _from_rack(hand, move.added, move)
    return without(position.bag, without(move.added, hand.rack)) if UNSEEN in hand.rack else position.bag


def _from_rack(hand: Hand, letters: str, move: Move) -> str:
    rack = spent(hand.rack, letters)
    if len(rack) + len(letters) != len(hand.rack):
        lacking = without(letters, hand.rack)
        raise illegal(Code.NOT_IN_RACK, move, letters=lacking, rack=hand.rack, owner=hand.side)
    return rack


def _from_bag(position: Position, letters: str, move: Move) -> str:
    bag = without(position.bag, letters)
    if len(bag) + len(letters) != len(position.bag):
        letter = without(letters, position.bag)[0]
        raise illegal(
            Code.TILE_SUPPLY, move, why="bag", letter=letter, supply=position.rules.bag.get(letter, 0)
        )
    return bag
