"""A user's tournaments, and a new one."""

from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from tournaments.forms.setup.settings import HostedTournamentForm, NewTournamentForm, SecondTournamentForm
from tournaments.models import Festival, Role
from tournaments.selectors.setup.access import festivals_of
from tournaments.selectors.setup.festivals import events_now
from tournaments.services.setup import tournaments
from tournaments.views.actions import action, refusal_shown_on
from tournaments.views.agenda import agenda_context
from tournaments.views.guards import DeskRequest, signed_in
from tournaments.wording.festival_names import suggested_name


@signed_in
def home_page(request: DeskRequest) -> HttpResponse:
    context = agenda_context(festivals_of(request.user), request.GET)
    context["may_create"] = request.actor.may_create_festivals
    return render(request, "desk/setup/home.html", context)


@signed_in
def new_tournament_page(request: DeskRequest) -> HttpResponse:
    festival = _festival_to_join(request)
    context = {"form": _new_tournament_form(request, festival), "festival": festival}
    return render(request, "desk/setup/new_tournament.html", context)


@signed_in
@action("desk:new")
def create_tournament(request: DeskRequest) -> HttpResponse:
    festival = _festival_to_join(request)
    form = _new_tournament_form(request, festival, request.POST)
    if form.is_valid():
        with refusal_shown_on(form):
            tournament = tournaments.create_tournament(request.actor, festival=festival, **form.settings())
            return redirect("desk:start", tournament.slug)
    return render(request, "desk/setup/new_tournament.html", {"form": form, "festival": festival})


def _new_tournament_form(
    request: DeskRequest, festival: Festival | None, data: QueryDict | None = None
) -> NewTournamentForm:
    # The events of a festival are most often on the first one's day, unless that is past.
    today = timezone.localdate()
    days = [one.date for one in events_now(festival) if one.date] if festival else []
    initial = {"date": max(min(days, default=today), today)}
    if festival and not festival.has_own_name and (first := festival.tournaments.first()):
        return SecondTournamentForm(data, initial={**initial, "festival_name": suggested_name(first)})
    may_found_a_club = settings.JARNAC_URL and request.user.is_superuser and not festival
    return (HostedTournamentForm if may_found_a_club else NewTournamentForm)(data, initial=initial)


def _festival_to_join(request: DeskRequest) -> Festival | None:
    slug = request.GET.get("festival")
    return get_object_or_404(festivals_of(request.user, Role.ORGANISER), slug=slug) if slug else None
