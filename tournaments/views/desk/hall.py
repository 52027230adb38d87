"""The hall: its clock, announcements and timetable, and the test with a phone."""

import secrets

from django.forms import BaseForm
from django.http import HttpResponse
from django.urls import reverse

from tournaments.forms.hall import AnnouncementForm, TimetableForm
from tournaments.models import Role, Tournament
from tournaments.network import hall_addresses, public_url
from tournaments.phone_test import has_got_through
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services import clock, hall
from tournaments.services.writing import locked
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.desk.layout import render_desk
from tournaments.views.desk.printouts import PRINTOUTS
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def hall_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_hall(request, tournament)


@tournament_desk(Role.SCOREKEEPER)
def phone_test_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    test = request.session.setdefault("phone_test", secrets.token_hex(4))
    context = {
        "address": public_url(request, reverse("phone", args=[test])),
        "other_addresses": hall_addresses()[1:],
        "port": request.get_port(),
        "has_got_through": has_got_through(test),
    }
    return render_desk(request, tournament, "phone_test", context)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:hall")
def start_clock(request: DeskRequest, tournament: Tournament) -> None:
    clock.start_clock(request.actor, tournament)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:hall")
def pause_clock(request: DeskRequest, tournament: Tournament) -> None:
    clock.pause_clock(request.actor, tournament)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:hall")
def extend_clock(request: DeskRequest, tournament: Tournament) -> None:
    clock.extend_clock(request.actor, tournament)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:hall")
def reset_clock(request: DeskRequest, tournament: Tournament) -> None:
    clock.reset_clock(request.actor, tournament)


@tournament_desk(Role.REFEREE)
@action("desk:hall")
def announce(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = AnnouncementForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form):
            hall.announce(request.actor, tournament, **form.cleaned_data)
            return None
    return _render_hall(request, tournament, announcing=form)


@tournament_desk(Role.REFEREE)
@action("desk:hall")
def take_down(request: DeskRequest, tournament: Tournament, announcement_id: int) -> None:
    hall.take_down(request.actor, tournament, announcement_id)


@tournament_desk()
@action("desk:hall")
def set_start_times(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = TimetableForm(request.POST, State(tournament))
        if form.is_valid():
            with refusal_shown_on(form):
                hall.set_start_times(request.actor, tournament, form.times())
                say_saved(request)
                return None
    return _render_hall(request, tournament, timetable=form)


def _render_hall(request: DeskRequest, tournament: Tournament, **sent_forms: BaseForm) -> HttpResponse:
    state = state_of(tournament)
    context = {
        "announcing": AnnouncementForm(),
        "timetable": TimetableForm(None, state),
        "round": state.current,
        "printouts": {
            key: one.title for key, one in PRINTOUTS.items() if state.current or not one.needs_round
        },
    }
    return render_desk(request, tournament, "hall", context | sent_forms)
