from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from tournaments.models import Festival
from tournaments.selectors.setup.festivals import (
    TOURNAMENTS_LISTED,
    current_states,
    latest_first,
    with_latest_tournaments,
)
from tournaments.views.caching import public_festival_page
from tournaments.views.public.name_search import names_context

FESTIVALS_LISTED = 100


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    listed = with_latest_tournaments(Festival.objects.filter(listed=True))
    return render(request, "public/home.html", {"festivals": listed[:FESTIVALS_LISTED]})


@public_festival_page
def festival(request: HttpRequest, festival: Festival) -> HttpResponse:
    states = current_states(festival)
    search = request.GET.get("q", "")
    lists = [(state.tournament, names_context(state, search)) for state in states]
    others = latest_first(festival.tournaments.exclude(pk__in=[state.tournament.pk for state in states]))
    context = {
        "request": request,
        "festival": festival,
        "lists": lists,
        "search": search,
        "is_a_miss": search and not any(found["has_match"] for _tournament, found in lists),
        "page": Paginator(others, TOURNAMENTS_LISTED).get_page(request.GET.get("page")),
    }
    return HttpResponse(render_to_string("public/festival.html", context))
