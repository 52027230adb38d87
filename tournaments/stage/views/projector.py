"""The projector. The server sends every slide, and the browser shows each in turn."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.models import Festival, Tournament
from tournaments.selectors.setup.festivals import current_states, states_now
from tournaments.selectors.state import State
from tournaments.stage.selectors.festival_ceremony import events_in_ceremony
from tournaments.stage.selectors.projectors import Subject, choice_for, is_on_stage
from tournaments.stage.views.festival_stage import festival_stage_path
from tournaments.stage.views.slides import Slide, has_room_for_the_programme, programme_pages, slides_for
from tournaments.views.caching import public_festival_page, public_page
from tournaments.views.contexts import number_or_none
from tournaments.web.network import players_url


@public_page
def screen(request: HttpRequest, state: State) -> HttpResponse:
    context = {
        "slides": _slides(request, [state]),
        "go_to": _way_to_the_stage(request, [state], of_festival=False),
    }
    path = reverse("start", args=[state.tournament.slug])
    return _render(request, state.tournament.name, [state], path, state.tournament, context)


@public_festival_page
def festival_screen(request: HttpRequest, festival: Festival) -> HttpResponse:
    """Show the slides of every event in play, then the programme. `?programme` shows the programme alone."""
    path = reverse("festival", args=[festival.slug])
    states, pages = current_states(festival), programme_pages(states_now(festival))
    slides = _slides(request, states)
    if "programme" in request.GET:
        slides = []
    elif not has_room_for_the_programme(slides) or any(
        choice_for(state, _number(request)).shows != Subject.AUTOMATIC for state in states
    ):
        pages = []
    followed = [] if "programme" in request.GET else [*events_in_ceremony(festival), *states]
    context = {
        "slides": slides,
        "programme": pages,
        "go_to": _way_to_the_stage(request, followed, of_festival=True),
    }
    return _render(request, festival.name, states, path, festival, context)


def _number(request: HttpRequest) -> int:
    return number_or_none(request.GET.get("projector")) or 1


def _slides(request: HttpRequest, states: list[State]) -> list[Slide]:
    return [slide for one in states for slide in slides_for(one, choice_for(one, _number(request)).shows)]


def _way_to_the_stage(request: HttpRequest, states: list[State], *, of_festival: bool) -> str | None:
    projector = _number(request)
    staged = next((state for state in states if is_on_stage(state, projector, of_festival=of_festival)), None)
    way_back = {"projector": projector} | ({"festival": 1} if of_festival else {})
    if not staged:
        return None
    if staged.tournament.is_in_festival_ceremony:
        return festival_stage_path(staged, projector, of_festival=of_festival)
    return reverse("stage", args=[staged.tournament.slug], query=way_back)


def _render(
    request: HttpRequest,
    title: str,
    states: list[State],
    path: str,
    shown: Tournament | Festival,
    own: dict[str, Any],
) -> HttpResponse:
    context = {
        "request": request,
        "title": title,
        "announcements": {one.pk: one for state in states for one in state.announcements}.values(),
        "address": players_url(request, path, shown),
    }
    return HttpResponse(render_to_string("stage/projector/page.html", context | own))
