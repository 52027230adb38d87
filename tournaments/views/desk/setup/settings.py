"""A tournament's settings, its start times, its rehearsal and its end."""

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.entrants.entries import LogoForm
from tournaments.forms.hall import TimetableForm
from tournaments.forms.setup.settings import DeletionForm, SettingsForm
from tournaments.models import Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.hall import notices
from tournaments.services.setup import copies, entry_settings, tournament_settings, tournaments
from tournaments.services.writing import locked
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long


@tournament_desk()
def settings_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render(request, tournament)


@tournament_desk()
@action("desk:settings")
def save_settings(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = SettingsForm(request.POST, tournament)
        if form.is_valid():
            with refusal_shown_on(form):
                tournament_settings.change_settings(request.actor, tournament, **form.settings())
                say_saved(request)
                return None
    return _render(request, tournament, form=form)


@tournament_desk()
@action("desk:settings")
def set_start_times(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = TimetableForm(request.POST, State(tournament))
        if form.is_valid():
            with refusal_shown_on(form):
                notices.set_start_times(request.actor, tournament, form.times())
                say_saved(request)
                return None
    return _render(request, tournament, timetable=form)


@takes_long
@tournament_desk()
@action("desk:settings")
def upload_logo(request: DeskRequest, tournament: Tournament) -> None:
    sent = request.FILES.get("logo")
    entry_settings.set_logo(request.actor, tournament, sent.read(limits.LOGO_BYTES + 1) if sent else b"")
    say_saved(request)


@tournament_desk()
@action("desk:settings")
def remove_logo(request: DeskRequest, tournament: Tournament) -> None:
    entry_settings.set_logo(request.actor, tournament, None)


@tournament_desk()
@action("desk:settings")
def close(request: DeskRequest, tournament: Tournament) -> None:
    tournaments.set_closed(request.actor, tournament, closed=True)


@tournament_desk()
@action("desk:settings")
def reopen(request: DeskRequest, tournament: Tournament) -> None:
    tournaments.set_closed(request.actor, tournament, closed=False)


@takes_long
@tournament_desk()
@action("desk:settings")
def rehearse(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return redirect("desk:start", copies.rehearse(request.actor, tournament).slug)


@takes_long
@tournament_desk()
@action("desk:settings")
def delete(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if not DeletionForm(request.POST).confirms(tournament):
        raise Refusal(RefusalCode.INVALID, _("Nothing was deleted: the name typed is not the tournament’s."))
    tournaments.delete_tournament(request.actor, tournament)
    return redirect("desk:home")


def _render(request: DeskRequest, tournament: Tournament, **sent_forms: BaseForm) -> HttpResponse:
    context = {
        "form": SettingsForm(None, tournament),
        "timetable": TimetableForm(None, state_of(tournament)),
        "logo": LogoForm(),
    }
    return render_desk(request, tournament, "desk/setup/settings.html", context | sent_forms)
