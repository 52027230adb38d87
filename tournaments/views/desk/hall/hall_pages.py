"""The hall: its clock, announcements, timetable and test with a phone, and all that is printed or saved."""

import secrets

from django.conf import settings
from django.forms import BaseForm
from django.http import HttpResponse
from django.urls import reverse

from games.photos import is_available
from tournaments.forms.hall import AddressForm, AnnouncementForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.hall import clock, notices
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.desk.hall.printouts import printouts_on_offer
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.network import hall_addresses, name_and_port, players_url, public_url
from tournaments.web.phone_test import has_got_through
from tournaments.wording.press import press_text


@tournament_desk(Role.SCOREKEEPER)
def hall_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_hall(request, tournament)


@tournament_desk(Role.SCOREKEEPER)
def phone_test_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_phone_test(request, tournament, AddressForm(None, _port(request)))


@tournament_desk()
@action("desk:phone_test")
def choose_address(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = AddressForm(request.POST, _port(request))
    if form.is_valid():
        notices.choose_address(request.actor, tournament, form.cleaned_data["address"])
        # A phone that got through to the old address proves nothing of the new one.
        request.session.pop("phone_test", None)
        say_saved(request)
        return None
    return _render_phone_test(request, tournament, form)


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
            notices.announce(request.actor, tournament, **form.cleaned_data)
            return None
    return _render_hall(request, tournament, announcing=form)


@tournament_desk(Role.REFEREE)
@action("desk:hall")
def take_down(request: DeskRequest, tournament: Tournament, announcement_id: int) -> None:
    notices.take_down(request.actor, tournament, announcement_id)


def _render_hall(request: DeskRequest, tournament: Tournament, **sent_forms: BaseForm) -> HttpResponse:
    state = state_of(tournament)
    context = {
        "announcing": AnnouncementForm(),
        "round": state.current if state.missing and not state.is_playing_freely else None,
        "address": players_url(request, "", tournament),
        "has_reader": is_available(),
        "printouts": printouts_on_offer(state),
        "press": press_text(state) if state.published else "",
    }
    return render_desk(request, tournament, "desk/hall/hall.html", context | sent_forms)


def _port(request: DeskRequest) -> str:
    return name_and_port(request.get_host())[1]


def _render_phone_test(request: DeskRequest, tournament: Tournament, form: AddressForm) -> HttpResponse:
    test = request.session.setdefault("phone_test", secrets.token_hex(4))
    context = {
        "address": public_url(request, reverse("phone", args=[test])),
        "choosing": form if request.is_organiser and not settings.JARNAC_URL else None,
        "has_other_addresses": len(hall_addresses()) > 1,
        "has_got_through": has_got_through(test),
    }
    return render_desk(request, tournament, "desk/hall/phone_test.html", context)
