"""A round as the desk sees it: a draft to look over, or tables whose results are coming in."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from games.forms import score_field
from tournaments import labels
from tournaments.models import Role, Round, Tournament
from tournaments.selectors import field, finals, standings
from tournaments.selectors.games import Game, GameProgress
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.views.desk.layout import posted, posted_version, render_desk
from tournaments.views.guards import DeskRequest, submit, tournament_desk


class TotalsForm(forms.Form):
    table = forms.IntegerField(
        label=_("Table"),
        widget=forms.TextInput(
            {"class": "score", "inputmode": "numeric", "autocomplete": "off", "autofocus": True}
        ),
    )
    first_score = score_field(_("First score"), required=True)
    second_score = score_field(_("Second score"), required=True)
    # The game whose names the desk saw, in case the table has since been given to another.
    game = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, games: list[Game]) -> None:
        super().__init__(data)
        self.games = {game.table: game for game in games if game.table}

    def clean(self) -> None:
        if "table" in self.cleaned_data:
            game = self.games.get(self.cleaned_data["table"])
            if not game:
                self.add_error("table", _("This round has no such table."))
            elif self.cleaned_data.get("game") not in (None, game.id):
                self.add_error("table", _("This table has just been paired again. Check the names."))


@tournament_desk(Role.SCOREKEEPER)
def start(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return redirect("desk:rounds" if state_of(tournament).rounds else "desk:players", tournament.slug)


@tournament_desk(Role.SCOREKEEPER)
def latest(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if rounds := state_of(tournament).rounds:
        return redirect("desk:round", tournament.slug, rounds[-1].number)
    return render_desk(request, tournament, "no_round", {})


@tournament_desk(Role.SCOREKEEPER)
def one_round(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = state_of(tournament)
    if not (round_ := state.round(number)):
        return redirect("desk:rounds", tournament.slug)
    if not round_.published:
        return render_desk(request, tournament, "draft", _seating(state, round_))
    games = state.games_in(round_)
    form = TotalsForm(posted(request, "save"), games)
    if form.is_valid() and (saved := _save_totals(request, tournament, form)):
        return saved
    unseated = field.unseated(state, round_) if round_ == state.rounds[-1] else []
    context = {
        "round": round_,
        "games": games,
        "form": form,
        "clean_sheets": sum(game.progress == GameProgress.SUBMITTED for game in state.missing),
        "unseated": unseated if state.missing or len(unseated) > 1 else [],
        "can_be_paired": len(unseated) + sum(game.kind == "bye" for game in games) > 1,
        "is_open": bool(state.missing_in(round_)),
    }
    return render_desk(request, tournament, "round", context)


def _save_totals(request: DeskRequest, tournament: Tournament, form: TotalsForm) -> HttpResponse | None:
    game = form.games[form.cleaned_data["table"]]
    totals = {name: form.cleaned_data[name] for name in ("first_score", "second_score")}
    score = tuple(totals.values())
    if game.is_confirmed and score != (game.first_score, game.second_score):
        messages.warning(
            request, _("This table already has a result. To replace it, give a reason and save.")
        )
        return redirect(f"{reverse('desk:game', args=[tournament.slug, game.id])}?{urlencode(totals)}")
    claim, version = Claim.totals(*score), posted_version(request)
    if not submit(
        form, lambda: recording.enter_result(request.actor, tournament, game.id, claim, version=version)
    ):
        return None
    messages.success(request, f"{_('Table')} {game.table} · {labels.score_sentence(game.entrants, score)}")
    return redirect(request.path)


@tournament_desk()
def repair(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = state_of(tournament)
    if not (round_ := state.round(number)):
        raise Http404
    return render_desk(request, tournament, "repair", _seating(state, round_))


def _seating(state: State, round_: Round) -> dict[str, Any]:
    notes = dict(round_.pairings.values_list("pk", "notes"))
    games, unseated = state.games_in(round_), field.unseated(state, round_)
    return {
        "round": round_,
        "rows": [(game, [labels.note(state, *note) for note in notes.get(game.id, [])]) for game in games],
        "lines": standings.lines_by_number(state) if state.published else {},
        "unseated": unseated,
        "free": [entrant for entrant in state.active if field.is_free(state, entrant, round_)],
        "has_bye": any(game.kind == "bye" for game in games),
        "is_tied_at_the_cut": round_.is_finals
        and not finals.finals_rounds(state)
        and finals.is_tied_at_the_cut(state),
    }
