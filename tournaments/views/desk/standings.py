from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.models import Scoresheet
from tournaments.models import Prize, Role, Tournament
from tournaments.selectors import findings, progress
from tournaments.selectors.prizes import awards
from tournaments.selectors.standings import categories
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.setup import prizes
from tournaments.views import contexts
from tournaments.views.desk.layout import act, posted, posted_number, render_desk
from tournaments.views.guards import DeskRequest, submit, tournament_desk


class PrizeForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Prize
        fields = ["kind", "place", "category", "reward"]

    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data)
        choices = [("", _("Everyone")), *((name, name) for name in categories(state))]
        self.fields["category"].widget = forms.Select(choices=choices)


@tournament_desk(Role.SCOREKEEPER)
def standings(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    context = contexts.standings_context(state, request.GET) | contexts.finals_context(state)
    return render_desk(request, tournament, "standings", context)


@tournament_desk(Role.SCOREKEEPER)
def prize_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state, actor = state_of(tournament), request.actor
    form = PrizeForm(posted(request, "add"), state)
    writes = {
        "remove": lambda: prizes.remove_prize(actor, tournament, posted_number(request, "prize")),
        "raise": lambda: prizes.raise_prize(actor, tournament, posted_number(request, "prize")),
    }
    if submit(form, lambda: prizes.add_prize(actor, tournament, **form.cleaned_data)) or act(request, writes):
        return redirect(request.path)
    return render_desk(request, tournament, "prizes", {"form": form, **prizes_context(state)})


def prizes_context(state: State) -> dict[str, Any]:
    return {
        "awards": awards(state),
        "is_finished": progress.is_finished(state),
        "at_stake": findings.at_stake(state, Scoresheet.Stake.SCORE),
    }
