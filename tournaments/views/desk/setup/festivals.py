"""A user's tournaments, a new one, and a festival's own page."""

from django.conf import settings
from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from tournaments.forms.setup.settings import CopyForm, FestivalForm, HostedTournamentForm, NewTournamentForm
from tournaments.models import Festival, Role
from tournaments.selectors.setup.access import festivals_of
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED, in_play_first, with_latest_tournaments
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import locked
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.guards import DeskRequest, festival_desk, signed_in
from tournaments.web.view_traits import takes_long

FESTIVALS_PER_PAGE = 30


@signed_in
def home_page(request: DeskRequest) -> HttpResponse:
    pages = Paginator(with_latest_tournaments(festivals_of(request.user)), FESTIVALS_PER_PAGE)
    festivals = pages.get_page(request.GET.get("page"))
    context = {"festivals": festivals, "may_create": request.actor.may_create_festivals}
    return render(request, "desk/setup/home.html", context)


@signed_in
def new_tournament_page(request: DeskRequest) -> HttpResponse:
    form = _new_tournament_form(request)(initial={"date": timezone.localdate()})
    return render(
        request, "desk/setup/new_tournament.html", {"form": form, "festival": _festival_to_join(request)}
    )


@festival_desk(Role.SCOREKEEPER)
def festival_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _render_festival(request, festival)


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


@festival_desk()
@action("desk:festival")
def save_festival(request: DeskRequest, festival: Festival) -> HttpResponse | None:
    with locked(festival.pk):
        form = FestivalForm(request.POST, festival)
        if form.is_valid():
            with refusal_shown_on(form):
                tournaments.change_festival(request.actor, festival, **form.cleaned_data)
                say_saved(request)
                return None
    return _render_festival(request, festival, form=form)


@takes_long
@festival_desk()
@action("desk:festival")
def copy_festival(request: DeskRequest, festival: Festival) -> HttpResponse:
    form = CopyForm(request.POST, prefix="copy")
    if form.is_valid():
        with refusal_shown_on(form):
            copy = copies.copy_festival(request.actor, festival, **form.cleaned_data)
            return redirect("desk:festival", copy.slug)
    return _render_festival(request, festival, copying=form)


def _new_tournament_form(request: DeskRequest) -> type[NewTournamentForm]:
    may_found_a_club = settings.JARNAC_URL and request.user.is_superuser and "festival" not in request.GET
    return HostedTournamentForm if may_found_a_club else NewTournamentForm


def _festival_to_join(request: DeskRequest) -> Festival | None:
    slug = request.GET.get("festival")
    return get_object_or_404(festivals_of(request.user, Role.ORGANISER), slug=slug) if slug else None


def _render_festival(request: DeskRequest, festival: Festival, **sent_forms: BaseForm) -> HttpResponse:
    pages = Paginator(in_play_first(festival.tournaments.all()), TOURNAMENTS_LISTED)
    context = {
        "festival": festival,
        "page": pages.get_page(request.GET.get("page")),
        "form": FestivalForm(None, festival),
        "copying": CopyForm(prefix="copy"),
    }
    return render(request, "desk/setup/festival.html", context | sent_forms)
