"""A round as the desk sees it: a draft to look over, or tables whose results are coming in."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.results.desk import CleanSheetsForm
from tournaments.forms.results.totals import TotalsForm
from tournaments.models import Role, Round, Tournament
from tournaments.selectors.evidence.photo_evidence import clean_sheets
from tournaments.selectors.rounds import field
from tournaments.selectors.rounds.tables import EventGame
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import submissions
from tournaments.services.setup import copies
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.desk.layout import render_desk
from tournaments.views.desk.results.totals import hall_context, other_tables, save_totals
from tournaments.views.desk.rounds.seating import bracket_context, seating_context
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long


@tournament_desk(Role.SCOREKEEPER)
def start_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    is_under_way = tournament.is_free_play or state_of(tournament).rounds
    return redirect("desk:rounds" if is_under_way else "desk:players", tournament.slug)


@tournament_desk(Role.SCOREKEEPER)
def latest_round_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if rounds := state_of(tournament).real_rounds:
        return redirect("desk:round", tournament.slug, rounds[-1].number)
    if tournament.is_free_play:
        return redirect("desk:free_play", tournament.slug)
    return render_desk(request, tournament, "desk/rounds/no_round.html", {})


@tournament_desk(Role.SCOREKEEPER)
def round_page(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = state_of(tournament)
    if not (round_ := state.round(number)):
        return redirect("desk:rounds", tournament.slug)
    if round_.is_free:
        return redirect("desk:free_play", tournament.slug)
    if not round_.published:
        return render_desk(request, tournament, "desk/rounds/draft.html", seating_context(state, round_))
    return _render_results(request, tournament, round_, TotalsForm(None))


@tournament_desk()
def repair_page(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = state_of(tournament)
    if not (round_ := state.round(number)) or round_.is_free:
        raise Http404
    return render_desk(request, tournament, "desk/rounds/repair.html", seating_context(state, round_))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:round")
def enter_totals(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse | None:
    state = state_of(tournament)
    if not (round_ := state.round(number)) or not round_.published:
        raise Refusal(
            RefusalCode.NOT_FOUND, _("This game is not in a published round. It may have been re-paired.")
        )
    others = other_tables(tournament)
    given_up = set() if state.missing_in(round_) else _awaiting_totals(others)
    own = [EventGame(state, game) for game in state.games_in(round_) if game.table not in given_up]
    form = TotalsForm(request.POST, own, others)
    if form.is_valid():
        with refusal_shown_on(form):
            return save_totals(request, form, tournament)
    return _render_results(request, tournament, round_, form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:round")
def confirm_clean(request: DeskRequest, tournament: Tournament, number: int) -> None:
    """Confirm the clean sheets of every round. `number` is only the page to go back to."""
    submissions.confirm_clean(request.actor, tournament, read_input(CleanSheetsForm, request)["games"])


@takes_long
@tournament_desk()
@action("desk:round")
def draw_results(request: DeskRequest, tournament: Tournament, number: int) -> None:
    """Fill in the missing results of every round. `number` is only the page to go back to."""
    copies.draw_results(request.actor, tournament)


def _awaiting_totals(tables: list[EventGame]) -> set[int | None]:
    return {game.table for _state, game in tables if not game.is_confirmed}


def _render_results(
    request: DeskRequest, tournament: Tournament, round_: Round, form: TotalsForm
) -> HttpResponse:
    state = state_of(tournament)
    games = state.games_in(round_)
    unseated = field.unseated(state, round_) if round_ == state.rounds[-1] else []
    hall, is_open = hall_context(tournament), bool(state.missing_in(round_))
    context = {
        "round": round_,
        "games": games,
        "form": form,
        "clean_sheets": [game.id for game in clean_sheets(state)],
        "unseated": unseated if state.missing or len(unseated) > 1 else [],
        "can_be_paired": len(unseated) + sum(game.kind == "bye" for game in games) > 1,
        "is_open": is_open,
        "takes_totals": is_open or form.errors or _awaiting_totals(hall["other_tables"]),
        **hall,
    }
    return render_desk(
        request, tournament, "desk/rounds/round.html", context | bracket_context(state, round_)
    )
