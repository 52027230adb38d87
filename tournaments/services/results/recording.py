"""The desk's writes to a result. What the desk enters is confirmed at once."""

from dataclasses import dataclass, replace

from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.engine import Sheet
from games.models import Ruling
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Result, Tournament
from tournaments.ranking import Kind
from tournaments.services.results.game_change import MIRRORED_KINDS, HeldGame, holding, result_of
from tournaments.services.rounds.repairs import LONE_KINDS
from tournaments.services.writing import Actor


@dataclass(frozen=True)
class Claim:
    """A result as someone states it.

    Side A of the sheet, and the "first" of the kind, is the first of `sides`: by default, the first seat.
    With `keeps_words`, new totals join the words already typed.
    """

    kind: str = Kind.PLAYED
    sheet: Sheet | None = None
    spread: int | None = None
    sides: tuple[int, ...] | None = None
    starter: int | None = None
    keeps_words: bool = False

    @classmethod
    def totals(cls, first: int, second: int) -> "Claim":
        return cls(sheet=Sheet(score=(first, second)), keeps_words=True)

    def seen_from(self, seats: tuple[int, ...]) -> "Claim":
        if self.sides in (None, seats):
            return replace(self, sides=seats)
        kind = MIRRORED_KINDS.get(self.kind, self.kind)
        return replace(self, kind=kind, sheet=self.sheet and self.sheet.mirrored(), sides=seats)


def enter_result(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    claim: Claim,
    *,
    version: int | None = None,
    reason: str = "",
) -> Result:
    """`version` is the game's as the desk saw it. Without one, a confirmed result is never replaced."""
    with holding(actor, tournament, game_id) as game:
        is_outdated = version != game.pairing.version if version is not None else bool(game.confirmed)
        claim = fitted(claim, game)
        if claim.starter not in (None, game.numbers[0]):
            if is_outdated:
                raise game.conflict()
            _swap_starter(game)
        old = game.confirmed
        new, rulings = _result_for(claim.seen_from(game.numbers), game)
        if old and old.summary == new.summary and _text(old) == _text(new):
            return old
        if is_outdated:
            raise game.conflict()
        if old and old.summary != new.summary and not reason.strip():
            raise Refusal(
                RefusalCode.REASON_NEEDED, _("This changes a confirmed result: say why."), field="reason"
            )
        if new.sheet:
            sheets.save_sheet(new.sheet, rulings, game.book)
        game.put(new)
        event = (
            LogEvent.RESULT_ENTERED
            if not old
            else LogEvent.RESULT_RETYPED
            if old.summary == new.summary
            else LogEvent.RESULT_CORRECTED
        )
        game.log(event, reason, before=old and old.summary, after=new.summary)
        return new


def clear_result(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None, reason: str = ""
) -> None:
    with holding(actor, tournament, game_id) as game:
        if not (old := game.result):
            return
        game.require_version(version)
        _require_two(game)
        if game.pairing.table is None:
            highest = game.pairing.round.pairings.aggregate(highest=Max("table"))["highest"]
            game.pairing.table = highest + 1 if highest else tournament.first_table
        game.put(None)
        game.log(LogEvent.RESULT_CLEARED, reason, before=old.summary)


def fix_wrong_names(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None
) -> None:
    """The boards were written under the wrong names: the scores, words and rulings change owners."""
    with holding(actor, tournament, game_id) as game:
        game.require_version(version)
        if not (old := game.result) or not old.sheet:
            raise Refusal(RefusalCode.NO_SHEET, _("This game has no scoresheet."))
        copy = game.checked(old.sheet.parsed)
        sheets.save_sheet(copy, list(old.sheet.rulings.all()), game.book)
        sheets.mirror(copy, game.book)
        new = result_of(copy, list(copy.rulings.all()), old.status)
        game.put(new)
        game.log(LogEvent.RESULT_WRONG_NAMES, before=old.summary, after=new.summary)
        if copy.parsed.moves and copy.parsed.moves[0].side == "B":
            _swap_starter(game)


def fix_starter(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    with holding(actor, tournament, game_id) as game:
        game.require_version(version)
        _require_two(game)
        _swap_starter(game)


def fitted(claim: Claim, game: HeldGame) -> Claim:
    """The claim with its sides named, once it is known to be about this game."""
    sides = claim.sides or game.numbers
    if sorted(sides) != sorted(game.numbers) or claim.starter not in (None, *sides):
        raise Refusal(
            RefusalCode.WRONG_ENTRANTS, _("These entrants were not paired with each other in this game.")
        )
    if claim.kind not in set(Kind) or (claim.kind in LONE_KINDS) != (len(sides) == 1):
        raise Refusal(RefusalCode.INVALID, _("This kind of result does not fit this game."), field="kind")
    if (claim.kind == Kind.PLAYED) != bool(claim.sheet):
        raise Refusal(
            RefusalCode.INVALID,
            _("A played game needs its totals or its words, and no other result has any."),
        )
    if claim.spread is not None and (len(sides) > 1 or abs(claim.spread) > limits.SCORE):
        message = _("A spread, from −999 to 999, is only for an entrant with no opponent.")
        raise Refusal(RefusalCode.INVALID, message, field="spread")
    moves = claim.sheet.moves if claim.sheet else ()
    return replace(claim, sides=sides, starter=sides[moves[0].side == "B"] if moves else claim.starter)


def _result_for(claim: Claim, game: HeldGame) -> tuple[Result, list[Ruling]]:
    if not claim.sheet:
        return Result(kind=claim.kind, first_score=claim.spread), []
    old, sheet = game.result and game.result.sheet, claim.sheet
    if old and claim.keeps_words and not (sheet.boards or sheet.moves):
        sheet = replace(old.parsed, score=sheet.score)
    row = game.checked(sheet)
    rulings = sheets.rulings_that_carry_over(old, row) if old else []
    return result_of(row, rulings), rulings


def _text(result: Result) -> str:
    return result.sheet.text if result.sheet else ""


def _swap_starter(game: HeldGame) -> None:
    game.swap_seats()
    game.log(LogEvent.RESULT_OTHER_STARTED)


def _require_two(game: HeldGame) -> None:
    if len(game.seats) < 2:
        raise Refusal(
            RefusalCode.INVALID, _("This entrant has no opponent. Change the result, or repair the round.")
        )
