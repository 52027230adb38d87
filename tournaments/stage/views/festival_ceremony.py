"""Leading the festival's prize-giving from the desk, and choosing its order."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.forms.hall import CeremonyOrderForm, CeremonyStepForm
from tournaments.models import Festival, Role
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.selectors.festival_ceremony import RunningOrder, left_out, running_order
from tournaments.stage.services import festival_ceremony
from tournaments.stage.views.screens import controls_context, script_context
from tournaments.views.actions import action, read_input
from tournaments.views.guards import DeskRequest, festival_desk


@festival_desk(Role.SCOREKEEPER)
def ceremony_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    order = running_order(festival)
    slugs = [state.tournament.slug for state in order.events]
    context = {
        "festival": festival,
        "is_on": order.is_on,
        "events": [_event_context(order, slugs, place) for place in range(len(slugs))],
        "left_out": [
            (state.tournament, " ".join([*slugs, state.tournament.slug]))
            for state in left_out(festival, order)
        ],
        **controls_context([ceremony_slides(state)[step] for state, step in order.slides], order.step),
    }
    if context["coming"] and order.step is not None:
        context["coming_event"] = order.slides[order.step + 1][0].tournament
    return render(request, "stage/desk/festival_ceremony.html", context)


@festival_desk()
@action("desk:festival_ceremony")
def set_order(request: DeskRequest, festival: Festival) -> None:
    slugs = read_input(CeremonyOrderForm, request)["events"].split()
    festival_ceremony.set_order(request.actor, festival, slugs)


@festival_desk()
@action("desk:festival_ceremony")
def show_step(request: DeskRequest, festival: Festival) -> HttpResponse | None:
    festival_ceremony.show_step(request.actor, festival, **read_input(CeremonyStepForm, request))
    # The stage's space bar wants no page back.
    return HttpResponse(status=204) if "from_stage" in request.POST else None


@festival_desk()
@action("desk:festival_ceremony")
def end(request: DeskRequest, festival: Festival) -> None:
    festival_ceremony.end(request.actor, festival)


def _event_context(order: RunningOrder, slugs: list[str], place: int) -> dict[str, Any]:
    """Give an event's slides, with the orders that its buttons would post, or "" where it cannot move."""
    state, fixed = order.events[place], len(order.reached)
    on_show, step = (None, None) if order.step is None else order.slides[order.step]
    before, after = slugs[:place], slugs[place + 1 :]
    return script_context(state) | {
        "shown": step if state is on_show else None,
        "if_earlier": " ".join([*before[:-1], slugs[place], *before[-1:], *after]) if place > fixed else "",
        "if_left_out": " ".join([*before, *after]) if place >= fixed else "",
    }
