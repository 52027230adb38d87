"""Working out what an entry means: who played, on which row, and whether it was a Jarnac."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.engine import queries, turns
from games.engine.board import without
from games.engine.entries import TypedEntry, possible_steps
from games.engine.findings import Code, Finding, Side, other
from games.engine.following import FollowedGame
from games.engine.moves import Draw, Move, Play, Steal, Swap, WordMove
from games.engine.position import Phase, Position
from games.engine.replay import MadeMove
from games.engine.rules import SWAP_SIZE
from games.engine.steps import SeenRack, Step
from games.lexicon import Lexicon


class StepMeaning(NamedTuple):
    """A step that an entry could stand for, and what speaks against it.

    `skips_a_draw` is true if a draw would be missing before the step, although the volunteer types the draws.
    `is_blind` is true if nothing on the table supports the step: no row grows, and no known rack holds its
    letters.
    """

    step: Step
    faults: tuple[Finding, ...] = ()
    skips_a_draw: bool = False
    is_blind: bool = False

    @property
    def breaks_a_rule(self) -> bool:
        return any(fault.is_error for fault in self.faults)

    @property
    def grows_a_row(self) -> bool:
        return isinstance(self.step.move, WordMove) and bool(self.step.move.base)

    @property
    def is_far_fetched(self) -> bool:
        """Whether the step supposes that both a pass and a draw went untyped."""
        return self.skips_a_draw and self.step.passes > 0

    @property
    def is_unannounced_jarnac(self) -> bool:
        """Whether the step is a Jarnac after a pass that nobody typed.

        Any play could be read so, since a Jarnac is a play that the other side missed.
        """
        return isinstance(self.step.move, Steal) and self.step.passes > 0


class Meanings(NamedTuple):
    """The meanings of one entry: the `likely` ones, too close to choose between, and the `others`.

    Both lists have the likeliest first.
    """

    likely: list[StepMeaning]
    others: list[StepMeaning]

    @property
    def all(self) -> list[StepMeaning]:
        return self.likely + self.others

    @property
    def sure(self) -> Step | None:
        """The step to record without asking, or None if the volunteer must choose or confirm."""
        if len(self.likely) != 1 or self.likely[0].faults or self.likely[0].is_far_fetched:
            return None
        return self.likely[0].step


def meanings_of(game: FollowedGame, entry: TypedEntry, lexicon: Lexicon) -> Meanings:
    found = [examine(game, step, lexicon) for step in possible_steps(game, entry)]
    found.sort(
        key=lambda one: (one.breaks_a_rule, one.is_far_fetched, one.is_unannounced_jarnac, one.is_blind)
    )
    fitting = [one for one in found if not (one.breaks_a_rule or one.is_far_fetched)]
    likely = _likeliest(game, fitting) if fitting else _least_strange(found)
    return Meanings(likely, [one for one in found if one not in likely])


def examine(game: FollowedGame, step: Step, lexicon: Lexicon) -> StepMeaning:
    move = step.move
    if isinstance(move, SeenRack):
        return StepMeaning(step)
    before = game.before_the_move_of(step)
    lost = game.known - (game.after(step) if isinstance(move, Play) else before).known
    skips_a_draw = bool(lost) and (game.follows_draws or isinstance(move, Draw))
    if isinstance(move, Play | Steal):
        is_blind = not move.base and not _rack_counts(before, move)
        return StepMeaning(step, tuple(_faults_of_word(before, move, lexicon)), skips_a_draw, is_blind)
    is_deal = isinstance(move, Draw) and len(move.letters) > 1
    return StepMeaning(step, tuple(_faults_of_tiles(before, move)), skips_a_draw, is_deal)


def _likeliest(game: FollowedGame, found: list[StepMeaning]) -> list[StepMeaning]:
    if not all(isinstance(one.step.move, Steal) for one in found):
        found = [one for one in found if not one.is_unannounced_jarnac]
    found = _preferring(found, lambda one: not one.skips_a_draw)
    if not game.moves:
        # Six letters that make no word are the first draw.
        found = _preferring(found, lambda one: not one.faults)
    nearest = min(one.step.passes for one in found)
    if not any(isinstance(one.step.move, WordMove) for one in found):
        return [one for one in found if one.step.passes == nearest]
    if not all(one.is_blind for one in found):
        found = [one for one in found if isinstance(one.step.move, WordMove)]
    if game.moves and not game.marks_turns:
        found = [one for one in found if one.step.passes <= nearest + 1]
        grows_a_row = any(one.grows_a_row for one in found)
        return [one for one in found if not (grows_a_row and one.is_blind)]
    if backed := [one for one in found if one.step.passes == nearest and not one.is_blind]:
        return backed
    # The word holds a row of the other side: by chance, or because a pass was not typed.
    return [one for one in found if one.step.passes <= nearest + one.grows_a_row]


def _least_strange(found: list[StepMeaning]) -> list[StepMeaning]:
    """Choose what to offer when no meaning fits: an illegal move now, or a far-fetched legal one."""
    near = [one for one in found if not one.step.passes or not one.breaks_a_rule]
    near = _preferring(near or found, lambda one: not (one.is_unannounced_jarnac or _is_late_and_blind(one)))
    return sorted(near, key=lambda one: one.step.passes)


def _is_late_and_blind(meaning: StepMeaning) -> bool:
    return isinstance(meaning.step.move, Steal) and not meaning.grows_a_row and meaning.breaks_a_rule


def _preferring(found: list[StepMeaning], is_better: Callable[[StepMeaning], bool]) -> list[StepMeaning]:
    """Keep the meanings that pass the test, or all of them if none does."""
    return list(filter(is_better, found)) or found


def _giver(move: Play | Steal) -> Side:
    """Return the side whose rack gives the move's letters."""
    return other(move.side) if isinstance(move, Steal) else move.side


