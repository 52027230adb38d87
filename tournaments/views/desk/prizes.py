"""The prize list, and changing what it offers."""

from django.http import HttpResponse

from tournaments.forms.settings import PrizeForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.setup import prizes
from tournaments.views.actions import action, refusal_shown_on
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
def remove_prize(request: DeskRequest, tournament: Tournament, prize_id: int) -> None:
    prizes.remove_prize(request.actor, tournament, prize_id)


@tournament_desk()
@action("desk:prizes")
def raise_prize(request: DeskRequest, tournament: Tournament, prize_id: int) -> None:
    prizes.raise_prize(request.actor, tournament, prize_id)


def _render_prizes(request: DeskRequest, tournament: Tournament, form: PrizeForm) -> HttpResponse:
    return render_desk(request, tournament, "prizes", {"form": form, **prizes_context(state_of(tournament))})
