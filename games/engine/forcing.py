"""Making an illegal move all the same, as the table did, so that the rest of the game can be checked."""

from dataclasses import replace

from games.engine import turns
from games.engine.board import UNSEEN, spent, without
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap
from games.engine.position import Phase, Position


def force(position: Position, move: Move) -> Position:
    """Make a move of the side whose turn it is, whatever is wrong with it."""
    match move:
        case Draw():
            return _with_tiles(position, "", move.letters.ljust(position.owed, UNSEEN))
        case Swap():
            return _with_tiles(position, move.given, move.received)
        case Play():
            return _laid(with_owed_draw(position), move)
        case Steal():
            return _laid(position, move)
        case Pass():
            return turns.hand_over(with_owed_draw(position))


def with_owed_draw(position: Position) -> Position:
    """Give the playing side the draw that the sheet left out, as tiles that could be any letter."""
    return _with_tiles(position, "", UNSEEN * position.owed) if position.owed else position


def out_of_turn(position: Position) -> Position:
    """Let the waiting side move, without counting a turn for the other."""
    return position._replace(playing=position.waiting, waiting=position.playing, phase=Phase.PLAYING)


def _with_tiles(position: Position, given: str, received: str) -> Position:
    hand = position.playing._replace(rack=spent(position.playing.rack, given) + received, dealt=True)
    return position._replace(playing=hand, bag=without(position.bag, received) + given, phase=Phase.PLAYING)


def _laid(position: Position, move: Play | Steal) -> Position:
    """Lay a word with no check. If the word that it grows from is not on the board, it takes a new line."""
    if not position.racks_known:
        position = position._replace(bag=without(position.bag, move.added))
    source = position.waiting if isinstance(move, Steal) else position.playing
    if move.base and move.base not in source.words:
        # The missing word's letters did not come from the rack.
        source = source._replace(rack=source.rack + without(move.word, move.added))
        place = {"waiting" if isinstance(move, Steal) else "playing": source}
        return turns.lay(position._replace(**place), replace(move, base=None))  # type: ignore[arg-type]
    return turns.lay(position, move)
