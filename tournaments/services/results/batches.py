"""Entering many results in one write."""

from collections.abc import Mapping

from django.db.models import F

from games import services as sheets
from tournaments import limits
from tournaments.log_events import LogEvent
from tournaments.models import Pairing, Result
from tournaments.selectors.games import Game
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.results.claims import Claim, validated_claim
from tournaments.services.results.recording import enter_result
from tournaments.services.writing import Change


def enter_results(change: Change, state: State, claims: Mapping[int, Claim]) -> None:
    """Do what `enter_result` does for each claim, by game id. Plain first totals are saved in bulk."""
    if not claims:
        return
    with_a_past = set(Result.objects.filter(pairing__in=list(claims)).values_list("pairing", flat=True))
    book, results, checked = rule_book(state.tournament), [], []
    for game_id, given in claims.items():
        game = state.games_by_id[game_id]
        seats = tuple(entrant.number for entrant in game.entrants)
        claim = validated_claim(given, seats).seen_from(seats)
        if game_id in with_a_past or not (claim.sheet and claim.sheet.score and _is_plain(game, claim)):
            enter_result(change.actor, state.tournament, game_id, given)
            continue
        checked.append(sheets.checked_sheet(claim.sheet, book))
        first, second = claim.sheet.score
        results.append(Result(pairing_id=game_id, kind=claim.kind, first_score=first, second_score=second))
        change.log(
            LogEvent.RESULT_ENTERED,
            round=game.round,
            table=game.table,
            game=game_id,
            **dict(zip(("entrant", "other"), (entrant.id for entrant in game.entrants), strict=True)),
            before=None,
            after=results[-1].summary,
        )
    sheets.save_sheets(checked)
    for result, sheet in zip(results, checked, strict=True):
        result.sheet = sheet
    Result.objects.bulk_create(results)
    Pairing.objects.filter(pk__in=[one.pairing_id for one in results]).update(version=F("version") + 1)


def _is_plain(game: Game, claim: Claim) -> bool:
    """Whether a claim is two totals that nobody need be asked about, and that move no seat or bracket."""
    assert claim.sheet
    totals = claim.sheet.score or ()
    is_ordinary = any(totals) and all(0 <= total <= limits.SCORE for total in totals)
    has_more = claim.sheet.has_words or claim.starter not in (None, game.first.number)
    return is_ordinary and not (has_more or game.is_finals or game.contested)
