"""Entering or confirming many results in one write."""

from collections.abc import Mapping

from django.db.models import F

from games import services as sheets
from games.models import Scoresheet
from games.rule_book import RuleBook
from tournaments import limits
from tournaments.models import Pairing, Result, Submission
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.game_change import game_in_the_log
from tournaments.services.results.recording import enter_result
from tournaments.services.writing import Change


def enter_results(change: Change, state: State, claims: Mapping[int, Claim]) -> None:
    """Enter each claim, keyed by game id, as `enter_result` would.

    Bare totals for a game that has never had a result are saved in bulk.
    """
    if not claims:
        return
    with_a_past = set(Result.objects.filter(pairing__in=list(claims)).values_list("pairing", flat=True))
    book, checked = rule_book(state.tournament), {}
    for game_id, given in claims.items():
        game = state.games_by_id[game_id]
        seats = tuple(entrant.number for entrant in game.entrants)
        claim = validated_claim(given, seats).seen_from(seats)
        if game_id in with_a_past or not (claim.sheet and claim.sheet.score and _is_plain(game, claim)):
            enter_result(change.actor, state.tournament, game_id, given)
            continue
        checked[game] = sheets.checked_sheet(claim.sheet, book)
    enter_new_sheets(change, checked)


def enter_new_sheets(change: Change, checked: Mapping[Game, Scoresheet]) -> list[Result]:
    """Save each checked sheet as its game's result.

    No game may have had a result before, or be a game of the finals.
    """
    sheets.save_sheets(checked.values())
    return _confirm(change, checked, LogEvent.RESULT_ENTERED, before=None)


def confirm_as_sent(change: Change, games: list[Game], book: RuleBook) -> list[Game]:
    """Confirm in bulk the games whose sheets count just as they were sent, and return the other games.

    The others have a ruling or a dispute, are in the finals, or say that the second seat started.
    """
    stored = Scoresheet.objects.prefetch_related("rulings").in_bulk([game.sheet_id for game in games])
    starters = dict(Submission.objects.filter(sheet__in=stored).values_list("sheet", "starter"))
    plain = {
        game: sheet
        for game in games
        if (sheet := stored.get(game.sheet_id))
        and not (game.is_finals or game.contested or sheet.rulings.all())
        and starters.get(sheet.pk) in (None, game.first.number)
    }
    for sheet in plain.values():
        sheets.recheck_sheet(sheet, book)
    Result.objects.filter(pairing__in=[game.id for game in plain], is_current=True).update(is_current=False)
    _confirm(change, plain, LogEvent.RESULT_CONFIRMED)
    return [game for game in games if game not in plain]


def _confirm(
    change: Change, rows: Mapping[Game, Scoresheet], event: LogEvent, **logged: object
) -> list[Result]:
    Pairing.objects.filter(pk__in=[game.id for game in rows]).update(version=F("version") + 1)
    results = Result.objects.bulk_create(
        Result(
            pairing_id=game.id,
            kind=ResultKind.PLAYED,
            sheet=sheet,
            first_score=sheet.signed_score[0],
            second_score=sheet.signed_score[1],
        )
        for game, sheet in rows.items()
    )
    for game, result in zip(rows, results, strict=True):
        place = game_in_the_log(game.id, game.round, game.table, [one.id for one in game.entrants])
        change.log(event, "", **place, **logged, after=result.summary)
    return results


def _is_plain(game: Game, claim: Claim) -> bool:
    """Whether a claim is two totals that nobody need be asked about, and that move no seat or bracket."""
    assert claim.sheet
    totals = claim.sheet.score or ()
    is_ordinary = any(totals) and all(0 <= total <= limits.SCORE for total in totals)
    has_more = claim.sheet.has_words or claim.starter not in (None, game.first.number)
    return is_ordinary and not (has_more or game.is_finals or game.contested)
