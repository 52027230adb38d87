"""A volunteer's writes to a live game. Each raises its version, and leaves the tournament's pages alone."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Unreadable
from games.engine.entries import TypedEntry, entry_of, read_entry
from games.engine.following import follow
from games.engine.meanings import Meanings, meanings_of
from games.engine.steps import Step, write_step
from games.messages import describe
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import LiveGame, Role, Tournament
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services.results.game_change import changing_game
from tournaments.services.writing import Actor
from tournaments.stage.services.staging import not_followed, require_live

# Few enough that, with the passes that nobody types, they stay within a sheet's 2,000 moves.
MOST_STEPS = 650


class NeedsChoice(Refusal):
    """The refusal of an ambiguous or illegal entry. Sent again with one of `meanings`, it is recorded."""

    def __init__(self, meanings: Meanings) -> None:
        if meanings.likely[0].faults:
            super().__init__(RefusalCode.ILLEGAL_MOVE, _("This move does not seem to be allowed."))
        else:
            super().__init__(RefusalCode.AMBIGUOUS, _("Which move was it?"))
        self.meanings = meanings


class NewSteps(NamedTuple):
    steps: list[Step]
    swaps_names: bool = False


def enter_move(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int, text: str, choice: str = ""
) -> None:
    """Record what was typed, or raise `NeedsChoice`. A `choice` is recorded even against the rules."""
    entry = _read(text)

    def add(steps: list[Step]) -> NewSteps:
        if len(steps) >= MOST_STEPS:
            raise Refusal(RefusalCode.LIMIT, _("This game has too many moves to be followed any further."))
        return NewSteps([*steps, _meant(tournament, steps, entry, choice)])

    _write(actor, tournament, game_id, version, ("move", entry, choice), add)


def correct_move(actor: Actor, tournament: Tournament, game_id: int, *, version: int, choice: str) -> None:
    """Give the last entry another of its meanings."""

    def correct(steps: list[Step]) -> NewSteps:
        *earlier, last = _some(steps)
        return NewSteps([*earlier, _meant(tournament, earlier, entry_of(last), choice)])

    _write(actor, tournament, game_id, version, ("correct", choice), correct)


def undo_move(actor: Actor, tournament: Tournament, game_id: int, *, version: int) -> None:
    _write(actor, tournament, game_id, version, ("undo",), lambda steps: NewSteps(_some(steps)[:-1]))


def swap_names(actor: Actor, tournament: Tournament, game_id: int, *, version: int) -> None:
    """Say that the other side started: the moves so far were theirs. The seats follow with the sheet."""
    _write(actor, tournament, game_id, version, ("swap",), lambda steps: NewSteps(steps, swaps_names=True))


def changed_meanwhile() -> Conflict:
    return Conflict(
        _("This game has changed since your last move, perhaps on another screen. Check the boards first.")
    )


def _write(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    version: int,
    request: tuple[object, ...],
    work_out: Callable[[list[Step]], NewSteps],
) -> None:
    """Make a write once. Sent again, or by a second volunteer from the same version, it changes nothing."""
    digest = hashlib.sha256(repr((version, request)).encode()).hexdigest()
    actor.require(Role.SCOREKEEPER, tournament.festival_id)
    if not (seen := LiveGame.objects.filter(tournament=tournament, pairing=game_id).first()):
        raise not_followed()
    # The dictionary is asked before the lock is taken, and the version tells whether the answer still holds.
    new = work_out(seen.parsed_steps) if seen.version == version else None
    # A move has no consequence to ask about, and looking for one would read the whole tournament.
    with changing_game(replace(actor, press=None), tournament, game_id, keeps_result=True) as game:
        live = require_live(game)
        if live.last_write == digest:
            return
        if not new or live.version != version:
            raise changed_meanwhile()
        live.steps = "\n".join(map(write_step, new.steps))
        live.is_mirrored ^= new.swaps_names
        live.version, live.last_write = version + 1, digest
        live.save()
        if game.confirmed:
            # Moves that no longer fit the result are an open matter.
            game.change.touch()


def _read(text: str) -> TypedEntry:
    try:
        return read_entry(text)
    except Unreadable as error:
        raise Refusal(RefusalCode.INVALID, describe(error.finding), field="text") from None


def _some(steps: list[Step]) -> list[Step]:
    if not steps:
        raise Refusal(RefusalCode.NO_MOVE, _("No move has been recorded yet."))
    return steps


def _meant(tournament: Tournament, steps: list[Step], entry: TypedEntry, choice: str) -> Step:
    book = rule_book(tournament)
    game = follow(steps, book.rules)
    meanings = meanings_of(game, entry, book.lexicon)
    if not meanings.all and game.position.is_over:
        raise Refusal(RefusalCode.GAME_OVER, _("The game is over. Undo its last move, or record its sheet."))
    if not meanings.all:
        raise Refusal(RefusalCode.INVALID, _("The boards have no line for this move."), field="text")
    if choice:
        if chosen := next((one.step for one in meanings.all if write_step(one.step) == choice), None):
            return chosen
        raise Refusal(RefusalCode.INVALID, _("This is not one of the moves on offer."), field="choice")
    if not meanings.sure:
        raise NeedsChoice(meanings)
    return meanings.sure
