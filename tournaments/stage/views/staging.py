"""Choosing the games that the stage shows."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.models import Role, Tournament
from tournaments.selectors.evidence import live
from tournaments.selectors.state_cache import state_of
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.services import staging
from tournaments.views.actions import action
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def live_games_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    shown = [ShownGame(coverage) for coverage in live.on_stage(state)]
    taken = {one.id for one in shown}
    waiting = [game for game in state.missing if game.second and game.id not in taken]
    return render_live(
        request, tournament, "stage/live/games.html", {"live_games": shown, "waiting": waiting}
    )


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_games")
def follow_game(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    staging.follow_game(request.actor, tournament, game_id)
    return redirect("desk:live_game", tournament.slug, game_id)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_games")
def take_off_stage(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    staging.take_off(request.actor, tournament, game_id)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_games")
def bring_to_front(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    staging.bring_to_front(request.actor, tournament, game_id)


def render_live(
    request: DeskRequest, tournament: Tournament, template: str, context: dict[str, Any]
) -> HttpResponse:
    shared = {"state": state_of(tournament), "tournament": tournament}
    return render(request, template, shared | context)
