from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from tournaments.models import Festival, Tournament
from tournaments.selectors.state_cache import states_of
from tournaments.views.caching import public_festival_page

FESTIVALS_LISTED = 100


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    tournaments = Prefetch("tournaments", Tournament.objects.only("name", "slug", "date", "festival"))
    listed = Festival.objects.filter(listed=True).prefetch_related(tournaments).order_by("-id")
    return render(request, "public/home.html", {"festivals": listed[:FESTIVALS_LISTED]})


@public_festival_page
def festival(request: HttpRequest, festival: Festival) -> HttpResponse:
    states = states_of(festival)
    search = request.GET.get("q", "")
    lists = [
        (state.tournament, [one for one in state.participants if one.matches(search)]) for state in states
    ]
    context = {"request": request, "festival": festival, "lists": lists, "search": search}
    return HttpResponse(render_to_string("public/festival.html", context))
