"""The big screen of the final, which phones follow too."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from tournaments.network import public_url
from tournaments.selectors import live
from tournaments.selectors.state import State
from tournaments.shown_game import ShownGame
from tournaments.views.caching import live_page
from tournaments.views.contexts import number_or_none
from tournaments.views.public.between_games import between_games_context


@live_page
def stage(request: HttpRequest, state: State) -> HttpResponse:
    """One game is shown large, and the others by their scores. `?game=` chooses it, while it is on stage."""
    wanted = number_or_none(request.GET.get("game"))
    games = sorted(map(ShownGame, live.on_stage(state)), key=lambda one: one.id != wanted)
    context: dict[str, Any] = {
        "request": request,
        "state": state,
        "tournament": state.tournament,
        "address": public_url(request, request.path),
        "live_games": games,
    }
    # A poll needs only the part of the page that changes.
    template = "stage/region.html" if "live" in request.GET else "stage/page.html"
    return HttpResponse(render_to_string(template, context | ({} if games else between_games_context(state))))
