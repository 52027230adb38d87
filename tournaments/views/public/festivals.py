from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from tournaments.models import Festival
from tournaments.selectors.entrants.moves import left_for_another
from tournaments.selectors.hall.agenda import event_state
from tournaments.selectors.hall.programme import Progress, programme
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED, current_states, latest_first, states_now
from tournaments.views.agenda import agenda_context
from tournaments.views.caching import public_festival_page
from tournaments.views.public.name_search import names_context


def render_home(request: HttpRequest, day: dict[str, Any]) -> HttpResponse:
    context = agenda_context(Festival.objects.filter(listed=True), request.GET)
    return render(request, "public/home.html", context | {"day": day})


@public_festival_page
def festival(request: HttpRequest, festival: Festival) -> HttpResponse:
    return render_festival(request, festival, {})


def render_festival(
    request: HttpRequest, festival: Festival, day: dict[str, Any], others_listed: int = TOURNAMENTS_LISTED
) -> HttpResponse:
    """Draw the festival's page. A person's `day` takes the place of the lists of names."""
    now = states_now(festival)
    lines = programme(now) if len(now) > 1 or any(one.time for one in programme(now)) else []
    by_id = {state.tournament.pk: state for state in (*now, *current_states(festival))}
    states = [by_id[pk] for pk in sorted(by_id)]
    search = request.GET.get("q", "")
    lists = [
        (state.tournament, names_context(state, search, left_for_another(state)))
        for state in states
        if not day
    ]
    others = latest_first(festival.tournaments.exclude(pk__in=[state.tournament.pk for state in states]))
    context = {
        "request": request,
        "festival": festival,
        "day": day,
        "lists": lists,
        "events": [event_state(state) for state in states],
        "lines_done": [line for line in lines if line.progress == Progress.DONE],
        "lines_left": [line for line in lines if line.progress != Progress.DONE],
        "search": search,
        "is_a_miss": search and not any(found["has_match"] for _tournament, found in lists),
        "page": Paginator(others, others_listed).get_page(request.GET.get("page")),
    }
    return HttpResponse(render_to_string("public/festival.html", context))
