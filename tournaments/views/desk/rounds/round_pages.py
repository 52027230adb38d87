"""A round as the desk sees it: a draft to look over, or tables whose results are coming in."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.results.desk import CleanSheetsForm, TotalsForm
from tournaments.models import Role, Round, Tournament
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.evidence.photo_evidence import clean_sheets
from tournaments.selectors.finals import finalists, replacing
from tournaments.selectors.ranks.standings import lines_by_number
from tournaments.selectors.rounds import field
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import copies
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.contexts import finals_context
from tournaments.views.desk.layout import render_desk, say_result
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long
from tournaments.wording import labels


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
        return render_desk(request, tournament, "desk/rounds/draft.html", _seating_context(state, round_))
    return _render_results(request, tournament, round_, TotalsForm(None, []))


@tournament_desk()
def repair_page(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = state_of(tournament)
    if not (round_ := state.round(number)) or round_.is_free:
        raise Http404
    return render_desk(request, tournament, "desk/rounds/repair.html", _seating_context(state, round_))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:round")
def enter_totals(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse | None:
    state = state_of(tournament)
    if not (round_ := state.round(number)) or not round_.published:
        raise Refusal(
            RefusalCode.NOT_FOUND, _("This game is not in a published round. It may have been re-paired.")
        )
    form = TotalsForm(request.POST, state.games_in(round_))
    if form.is_valid():
        game, score = form.chosen_game, tuple(form.totals.values())
        if game.is_confirmed and score != (game.first_score, game.second_score):
            messages.warning(
                request, _("This table already has a result. To replace it, give a reason and save.")
            )
            return redirect(reverse("desk:game", args=[tournament.slug, game.id], query=form.totals))
        with refusal_shown_on(form):
            version = form.cleaned_data["version"]
            recording.enter_result(request.actor, tournament, game.id, Claim.totals(*score), version=version)
            saved = latest_state(tournament)
            say_result(request, saved, saved.games_by_id[game.id], game)
            return None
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


def _render_results(
    request: DeskRequest, tournament: Tournament, round_: Round, form: TotalsForm
) -> HttpResponse:
    state = state_of(tournament)
    games = state.games_in(round_)
    unseated = field.unseated(state, round_) if round_ == state.rounds[-1] else []
    context = {
        "round": round_,
        "games": games,
        "form": form,
        "clean_sheets": [game.id for game in clean_sheets(state)],
        "unseated": unseated if state.missing or len(unseated) > 1 else [],
        "can_be_paired": len(unseated) + sum(game.kind == "bye" for game in games) > 1,
        "is_open": bool(state.missing_in(round_)),
    }
    return render_desk(
        request, tournament, "desk/rounds/round.html", context | _finals_context(state, round_)
    )


def _finals_context(state: State, round_: Round) -> dict[str, Any]:
    if not round_.is_finals:
        return {}
    offers = replacing.on_offer(state)
    return finals_context(state) | {
        "offers": offers,
        "offers_for_leavers": [offer for offer in offers if offer.leaver.withdrawn],
        "undoable": replacing.undoable(state),
    }


def _seating_context(state: State, round_: Round) -> dict[str, Any]:
    notes = dict(round_.pairings.values_list("pk", "notes"))
    games, unseated = state.games_in(round_), field.unseated(state, round_)
    qualified = [state.entrants[number] for number in round_.qualifiers if number in state.entrants]
    return {
        "round": round_,
        **_finals_context(state, round_),
        "finalists": qualified,
        "not_checked_in": labels.listed(unseen) if (unseen := door.seated_unseen(state, round_)) else "",
        "unanswered": entries.count_pending(state.tournament) if round_.number == 1 else 0,
        "resting": [entrant for entrant in qualified if not state.game_of(entrant, round_)],
        "rows": [(game, [labels.note(state, *note) for note in notes.get(game.id, [])]) for game in games],
        "lines": lines_by_number(state) if state.published else {},
        "unseated": unseated,
        "free": [entrant for entrant in state.active if field.can_be_reseated(state, entrant, round_)],
        "has_bye": any(game.kind == "bye" for game in games),
        "tied_at_the_cut": finalists.tied_at_the_cut(state)
        if round_.qualifiers and not round_.published
        else [],
    }
