"""A festival's name, whether it is listed, its events' times and fees, and its next edition."""

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.forms.hall import TimetableForm
from tournaments.forms.setup.settings import CopyForm, FestivalForm
from tournaments.models import Festival
from tournaments.selectors.setup.festivals import states_now
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import locked
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.view_traits import takes_long


@festival_desk()
def settings_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _render(request, festival)


@festival_desk()
@action("desk:festival_settings")
def save_festival(request: DeskRequest, festival: Festival) -> HttpResponse | None:
    with locked(festival.pk):
        form = FestivalForm(request.POST, festival)
        if form.is_valid():
            with refusal_shown_on(form):
                tournaments.change_festival(request.actor, festival, **form.cleaned_data)
                say_saved(request)
                return None
    return _render(request, festival, form=form)


@takes_long
@festival_desk()
@action("desk:festival_settings")
def copy_festival(request: DeskRequest, festival: Festival) -> HttpResponse:
    form = CopyForm(request.POST, prefix="copy")
    if form.is_valid():
        with refusal_shown_on(form):
            copy = copies.copy_festival(request.actor, festival, **form.cleaned_data)
            return redirect("desk:festival", copy.slug)
    return _render(request, festival, copying=form)


def _render(request: DeskRequest, festival: Festival, **sent_forms: BaseForm) -> HttpResponse:
    context = {
        "festival": festival,
        "form": FestivalForm(None, festival),
        "copying": CopyForm(prefix="copy"),
        "events": [(state.tournament, TimetableForm(None, state)) for state in states_now(festival)],
    }
    return render(request, "desk/festival/settings.html", context | sent_forms)
