"""The buttons of a round's pages."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments.models import Role, Round, Tournament
from tournaments.ranking import LONE_KINDS
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import submissions
from tournaments.services.rounds import drafts, lifecycle, repairs
from tournaments.services.setup import copies, tournament_settings
from tournaments.views.desk.layout import act, back, posted_number, posted_numbers, posted_version
from tournaments.views.guards import DeskRequest, attempt, tournament_desk

METHODS = (Round.Method.KING_OF_THE_HILL, Round.Method.KING_WITH_REMATCHES, Round.Method.BY_HAND)


@tournament_desk()
@require_POST
def pair(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    method = next((one for one in METHODS if one == request.POST.get("method")), Round.Method.FORMAT)

    @transaction.atomic
    def write() -> None:
        number = posted_number(request, "number")
        if "one_more" in request.POST and number > state_of(tournament).planned_rounds:
            tournament_settings.change_settings(request.actor, tournament, planned_rounds=number)
        despite_missing = "despite_missing" in request.POST
        lifecycle.pair_round(
            request.actor, tournament, number=number, method=method, despite_missing=despite_missing
        )

    attempt(request, write)
    return redirect("desk:rounds", tournament.slug)


@tournament_desk(Role.SCOREKEEPER)
@require_POST
def change(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    actor, version = request.actor, posted_version(request)
    this = actor, tournament, number

    def given(name: str) -> int:
        return posted_number(request, name)

    def seat() -> None:
        second = request.POST.get("second", "")
        if second in LONE_KINDS:
            repairs.seat_by_hand(*this, given("first"), None, kind=second, version=version)
        else:
            starts = "first_starts" in request.POST
            repairs.seat_by_hand(*this, given("first"), given("second"), first_starts=starts, version=version)

    writes = {
        "publish": lambda: lifecycle.publish(*this, version),
        "unpublish": lambda: lifecycle.unpublish(*this, version),
        "discard": lambda: drafts.discard(*this, version),
        "redo": lambda: drafts.redo(*this, version),
        "accept": lambda: drafts.keep_stale(*this, version),
        "swap": lambda: drafts.swap_entrants(*this, given("one"), given("other"), version),
        "bye": lambda: drafts.give_bye(*this, given("entrant"), version),
        "lock": lambda: drafts.set_locked(*this, given("game"), True, version),
        "unlock": lambda: drafts.set_locked(*this, given("game"), False, version),
        "free": lambda: repairs.free_tables(*this, posted_numbers(request, "table"), version),
        "seat": seat,
        "seat-the-rest": lambda: repairs.seat_the_rest(*this, version),
        "move": lambda: repairs.move_table(*this, given("old"), given("new"), version),
        "confirm-clean": lambda: submissions.confirm_clean(actor, tournament),
        "draw-results": lambda: copies.draw_results(actor, tournament),
    }
    act(request, writes)
    return back(request, "desk:round", tournament.slug, number)
