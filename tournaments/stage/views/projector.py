"""The projector. The server sends every slide, and the browser shows each in turn."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.models import Festival
from tournaments.selectors.setup.festivals import current_states
from tournaments.selectors.state import State
from tournaments.stage.selectors.projectors import choice_for, is_on_stage
from tournaments.stage.views.slides import slides_for
from tournaments.views.caching import public_festival_page, public_page
from tournaments.views.contexts import number_or_none
from tournaments.web.network import public_url


@public_page
def screen(request: HttpRequest, state: State) -> HttpResponse:
    return _render(request, state.tournament.name, [state], reverse("start", args=[state.tournament.slug]))


@public_festival_page
def festival_screen(request: HttpRequest, festival: Festival) -> HttpResponse:
    path = reverse("festival", args=[festival.slug])
    return _render(request, festival.name, current_states(festival), path, of_festival=True)


def _render(
    request: HttpRequest, title: str, states: list[State], path: str, *, of_festival: bool = False
) -> HttpResponse:
    projector = number_or_none(request.GET.get("projector")) or 1
    staged = next((state for state in states if is_on_stage(state, projector, of_festival=of_festival)), None)
    way_back = {"projector": projector} | ({"festival": 1} if of_festival else {})
    context = {
        "request": request,
        "title": title,
        "slides": [slide for one in states for slide in slides_for(one, choice_for(one, projector).shows)],
        "announcements": {one.pk: one for state in states for one in state.announcements}.values(),
        "address": public_url(request, path),
        "go_to": staged and reverse("stage", args=[staged.tournament.slug], query=way_back),
    }
    return HttpResponse(render_to_string("stage/projector/page.html", context))
