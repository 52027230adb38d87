"""Putting a game on the stage, and taking it off."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import LiveGame, Result, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence.live import coverage_of
from tournaments.selectors.evidence.live_evidence import totals_against_the_result
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.results.game_change import GameChange, changing_game
from tournaments.services.writing import Actor, tournament_written
from tournaments.wording import labels

MOST_ON_STAGE = 8


def follow_game(actor: Actor, tournament: Tournament, game_id: int) -> None:
    """Put a game on the stage, with any moves that it had. The finished games make way for it."""
    with changing_game(actor, tournament, game_id) as game:
        live = LiveGame.objects.filter(pairing=game.pairing).first()
        if live and live.is_on_stage:
            return
        if len(game.seats) < 2:
            raise Refusal(RefusalCode.INVALID, _("Only a game between two sides can be followed."))
        if game.confirmed and not live:
            raise Refusal(RefusalCode.HAS_RESULTS, _("This game already has its result."))
        _finished(tournament).update(is_on_stage=False, is_in_front=False)
        if _staged(tournament).filter(pairing__round__published=True).count() >= MOST_ON_STAGE:
            message = _("The stage holds %(count)s games at most. Take one off first.")
            raise Refusal(RefusalCode.LIMIT, message % {"count": MOST_ON_STAGE})
        live = live or LiveGame(tournament=tournament, pairing=game.pairing)
        live.is_on_stage, live.is_set_aside = True, False
        live.save()
        game.log(LogEvent.HALL_GAME_FOLLOWED)


def take_off(actor: Actor, tournament: Tournament, game_id: int) -> None:
    """Take a game off the stage. Its moves are kept, in case it is followed again.

    If the game has its result, the moves are set aside and cast no more doubt on it. Otherwise they will be
    compared with the result when it comes.
    """
    with changing_game(actor, tournament, game_id) as game:
        live = LiveGame.objects.filter(pairing=game.pairing, is_set_aside=False).first()
        if not (live and (live.is_on_stage or game.confirmed)):
            return
        _foretell_other_totals(game)
        live.is_on_stage, live.is_in_front, live.is_set_aside = False, False, bool(game.confirmed)
        live.save(update_fields=["is_on_stage", "is_in_front", "is_set_aside"])
        game.log(LogEvent.HALL_GAME_TAKEN_OFF)


def bring_to_front(actor: Actor, tournament: Tournament, game_id: int) -> None:
    """Of the games on the stage, make this the one that is shown large."""
    with changing_game(actor, tournament, game_id) as game:
        if not require_live(game).is_on_stage:
            raise not_followed()
        _staged(tournament).update(is_in_front=False)
        _staged(tournament).filter(pairing=game.pairing).update(is_in_front=True)
        game.change.touch()


def require_live(game: GameChange) -> LiveGame:
    if not (live := LiveGame.objects.filter(pairing=game.pairing).first()) or len(game.seats) < 2:
        raise not_followed()
    return live


def not_followed() -> Refusal:
    return Refusal(RefusalCode.NOT_FOLLOWED, _("This game is not being followed live."))


@receiver(tournament_written)
def make_way_for_the_ceremony(tournament: Tournament, **_signal: Any) -> None:
    """Take finished games off the stage during the ceremony, or the final would come back after it."""
    if tournament.ceremony_step is not None:
        clear_finished_games(tournament)


def clear_finished_games(tournament: Tournament) -> None:
    _finished(tournament).update(is_on_stage=False, is_in_front=False)


def _foretell_other_totals(game: GameChange) -> None:
    coverage = coverage_of(state_of(game.tournament), game.pairing.pk) if game.confirmed else None
    if coverage and (totals := totals_against_the_result(coverage)):
        sentence = _("%(game)s keeps its result: %(result)s. The live moves give: %(moves)s.") % {
            "game": labels.game_title(coverage.game),
            "result": labels.result_sentence(coverage.game),
            "moves": labels.score_sentence(coverage.game.entrants, totals),
        }
        game.change.foretell(Consequence(("open", "live", game.pairing.pk, totals), sentence))


def _staged(tournament: Tournament) -> QuerySet[LiveGame]:
    return LiveGame.objects.filter(tournament=tournament, is_on_stage=True)


def _finished(tournament: Tournament) -> QuerySet[LiveGame]:
    return _staged(tournament).filter(
        pairing__results__is_current=True, pairing__results__status=Result.Status.CONFIRMED
    )
