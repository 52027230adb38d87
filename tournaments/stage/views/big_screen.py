"""The big screen of the final, which phones follow too."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.selectors.evidence import live
from tournaments.selectors.state import State
from tournaments.stage.selectors.projectors import is_on_stage
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.views.between_games import between_games_context, last_ceremony_step
from tournaments.stage.views.festival_stage import festival_stage_path
from tournaments.views.caching import live_page
from tournaments.views.contexts import number_or_none
from tournaments.web.network import players_url
from tournaments.web.view_traits import shares_polls


@shares_polls
@live_page
def stage(request: HttpRequest, state: State) -> HttpResponse:
    """Show the stage: one live game large and the others by their scores, or else the bracket or ceremony.

    `?game=` chooses the large one, for as long as that game is on the stage.
    """
    wanted = number_or_none(request.GET.get("game"))
    games = sorted(map(ShownGame, live.on_stage(state)), key=lambda one: one.id != wanted)
    context: dict[str, Any] = {
        "request": request,
        "state": state,
        "tournament": state.tournament,
        "address": players_url(request, request.path, state.tournament, "stage"),
        "live_games": games,
        "slides_path": reverse("ceremony_slide", args=[state.tournament.slug, 0]),
        "step_path": reverse("desk:show_ceremony_step", args=[state.tournament.slug]),
        "go_to": _way_back(request, state),
        # The space bar must not clear the stage of a game that is being played.
        "last_step": last_ceremony_step(state) if all(one.is_finished for one in games) else None,
    }
    # A poll needs only the part of the page that changes.
    template = "stage/region.html" if "poll" in request.GET else "stage/page.html"
    return HttpResponse(render_to_string(template, context | ({} if games else between_games_context(state))))


def _way_back(request: HttpRequest, state: State) -> str:
    """Where to send a projector that came here by itself, once the stage is no longer its subject.

    During the festival's prize-giving, the stage is the festival's.
    """
    projector, of_festival = number_or_none(request.GET.get("projector")), "festival" in request.GET
    if not projector or is_on_stage(state, projector, of_festival=of_festival):
        if state.tournament.is_in_festival_ceremony:
            return festival_stage_path(state, projector, of_festival=of_festival)
        return ""
    tournament, query = state.tournament, {"projector": projector}
    if of_festival:
        return reverse("festival_screen", args=[tournament.festival.slug], query=query)
    return reverse("screen", args=[tournament.slug], query=query)
