"""Results sent from the tables, their disputes, and the desk's confirmation."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.models import Scoresheet
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Result, Role, Submission, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.evidence.photo_evidence import clean_sheets
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.results.batches import confirm_as_sent
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.game_change import GameChange, changing_game
from tournaments.services.writing import TABLE, Actor, changing
from tournaments.text import tidy


def send_result(actor: Actor, tournament: Tournament, game_id: int, claim: Claim) -> bool:
    """Take a table's sheet, and return whether the result was already confirmed.

    A sheet that differs from the result disputes it. A confirmed result still counts meanwhile.
    """
    with changing_game(actor, tournament, game_id, _role_to_send(actor)) as game:
        claim = validated_claim(claim, game.numbers).seen_from(game.numbers)
        if not claim.sheet:
            raise Refusal(RefusalCode.INVALID, _("A forfeit is recorded at the desk."))
        sheet, starter = (
            game.check_sheet(game.with_known_words(claim.sheet)),
            claim.starter or game.numbers[0],
        )
        if game.result and _is_resent(game, sheet, starter):
            return False
        _require_open(game)
        agrees, was_confirmed = _agrees_with_result(game, sheet, starter), bool(game.confirmed)
        sheets.save_sheets([sheet])
        Submission.objects.create(pairing=game.pairing, sheet=sheet, starter=starter)
        game.log(LogEvent.RESULT_SUBMITTED, after=[ResultKind.PLAYED, *sheet.signed_score])
        if not game.result:
            game.save_case(sheet, game.case_for(sheet), Result.Status.SUBMITTED)
            if tournament.table_entry == Tournament.TableEntry.AUTOMATIC and _is_clean(game, sheet):
                _confirm(game, None)
        elif not agrees:
            _mark_disputed(game)
        elif sheet.has_words and game.result.sheet and not game.result.sheet.has_words:
            # Words that nobody at the desk has seen go public only if the engine finds them clean.
            if was_confirmed and sheet.open_findings:
                _mark_disputed(game)
            else:
                game.save_case(sheet, game.case_for(sheet), game.result.status)
        return was_confirmed


def dispute_result(actor: Actor, tournament: Tournament, game_id: int, objection: str) -> None:
    with changing_game(actor, tournament, game_id, _role_to_send(actor)) as game:
        _require_open(game)
        if not game.result:
            raise Refusal(RefusalCode.NO_SHEET, _("Nothing has been sent for this game yet."))
        text = tidy(objection)[: limits.TEXT]
        Submission.objects.get_or_create(pairing=game.pairing, sheet=None, objection=text)
        _mark_disputed(game, text)


def confirm_result(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    *,
    version: int | None = None,
    submission: int | None = None,
) -> None:
    """Confirm what the table sent or, in a dispute or once the result is cleared, the chosen submission."""
    with changing_game(actor, tournament, game_id) as game:
        chosen = game.pairing.submissions.filter(pk=submission or 0, sheet__isnull=False).first()
        if game.confirmed and (not chosen or chosen.sheet_id == game.confirmed.sheet_id):
            return
        game.require_version(version)
        if game.confirmed and not game.pairing.contested:
            raise game.conflict()
        if not (chosen if submission else game.result):
            raise Refusal(RefusalCode.NO_SHEET, _("Nothing has been sent for this game yet."))
        _confirm(game, chosen)


def confirm_clean(actor: Actor, tournament: Tournament, among: Collection[int] | None = None) -> int:
    """Confirm the submitted sheets that nothing speaks against, and return how many there were.

    `among` limits that to the ids of the games that the desk was shown.
    """
    with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
        games = [game for game in clean_sheets(State(tournament)) if among is None or game.id in among]
        for game in confirm_as_sent(change, games, rule_book(tournament)):
            confirm_result(actor, tournament, game.id)
        return len(games)


def _role_to_send(actor: Actor) -> Role | None:
    return None if actor is TABLE else Role.SCOREKEEPER


def _is_clean(game: GameChange, sheet: Scoresheet) -> bool:
    """Whether nothing speaks against the sheet just sent. Only a game with a photo needs the full check."""
    if not game.pairing.photos.exists():
        return not sheet.open_findings and sheet.signed_score != (0, 0)
    return any(one.id == game.pairing.pk for one in clean_sheets(State(game.tournament)))


def _confirm(game: GameChange, chosen: Submission | None) -> None:
    chosen = chosen or _submission_of(game)
    sheet_id = chosen.sheet_id if chosen else game.result and game.result.sheet_id
    if chosen and chosen.starter in game.numbers:
        game.seat_first(chosen.starter)
    sheet = Scoresheet.objects.get(pk=sheet_id or 0)
    sheets.recheck_sheet(sheet, game.book)
    sent = sheet.parsed
    if game.confirmed and not sheet.has_words:
        sheet = game.check_sheet(game.with_known_words(sent, corrects=True))
    case = game.case_for(sheet)
    game.foretell_nil(case)
    game.foretell_rulings(sent, case)
    result = game.save_case(sheet, case)
    game.set_contested(False)
    game.log(LogEvent.RESULT_CONFIRMED, after=result.summary)


def _submission_of(game: GameChange) -> Submission | None:
    return game.pairing.submissions.filter(sheet=game.result.sheet_id).first() if game.result else None


def _is_resent(game: GameChange, sheet: Scoresheet, starter: int) -> bool:
    """Whether the table has already sent this very sheet, as by tapping twice.

    If the game has since been given a different result, the sheet counts as a new dispute instead.
    """
    if not game.pairing.submissions.filter(sheet__text=sheet.text, starter=starter).exists():
        return False
    is_disputed = game.pairing.contested or (game.result and game.result.status == Result.Status.DISPUTED)
    return bool(is_disputed) or _agrees_with_result(game, sheet, starter)


def _agrees_with_result(game: GameChange, sheet: Scoresheet, starter: int) -> bool:
    """Whether a sheet tells the same game: the same starter and totals, and the same words in any order."""
    if not (game.result and (standing := game.result.sheet)):
        return False
    earlier = None if game.confirmed else _submission_of(game)
    totals = standing.signed_score, (game.result.first_score, game.result.second_score)
    has_same_words = not (standing.has_words and sheet.has_words) or (
        _words(standing) == _words(sheet) and not _tells_more(sheet, standing)
    )
    return (
        starter == (earlier.starter if earlier else game.numbers[0])
        and sheet.signed_score in totals
        and has_same_words
    )


def _words(sheet: Scoresheet) -> dict[str, list[str]]:
    return {side: sorted(row.word for row in rows) for side, rows in sheet.report.boards.items()}


def _tells_more(sheet: Scoresheet, standing: Scoresheet) -> bool:
    """Whether a sheet with the same last words shows other Jarnacs, or a fault that the other does not."""
    steals = sheet.report.steals or {}
    has_other_steals = any(steals.values()) and steals != standing.report.steals
    return has_other_steals or not _faults(sheet) <= _faults(standing)


def _faults(sheet: Scoresheet) -> set[tuple[str, str | None, str | None]]:
    """The findings on words and moves, which do not depend on the order of the rows."""
    return {
        (one.code, one.side, one.word)
        for one in sheet.report.findings
        if sheet.parsed.move_of(one) or not (one.is_error or one.is_note)
    }


def _mark_disputed(game: GameChange, reason: str = "") -> None:
    if game.confirmed:
        game.pairing.contested = True
    else:
        game.pairing.results.filter(is_current=True).update(status=Result.Status.DISPUTED)
    game.pairing.version += 1
    game.pairing.save(update_fields=["contested", "version"])
    game.log(LogEvent.RESULT_DISPUTED, reason)


def _require_open(game: GameChange) -> None:
    if game.tournament.table_entry == Tournament.TableEntry.PAPER:
        raise Refusal(RefusalCode.PAPER_ONLY, _("This tournament runs on paper. Take the sheet to the desk."))
    if game.pairing.submissions.count() >= limits.SUBMISSIONS_PER_GAME:
        raise Refusal(
            RefusalCode.LIMIT, _("Too much has been sent for this game. Take the sheet to the desk.")
        )
