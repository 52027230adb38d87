"""Sign-ups to answer, and the waiting list."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.utils.translation import gettext as _

from tournaments.forms.entrants.entries import TickedForm
from tournaments.identity.entries import NewEntrant
from tournaments.identity.payments import Account
from tournaments.models import Application, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state
from tournaments.services.entrants import applications
from tournaments.services.entrants.doubles import SeatedPlayers
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.wording import labels

NAMES_SAID = 5


@dataclass(frozen=True)
class Applicant:
    id: int
    entrant: NewEntrant
    account: Account
    # Whether they may be someone who is already entered, or who applied earlier.
    may_be_a_double: bool


@tournament_desk()
@action("desk:players")
def accept_applicants(request: DeskRequest, tournament: Tournament) -> None:
    entered = applications.accept(request.actor, tournament, read_input(TickedForm, request)["ticked"])
    state = latest_state(tournament)
    entrants = [state.entrants[one.number] for one in entered]
    if len(entrants) <= NAMES_SAID:
        messages.success(request, _("Entered: %(players)s.") % {"players": labels.listed(entrants)})
    else:
        messages.success(request, _("%(count)s sign-ups were accepted.") % {"count": len(entrants)})


@tournament_desk()
@action("desk:players")
def decline_applicant(request: DeskRequest, tournament: Tournament, application_id: int) -> None:
    applications.decline(request.actor, tournament, application_id)
    say_saved(request)


def applicants_context(state: State, tournament: Tournament) -> dict[str, Any]:
    lists: dict[str, list[Applicant]] = {status: [] for status in Application.OPEN}
    applications = entries.open_applications(tournament)
    listed = SeatedPlayers(tournament, entries.as_new_entrants(tournament)) if applications else None
    prices = Prices(tournament) if applications else None
    for application in applications:
        assert prices
        entrant = entries.applicant(application)
        account = entries.applicant_account(prices, entrant)
        lists[application.status].append(
            Applicant(application.pk, entrant, account, bool(listed and listed.add(entrant)))
        )
    pending, waiting = lists.values()
    free = entries.free_places(tournament)
    return {
        "pending": pending,
        "plain_pending": [one for one in pending if not one.may_be_a_double],
        "waiting": waiting,
        "next_in_line": waiting[0] if waiting and (free is None or free > 0) else None,
        "takes_entries": bool(
            applications
            or tournament.capacity
            or tournament.fee
            or tournament.sign_up != Tournament.SignUp.CLOSED
        ),
    }
