"""The big screen of the festival's prize-giving."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.models import Festival
from tournaments.selectors.state import State
from tournaments.stage.selectors.festival_ceremony import RunningOrder, running_order
from tournaments.stage.selectors.projectors import is_on_stage
from tournaments.stage.views.between_games import slide_context
from tournaments.text import tidy
from tournaments.views.caching import public_festival_page
from tournaments.views.contexts import number_or_none
from tournaments.web.view_traits import shares_polls


@shares_polls
@public_festival_page
def stage(request: HttpRequest, festival: Festival) -> HttpResponse:
    order = running_order(festival)
    context = {
        "request": request,
        "festival": festival,
        "go_to": _way_back(request, festival, order),
        "last_step": len(order.slides) - 1 if order.can_be_shown else None,
        "slides_path": reverse("festival_ceremony_slide", args=[festival.slug, 0]),
        "step_path": reverse("desk:show_festival_step", args=[festival.slug]),
        **({} if order.step is None else _slide_context(order, order.step)),
    }
    template = "stage/region.html" if "poll" in request.GET else "stage/festival_page.html"
    return HttpResponse(render_to_string(template, context))


@public_festival_page
def slide(request: HttpRequest, festival: Festival, step: int) -> HttpResponse:
    """Render one slide, which the stage fetches when the space bar is pressed."""
    order = running_order(festival)
    if not order.can_be_shown or step >= len(order.slides):
        raise Http404
    context = {"festival": festival} | _slide_context(order, step)
    return HttpResponse(render_to_string("stage/ceremony/slide.html", context))


def festival_stage_path(state: State, projector: int | None, *, of_festival: bool) -> str:
    """Give the path by which a screen comes here from an event's or the festival's, and can go back."""
    origin = {"projector": str(projector or ""), "event": "" if of_festival else state.tournament.slug}
    return reverse("festival_stage", args=[state.tournament.festival.slug], query=origin)


def _slide_context(order: RunningOrder, step: int) -> dict[str, Any]:
    state, own_step = order.slides[step]
    return slide_context(state, own_step) | {"state": state, "tournament": state.tournament, "step": step}


def _way_back(request: HttpRequest, festival: Festival, order: RunningOrder) -> str:
    """Where to send a screen that came here by itself, once the prize-giving is no longer its subject."""
    projector, slug = number_or_none(request.GET.get("projector")), tidy(request.GET.get("event", ""))
    followed = [state for state in order.events if order.is_on and slug in ("", state.tournament.slug)]
    if any(not projector or is_on_stage(state, projector, of_festival=True) for state in followed):
        return ""
    query = {"projector": projector} if projector else {}
    if slug and festival.tournaments.filter(slug=slug).exists():
        return reverse("screen" if projector else "stage", args=[slug], query=query)
    return reverse("festival_screen", args=[festival.slug], query=query) if projector else ""
