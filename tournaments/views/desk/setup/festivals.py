"""A user's tournaments, and a new one."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from tournaments.forms.setup.settings import HostedTournamentForm, NewTournamentForm
from tournaments.models import Festival, Role
from tournaments.selectors.setup.access import festivals_of
from tournaments.services.setup import tournaments
from tournaments.views.actions import action, refusal_shown_on
from tournaments.views.agenda import agenda_context
from tournaments.views.guards import DeskRequest, signed_in


@signed_in
def home_page(request: DeskRequest) -> HttpResponse:
    context = agenda_context(festivals_of(request.user), request.GET)
    context["may_create"] = request.actor.may_create_festivals
    return render(request, "desk/setup/home.html", context)


@signed_in
def new_tournament_page(request: DeskRequest) -> HttpResponse:
    form = _new_tournament_form(request)(initial={"date": timezone.localdate()})
    return render(
        request, "desk/setup/new_tournament.html", {"form": form, "festival": _festival_to_join(request)}
    )


@signed_in
@action("desk:new")
def create_tournament(request: DeskRequest) -> HttpResponse:
    festival = _festival_to_join(request)
    form = _new_tournament_form(request)(request.POST)
    if form.is_valid():
        with refusal_shown_on(form):
            tournament = tournaments.create_tournament(request.actor, festival=festival, **form.settings())
            return redirect("desk:start", tournament.slug)
    return render(request, "desk/setup/new_tournament.html", {"form": form, "festival": festival})


def _new_tournament_form(request: DeskRequest) -> type[NewTournamentForm]:
    may_found_a_club = settings.JARNAC_URL and request.user.is_superuser and "festival" not in request.GET
    return HostedTournamentForm if may_found_a_club else NewTournamentForm


def _festival_to_join(request: DeskRequest) -> Festival | None:
    slug = request.GET.get("festival")
    return get_object_or_404(festivals_of(request.user, Role.ORGANISER), slug=slug) if slug else None
