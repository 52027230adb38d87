"""The prize list, and changing what it offers."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from tournaments.forms.setup.settings import ClubPairForm, PrizeForm, RewardForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.entrants import clubs
from tournaments.services.results import evidence_elsewhere
from tournaments.services.setup import prizes
from tournaments.services.writing import locked
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.contexts import prizes_context
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def prizes_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_prizes(request, tournament, PrizeForm(None, state_of(tournament)))


@tournament_desk()
@action("desk:prizes")
def add_prize(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = PrizeForm(request.POST, state_of(tournament))
    if form.is_valid():
        with refusal_shown_on(form):
            prizes.add_prize(request.actor, tournament, **form.cleaned_data)
            return None
    return _render_prizes(request, tournament, form)


@tournament_desk()
@action("desk:prizes")
def set_reward(request: DeskRequest, tournament: Tournament, prize_id: int) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = RewardForm(request.POST, get_object_or_404(tournament.prizes, pk=prize_id))
        if form.is_valid():
            with refusal_shown_on(form):
                prizes.set_reward(request.actor, tournament, prize_id, form.cleaned_data["reward"])
                say_saved(request)
                return None
    return _render_prizes(request, tournament, PrizeForm(None, state_of(tournament)), {prize_id: form})


@tournament_desk()
@action("desk:prizes")
def remove_prize(request: DeskRequest, tournament: Tournament, prize_id: int) -> None:
    prizes.remove_prize(request.actor, tournament, prize_id)


@tournament_desk()
@action("desk:prizes")
def raise_prize(request: DeskRequest, tournament: Tournament, prize_id: int) -> None:
    prizes.raise_prize(request.actor, tournament, prize_id)


@tournament_desk()
@action("desk:prizes")
def join_clubs(request: DeskRequest, tournament: Tournament) -> None:
    clubs.join_clubs(request.actor, tournament, **read_input(ClubPairForm, request))


@tournament_desk()
@action("desk:prizes")
def tell_clubs_apart(request: DeskRequest, tournament: Tournament) -> None:
    clubs.tell_clubs_apart(request.actor, tournament, **read_input(ClubPairForm, request))


@tournament_desk()
@action("desk:prizes")
def waive_evidence(request: DeskRequest, tournament: Tournament) -> None:
    evidence_elsewhere.waive(request.actor, tournament)


def _render_prizes(
    request: DeskRequest,
    tournament: Tournament,
    form: PrizeForm,
    sent: Mapping[int, RewardForm] | None = None,
) -> HttpResponse:
    state = state_of(tournament)
    context = prizes_context(state)
    is_asked = "edit" in request.GET or bool(form.errors or sent)
    context |= {
        "form": form,
        "rows": [
            (one, (sent or {}).get(one.prize.pk) or RewardForm(None, one.prize)) for one in context["awards"]
        ],
        # Once the prizes are final, the page is for reading them out.
        "is_editing": request.is_organiser and (is_asked or not context["is_finished"]),
    }
    return render_desk(request, tournament, "desk/ranks/prizes.html", context)
