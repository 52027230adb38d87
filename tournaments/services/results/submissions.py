"""Results sent from the tables, their disputes, and the desk's confirmation."""

from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.models import Scoresheet
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Result, Role, Submission, Tournament
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.game_change import GameChange, changing_game, result_from_sheet
from tournaments.services.writing import TABLE, Actor, changing
from tournaments.text import tidy


def send_result(actor: Actor, tournament: Tournament, game_id: int, claim: Claim) -> None:
    with changing_game(actor, tournament, game_id, _role_to_send(actor)) as game:
        claim = validated_claim(claim, game.numbers).seen_from(game.numbers)
        if not claim.sheet:
            raise Refusal(RefusalCode.INVALID, _("A forfeit is recorded at the desk."))
        sheet, starter = game.check_sheet(claim.sheet), claim.starter or game.numbers[0]
        if game.result and game.pairing.submissions.filter(sheet__text=sheet.text, starter=starter).exists():
            return
        _require_open(game)
        sheets.save_sheet(sheet, [], game.book)
        earlier = _submission_of(game)
        Submission.objects.create(pairing=game.pairing, sheet=sheet, starter=starter)
        sent = result_from_sheet(sheet, [], Result.Status.SUBMITTED)
        game.log(LogEvent.RESULT_SUBMITTED, after=sent.summary)
        if not game.result:
            game.replace_result(sent)
            if tournament.table_entry == Tournament.TableEntry.AUTOMATIC and not sheet.open_findings:
                _confirm(game, None)
        elif not (earlier and earlier.sheet and earlier.starter == starter and _agree(earlier.sheet, sheet)):
            _mark_disputed(game)
        elif sheet.has_words:
            game.replace_result(result_from_sheet(sheet, [], game.result.status))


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
    """Confirm what the table sent or, in a dispute, the chosen submission."""
    with changing_game(actor, tournament, game_id) as game:
        chosen = game.pairing.submissions.filter(pk=submission or 0, sheet__isnull=False).first()
        if game.confirmed and (not chosen or chosen.sheet_id == game.confirmed.sheet_id):
            return
        game.require_version(version)
        if game.confirmed:
            raise game.conflict()
        if not game.result or (submission and not chosen):
            raise Refusal(RefusalCode.NO_SHEET, _("Nothing has been sent for this game yet."))
        _confirm(game, chosen)


def confirm_clean(actor: Actor, tournament: Tournament) -> int:
    """Confirm every submitted sheet with no finding and no dispute, and tell how many there were."""
    with changing(actor, tournament, Role.SCOREKEEPER):
        waiting = Result.objects.filter(
            pairing__round__tournament=tournament,
            live=True,
            status=Result.Status.SUBMITTED,
            sheet__open_findings=0,
        )
        games = list(waiting.values_list("pairing_id", flat=True))
        for game_id in games:
            confirm_result(actor, tournament, game_id)
        return len(games)


def _role_to_send(actor: Actor) -> Role | None:
    return None if actor is TABLE else Role.SCOREKEEPER


def _confirm(game: GameChange, chosen: Submission | None) -> None:
    chosen = chosen or _submission_of(game)
    sheet_id = chosen.sheet_id if chosen else game.result and game.result.sheet_id
    if chosen and chosen.starter == game.numbers[1]:
        game.swap_seats()
        game.log(LogEvent.RESULT_OTHER_STARTED)
    sheet = Scoresheet.objects.get(pk=sheet_id or 0)
    sheets.recheck_sheet(sheet, game.book)
    result = result_from_sheet(sheet, list(sheet.rulings.all()))
    game.replace_result(result)
    game.log(LogEvent.RESULT_CONFIRMED, after=result.summary)


def _submission_of(game: GameChange) -> Submission | None:
    return game.pairing.submissions.filter(sheet=game.result.sheet_id).first() if game.result else None


def _agree(one: Scoresheet, other: Scoresheet) -> bool:
    """Whether two sheets tell one result: a player may send the totals, and the other the words too."""
    return one.signed_score == other.signed_score and not (one.has_words and other.has_words)


def _mark_disputed(game: GameChange, reason: str = "") -> None:
    game.pairing.results.filter(live=True).update(status=Result.Status.DISPUTED)
    game.pairing.version += 1
    game.pairing.save(update_fields=["version"])
    game.log(LogEvent.RESULT_DISPUTED, reason)


def _require_open(game: GameChange) -> None:
    if game.tournament.table_entry == Tournament.TableEntry.PAPER:
        raise Refusal(RefusalCode.PAPER_ONLY, _("This tournament runs on paper. Take the sheet to the desk."))
    if game.confirmed:
        raise Refusal(RefusalCode.CONFIRMED, _("This result is confirmed. If it is wrong, tell the desk."))
    if game.pairing.submissions.count() >= limits.SUBMISSIONS_PER_GAME:
        raise Refusal(
            RefusalCode.LIMIT, _("Too much has been sent for this game. Take the sheet to the desk.")
        )
