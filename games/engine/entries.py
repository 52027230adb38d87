"""Reads what a volunteer types during a live game, and lists every step that it could stand for."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from games.engine.board import extension_error
from games.engine.fields import read_letters
from games.engine.findings import Unreadable, other
from games.engine.following import FollowedGame
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap
from games.engine.position import Hand
from games.engine.replay import may_follow_the_end
from games.engine.rules import OPENING_DRAW, SWAP_SIZE
from games.engine.steps import SeenRack, Step
from games.lexicon import as_tiles
from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD

LONGEST_RACK = 60
# Room for the longest rack, spaced out.
LONGEST_ENTRY = 200
# After two passes, the turn has come back to the same side.
MOST_UNTYPED_PASSES = 2

_SWAP = re.compile(rf"([A-Z]{{{SWAP_SIZE}}})\s*[/>]\s*([A-Z]{{{SWAP_SIZE}}})|[/>]")


class EntryKind(Enum):
    LETTERS = auto()  # A word or a draw.
    JARNAC = auto()
    PASS = auto()
    SWAP = auto()
    RACK = auto()


class TypedEntry(NamedTuple):
    kind: EntryKind
    letters: str = ""


def read_entry(text: str) -> TypedEntry:
    """Read "OLIVE", "K", "!OLIVE" for a Jarnac, "-" for a pass, "XYZ/AEI" or "/" for a swap, or "=EW"."""
    typed = as_tiles(text).strip()
    if typed == "-":
        return TypedEntry(EntryKind.PASS)
    if "/" in typed or ">" in typed:
        if not (swap := _SWAP.fullmatch(typed)):
            raise Unreadable("typed-swap", text)
        return TypedEntry(EntryKind.SWAP, "".join(swap.groups("")))
    if typed.startswith("="):
        if len(rack := read_letters(typed[1:])) > LONGEST_RACK:
            raise Unreadable("typed-rack", text)
        return TypedEntry(EntryKind.RACK, rack)
    bare = typed.strip("!* ")
    if not 0 < len(letters := read_letters(bare)) <= LONGEST_WORD:
        raise Unreadable("typed-too-long" if letters else "typed-nothing", text)
    return TypedEntry(EntryKind.LETTERS if bare == typed else EntryKind.JARNAC, letters)


def entry_of(step: Step) -> TypedEntry:
    """Return the entry that a volunteer would type for a step, so that its other meanings can be found."""
    match step.move:
        case Pass():
            return TypedEntry(EntryKind.PASS)
        case Swap(given=given, received=received):
            return TypedEntry(EntryKind.SWAP, given + received)
        case SeenRack(letters=letters):
            return TypedEntry(EntryKind.RACK, letters)
        case Draw(letters=letters) | Play(word=letters) | Steal(word=letters):
            return TypedEntry(EntryKind.LETTERS, letters)


def possible_steps(game: FollowedGame, entry: TypedEntry) -> Iterator[Step]:
    """Yield every step that an entry could stand for, legal or not, if the boards have room for it.

    Steps that need the fewest untyped passes come first.
    """
    if entry.kind is EntryKind.RACK:
        yield from (Step(SeenRack(side, entry.letters)) for side in (game.side, other(game.side)))
        return
    if entry.kind is EntryKind.PASS:
        yield from [] if game.position.is_over else [Step(Pass(game.side))]
        return
    is_early_deal = _may_be_a_deal(entry) and [type(move) for move in game.moves] == [Draw]
    if is_early_deal:
        yield Step(Draw(other(game.side), entry.letters))
    turn = game
    for passes in range(MOST_UNTYPED_PASSES + 1):
        for move in _moves(turn, entry):
            is_too_late = turn.position.is_over and not may_follow_the_end(turn.position, move)
            if not (is_too_late or (passes == MOST_UNTYPED_PASSES and _needs_no_passes(game, move))):
                yield Step(move, passes)
        if turn.position.is_over:
            return
        turn = turn.after(Step(Pass(turn.side)))


def _may_be_a_deal(entry: TypedEntry) -> bool:
    return entry.kind is EntryKind.LETTERS and len(entry.letters) == OPENING_DRAW


def _needs_no_passes(game: FollowedGame, move: Move) -> bool:
    """Whether the same side could as well have made this move in its present turn."""
    if isinstance(move, Steal):
        return game.position.follows_a_pass and not game.position.steals_used_up
    return isinstance(move, Play) or (bool(game.owed) and not game.position.playing.first_turn)


def _moves(game: FollowedGame, entry: TypedEntry) -> Iterator[Move]:
    position, side, letters = game.position, game.side, entry.letters
    if entry.kind is EntryKind.SWAP:
        yield Swap(side, letters[:SWAP_SIZE], letters[SWAP_SIZE:])
        return
    if entry.kind is EntryKind.LETTERS:
        is_undealt = position.playing.first_turn and game.owed > 1
        if len(letters) < SHORTEST_WORD or (is_undealt and _may_be_a_deal(entry)):
            yield Draw(side, letters)
        if len(letters) > 1:
            yield from (Play(side, letters, base) for base in _lines_for(letters, position.playing, game))
    if len(letters) > 1 and position.free_lines(position.playing) > 0 and not position.waiting.first_turn:
        yield from (Steal(side, letters, base) for base in _lines_for(letters, position.waiting, game))


def _lines_for(word: str, hand: Hand, game: FollowedGame) -> list[str | None]:
    """List the hand's words that `word` could grow from, the longest first, then None if a line is free."""
    bases = [base for base in dict.fromkeys(hand.words) if not extension_error(word, base)]
    free = [None] if game.position.free_lines(hand) > 0 else []
    return [*sorted(bases, key=len, reverse=True), *free]