def _rack_counts(game: FollowedGame, move: Play | Steal) -> bool:
    """Whether to check the word against the typed rack, as no untyped draw could explain its letters."""
    if not game.shows_rack(_giver(move)):
        return False
    if isinstance(move, Steal) or not game.owed:
        return True
    unseen = SWAP_SIZE if game.position.phase is Phase.OPENING else game.owed
    return len(without(move.added, game.hand(move.side).rack)) > unseen


def _faults_of_word(game: FollowedGame, move: Play | Steal, lexicon: Lexicon) -> Iterator[Finding]:
    position, giver, rules = game.with_racks, _giver(move), game.position.rules
    if not _rack_counts(game, move):
        held = game.hand(giver).rack if giver in game.known else ""
        position = position._replace(racks_known=False, bag=position.bag + held)
    if isinstance(move, Play):
        position = position._replace(phase=Phase.PLAYING)
    yield from _error(position, move)
    made = [MadeMove(position, move, turns.lay(position, move))]
    yield from (query for query in queries.on_moves(made, rules, lexicon) if not query.is_note)
    if position.racks_known and not game.owed:
        yield from queries.last_line_in_moves(made, rules, lexicon)


def _faults_of_tiles(game: FollowedGame, move: Move) -> Iterator[Finding]:
    position = game.with_racks
    if isinstance(move, Draw):
        yield from _error(position if move.side == game.side else turns.hand_over(position), move)
    elif isinstance(move, Swap) and move.given:
        rack = position.playing.rack if move.side in game.known else move.given
        yield from _error(position._replace(playing=position.playing._replace(rack=rack)), move)
    elif isinstance(move, Swap):
        # Its letters were not typed, so only its moment can be wrong.
        unseen = Swap(move.side, "?" * SWAP_SIZE, "?" * SWAP_SIZE)
        yield from (error for error in _error(position, unseen) if error.code == Code.BAD_SWAP)


def _error(position: Position, move: Move) -> Iterator[Finding]:
    try:
        turns.apply(position, move)
    except turns.Illegal as illegal:
        yield illegal.finding
