"""The list of entrants: entering them, and checking them in."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.forms.players import EntrantForm
from tournaments.models import Role, Tournament
from tournaments.selectors import progress
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.entrants import attendance, entering
from tournaments.services.setup import tournament_settings
from tournaments.views.actions import action, refusal_shown_on
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def players_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_players(request, tournament, EntrantForm(None, places=1))


@tournament_desk()
def new_team_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_desk(request, tournament, "new_team", {"form": EntrantForm(None, places=2)})


@tournament_desk()
@action("desk:players")
def enter_player(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = EntrantForm(request.POST, places=1)
    if form.is_valid():
        with refusal_shown_on(form):
            _enter(request, tournament, form)
            return None
    return _render_players(request, tournament, form)


@tournament_desk()
@action("desk:new_team")
def enter_team(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = EntrantForm(request.POST, places=2)
    if form.is_valid():
        with refusal_shown_on(form):
            _enter(request, tournament, form)
            return None
    return render_desk(request, tournament, "new_team", {"form": form})


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def check_in(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.check_in(request.actor, tournament, [entering.find_entrant(tournament, number).number])


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def check_out(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.check_in(
        request.actor, tournament, [entering.find_entrant(tournament, number).number], present=False
    )


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def check_in_all(request: DeskRequest, tournament: Tournament) -> None:
    attendance.check_in(request.actor, tournament, [one.number for one in state_of(tournament).active])


@tournament_desk()
@action("desk:players")
def withdraw_absent(request: DeskRequest, tournament: Tournament) -> None:
    attendance.withdraw_those_not_checked_in(request.actor, tournament)


@tournament_desk()
@action("desk:players")
def make_round_robin(request: DeskRequest, tournament: Tournament) -> None:
    tournament_settings.change_settings(
        request.actor, tournament, format=Tournament.Format.ROUND_ROBIN, planned_rounds=None
    )


def _enter(request: DeskRequest, tournament: Tournament, form: EntrantForm) -> None:
    number = entering.enter_entrant(request.actor, tournament, form.new_entrant()).number
    entrant = latest_state(tournament).entrants[number]
    messages.success(request, _("Entered: %(players)s.") % {"players": entrant})
    if entrant.has_namesake:
        messages.warning(request, _("Another entrant has this name. If it is the same person, remove one."))


def _render_players(request: DeskRequest, tournament: Tournament, form: EntrantForm) -> HttpResponse:
    state = state_of(tournament)
    context = {
        "form": form,
        "entrants": list(state.entrants.values()),
        "checked_in": sum(entrant.checked_in for entrant in state.active),
        "round_robin_would_suit": progress.round_robin_would_suit(state),
    }
    return render_desk(request, tournament, "players", context)
