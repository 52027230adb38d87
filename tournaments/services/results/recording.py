"""The desk's writes to a result. What the desk enters is confirmed at once."""

from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.models import Ruling
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Result, Tournament
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.game_change import GameChange, changing_game, result_from_sheet
from tournaments.services.writing import Actor


def enter_result(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    claim: Claim,
    *,
    version: int | None = None,
    reason: str = "",
) -> Result:
    """Record a confirmed result.

    `version` is the game's as the desk saw it. Without one, a confirmed result is never replaced.
    """
    with changing_game(actor, tournament, game_id) as game:
        is_outdated = version != game.pairing.version if version is not None else bool(game.confirmed)
        claim = validated_claim(claim, game.numbers)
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
        game.replace_result(new)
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
    with changing_game(actor, tournament, game_id) as game:
        if not (old := game.result):
            return
        game.require_version(version)
        _require_two(game)
        if game.pairing.table is None:
            highest = game.pairing.round.pairings.aggregate(highest=Max("table"))["highest"]
            game.pairing.table = highest + 1 if highest else tournament.first_table
        game.replace_result(None)
        game.log(LogEvent.RESULT_CLEARED, reason, before=old.summary)


def fix_wrong_names(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None
) -> None:
    """Give the scores, words and rulings to the other entrant, for boards written under the wrong names."""
    with changing_game(actor, tournament, game_id) as game:
        game.require_version(version)
        if not (old := game.result) or not old.sheet:
            raise Refusal(RefusalCode.NO_SHEET, _("This game has no scoresheet."))
        copy = game.check_sheet(old.sheet.parsed)
        sheets.save_sheet(copy, list(old.sheet.rulings.all()), game.book)
        sheets.mirror_sheet(copy, game.book)
        new = result_from_sheet(copy, list(copy.rulings.all()), old.status)
        game.replace_result(new)
        game.log(LogEvent.RESULT_WRONG_NAMES, before=old.summary, after=new.summary)
        if copy.parsed.moves and copy.parsed.moves[0].side == "B":
            _swap_starter(game)


def fix_starter(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    with changing_game(actor, tournament, game_id) as game:
        game.require_version(version)
        _require_two(game)
        _swap_starter(game)


def _result_for(claim: Claim, game: GameChange) -> tuple[Result, list[Ruling]]:
    if not claim.sheet:
        return Result(kind=claim.kind, first_score=claim.spread), []
    old, sheet = game.result and game.result.sheet, claim.sheet
    if old and claim.keeps_words and not (sheet.boards or sheet.moves):
        sheet = replace(old.parsed, score=sheet.score)
    row = game.check_sheet(sheet)
    rulings = sheets.rulings_that_carry_over(old, row) if old else []
    return result_from_sheet(row, rulings), rulings


def _text(result: Result) -> str:
    return result.sheet.text if result.sheet else ""


def _swap_starter(game: GameChange) -> None:
    game.swap_seats()
    game.log(LogEvent.RESULT_OTHER_STARTED)


def _require_two(game: GameChange) -> None:
    if len(game.seats) < 2:
        raise Refusal(
            RefusalCode.INVALID, _("This entrant has no opponent. Change the result, or repair the round.")
        )
