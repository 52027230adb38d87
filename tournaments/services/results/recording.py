"""The desk's writes to a result. What the desk enters is confirmed at once."""

from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.engine import Side
from games.lexicon import as_tiles
from games.lexicon.grammar import is_playable
from games.models import Scoresheet
from games.refereeing import Case
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import LiveGame, Result, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.results.starters import starter_by_the_table
from tournaments.selectors.rounds import free_play
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import score_ruled
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.game_change import GameChange, changing_game
from tournaments.services.writing import Actor
from tournaments.text import tidy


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

    `version` is the game's version as the desk saw it. Without it, a confirmed result is never replaced.
    """
    with changing_game(actor, tournament, game_id) as game:
        has_changed = version != game.pairing.version if version is not None else bool(game.confirmed)
        claim = validated_claim(claim, game.numbers)
        starter = claim.starter or (starter_by_the_table(game_id) if claim.sheet and game.result else None)
        if starter not in (None, game.numbers[0]) and has_changed:
            raise game.conflict()
        if starter:
            game.seat_first(starter)
        old, claim = game.confirmed, claim.seen_from(game.numbers)
        written = claim.sheet and game.with_known_words(claim.sheet, corrects=claim.keeps_words)
        sheet = game.check_sheet(written) if written else None
        case = game.case_for(sheet) if sheet else None
        summary = [claim.kind, *(case.score if case else (claim.spread, None))]
        if old and old.summary == summary and _text(old.sheet) == _text(sheet):
            return old
        if has_changed:
            raise game.conflict()
        if old and old.summary != summary and not reason.strip():
            raise Refusal(
                RefusalCode.REASON_NEEDED, _("This changes a confirmed result: say why."), field="reason"
            )
        if claim.sheet and sheet and case:
            game.foretell_nil(case)
            game.foretell_rulings(claim.sheet, case)
            new = game.save_case(sheet, case)
        else:
            game.replace_result(new := Result(kind=claim.kind, first_score=claim.spread))
        if not old or old.summary != summary:
            game.set_contested(False)
        game.log(_event_for(old, new), reason, before=old and old.summary, after=new.summary)
        if case and case.outdated:
            game.log(LogEvent.RULING_OUTDATED)
        return new


def uphold_result(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    """Answer a table's dispute of a confirmed result by leaving the result as it is."""
    with changing_game(actor, tournament, game_id) as game:
        if game.pairing.contested and game.result:
            game.require_version(version)
            game.set_contested(False)
            game.log(LogEvent.RESULT_UPHELD, after=game.result.summary)


def respell_word(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    *,
    side: Side,
    word: str,
    spelling: str,
    version: int | None = None,
) -> None:
    """Correct a typing slip on a sheet.

    Signed totals stay. Those that are the sum of the mistyped words came from the slip, and follow it.
    """
    word, spelling = as_tiles(word).strip(), as_tiles(spelling).strip()
    with changing_game(actor, tournament, game_id) as game:
        game.require_version(version)
        _require_nothing_to_confirm(game)
        old, stored = game.require_sheet()
        if not is_playable(spelling):
            message = _("Not a word of 3 to 9 letters: %(words)s.") % {"words": tidy(spelling)}
            raise Refusal(RefusalCode.INVALID, message, field="spelling")
        if (respelt := stored.parsed.respelt(side, word, spelling)) == stored.parsed:
            raise Refusal(
                RefusalCode.NO_FINDING, _("%(word)s is no longer on the sheet.") % {"word": tidy(word)}
            )
        if stored.signed_score == stored.report.sure_scores:
            respelt = replace(respelt, score=game.book.check(respelt).sure_scores or respelt.score)
        sheet = game.check_sheet(respelt)
        case = game.case_for(sheet)
        new = game.save_case(sheet, case)
        game.log(LogEvent.RESULT_RESPELT, word=word, words=[spelling])
        if new.summary != old.summary:
            game.change.foretell(
                score_ruled(game_id, (old.first_score or 0, old.second_score or 0), case.score)
            )
            game.log(LogEvent.RESULT_CORRECTED, before=old.summary, after=new.summary)


def clear_result(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None, reason: str = ""
) -> None:
    with changing_game(actor, tournament, game_id) as game:
        if not (old := game.result):
            return
        game.require_version(version)
        _require_two(game)
        if game.pairing.round.is_free:
            game.pairing.table = free_play.table_to_reopen(State(tournament), game_id)
        elif game.pairing.table is None:
            highest = game.pairing.round.pairings.aggregate(highest=Max("table"))["highest"]
            game.pairing.table = highest + 1 if highest else tournament.first_table
        game.replace_result(None)
        game.set_contested(False)
        game.log(LogEvent.RESULT_CLEARED, reason, before=old.summary)


def fix_wrong_names(
    actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None
) -> None:
    """Give the scores, words and rulings to the other entrant, for boards written under the wrong names."""
    with changing_game(actor, tournament, game_id) as game:
        game.require_version(version)
        _require_nothing_to_confirm(game)
        old, stored = game.require_sheet()
        copy = game.check_sheet(stored.parsed)
        sheets.save_case(copy, game.case_for(copy))
        sheets.mirror_sheet(copy, game.book)
        new = game.save_case(copy, Case.of(copy, game.book))
        game.log(LogEvent.RESULT_WRONG_NAMES, before=old.summary, after=new.summary)
        if copy.parsed.starter == "B":
            game.swap_seats()
            # Live moves that became this sheet change hands with it.
            LiveGame.objects.filter(pairing=game_id, recorded_version__isnull=False).update(is_mirrored=False)


def fix_starter(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    with changing_game(actor, tournament, game_id) as game:
        game.require_version(version)
        _require_two(game)
        _require_nothing_to_confirm(game)
        if game.result and game.result.sheet and game.result.sheet.parsed.starter == "A":
            raise Refusal(RefusalCode.INVALID, _("The moves say who started. Correct them in the sheet."))
        game.swap_seats()


def _event_for(old: Result | None, new: Result) -> LogEvent:
    if not old:
        return LogEvent.RESULT_ENTERED
    return LogEvent.RESULT_RETYPED if old.summary == new.summary else LogEvent.RESULT_CORRECTED


def _text(sheet: Scoresheet | None) -> str:
    return sheet.text if sheet else ""


def _require_nothing_to_confirm(game: GameChange) -> None:
    """A table's sheet is confirmed as it was sent, which would undo any correction made before."""
    if game.result and not game.confirmed:
        raise Refusal(
            RefusalCode.RESULTS_MISSING,
            _("The table’s sheet awaits the desk. Confirm it first, then put it right."),
        )


def _require_two(game: GameChange) -> None:
    if len(game.seats) < 2:
        raise Refusal(
            RefusalCode.INVALID, _("This entrant has no opponent. Change the result, or repair the round.")
        )
