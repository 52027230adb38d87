"""The door: who is here, and who has paid."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.entrants.entries import PaymentMeansForm, PositionForm, SearchForm, ShownSumForm
from tournaments.models import Role, Tournament
from tournaments.selectors.entrants import door
from tournaments.selectors.state_cache import state_of
from tournaments.services.entrants import attendance, entering, fees
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.guards import DeskRequest, tournament_desk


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
def check_in_by_name(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """Check in the one entrant whom these letters find. If they find several, list those."""
    search, state = read_input(SearchForm, request)["q"], state_of(tournament)
    found, order = door.meant_by(state, search), request.GET.dict()
    if len(found) == 1 and not found[0].withdrawn:
        attendance.check_in(request.actor, tournament, [found[0].number])
        messages.success(request, _("%(entrant)s checked in.") % {"entrant": found[0]})
        # The page then shows their note, and what they owe with its button.
        return redirect(
            reverse("desk:players", args=[tournament.slug], query=order | {"q": "", "came": found[0].number})
        )
    if found:
        messages.warning(request, _("Nobody was checked in. Choose below, or type more letters."))
    return redirect(reverse("desk:players", args=[tournament.slug], query=order | {"q": search}))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def check_in_all(request: DeskRequest, tournament: Tournament) -> None:
    attendance.check_in(request.actor, tournament, [one.number for one in state_of(tournament).active])


@tournament_desk()
@action("desk:players")
def withdraw_absent(request: DeskRequest, tournament: Tournament) -> None:
    attendance.withdraw_those_not_checked_in(request.actor, tournament)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def mark_paid(request: DeskRequest, tournament: Tournament, number: int) -> None:
    number = entering.find_entrant(tournament, number).number
    fees.set_paid(request.actor, tournament, [number], **read_input(ShownSumForm, request))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def set_means(request: DeskRequest, tournament: Tournament, number: int) -> None:
    fees.set_means(request.actor, tournament, number, **read_input(PaymentMeansForm, request))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def cancel_payment(request: DeskRequest, tournament: Tournament, number: int) -> None:
    fees.cancel_payment(request.actor, tournament, number, **read_input(PositionForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def mark_unpaid(request: DeskRequest, tournament: Tournament, number: int) -> None:
    fees.set_paid(
        request.actor, tournament, [entering.find_entrant(tournament, number).number], has_paid=False
    )
