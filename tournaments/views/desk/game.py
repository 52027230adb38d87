"""One game at the desk: its sheet, what the table sent, and the ways to put it right."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.display import draw_boards
from games.forms import DeskSheetForm
from tournaments import labels, limits
from tournaments.models import Role, Submission, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors import findings
from tournaments.selectors.games import Game
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.views import sheet_preview
from tournaments.views.contexts import number_or_none
from tournaments.views.desk.case_files import case_files
from tournaments.views.desk.layout import act, back, posted, posted_version, render_desk
from tournaments.views.guards import DeskRequest, submit, tournament_desk


def _reason_field() -> forms.CharField:
    return forms.CharField(
        label=_("Reason, if this changes the result"), required=False, max_length=limits.TEXT
    )


class ResultForm(DeskSheetForm):
    reason = _reason_field()


class UnplayedForm(forms.Form):
    kind = forms.ChoiceField(label=_("Result"), widget=forms.RadioSelect)
    spread = forms.IntegerField(
        label=_("Spread, if not the usual one"),
        required=False,
        min_value=-limits.SCORE,
        max_value=limits.SCORE,
    )
    reason = _reason_field()

    def __init__(self, data: Any, game: Game) -> None:
        initial = {"kind": game.kind, "spread": None if game.second else game.first_score}
        super().__init__(data, prefix="unplayed", initial=initial)
        choices: list[Any] = [
            (kind.value, labels.KINDS[kind])
            for kind in (ResultKind.BYE, ResultKind.ABSENT, ResultKind.FORFEIT)
        ]
        if game.second:
            del self.fields["spread"]
            choices = [
                (ResultKind.FIRST_FORFEIT.value, _("Forfeit by %(name)s") % {"name": game.first}),
                (ResultKind.SECOND_FORFEIT.value, _("Forfeit by %(name)s") % {"name": game.second}),
                (ResultKind.DOUBLE_FORFEIT.value, labels.KINDS[ResultKind.DOUBLE_FORFEIT]),
            ]
        self.fields["kind"].choices = choices  # type: ignore[attr-defined]
        if not game.is_confirmed:
            del self.fields["reason"]


def _find(tournament: Tournament, game_id: int) -> tuple[State, Game]:
    state = state_of(tournament)
    if game_id not in state.games_by_id:
        raise Http404
    return state, state.games_by_id[game_id]


@tournament_desk(Role.SCOREKEEPER)
def game(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    state, game = _find(tournament, game_id)
    form, unplayed = _sheet_form(request, tournament, game), UnplayedForm(posted(request, "unplayed"), game)

    def enter(claim: Claim, values: dict[str, Any]) -> None:
        version, reason = posted_version(request), values.get("reason", "")
        recording.enter_result(request.actor, tournament, game.id, claim, version=version, reason=reason)

    if posted(request, "save") and submit(form, lambda: enter(Claim(sheet=form.sheet), form.cleaned_data)):
        return _after_saving(request, tournament, game)
    if unplayed.is_valid():
        claim = Claim(unplayed.cleaned_data["kind"], spread=unplayed.cleaned_data.get("spread"))
        if submit(unplayed, lambda: enter(claim, unplayed.cleaned_data)):
            return _after_saving(request, tournament, game)
    context = {
        "game": game,
        "round": state.round(game.round),
        "unplayed": unplayed,
        "cases": case_files(state, [game] if game.is_confirmed else []),
        "sent": [] if game.is_confirmed else _submissions(game),
    }
    return render_desk(request, tournament, "game", context | sheet_preview.sheet_context(form))


def _sheet_form(request: DeskRequest, tournament: Tournament, game: Game) -> ResultForm:
    """A stored sheet is shown as if it had just been typed, so that it comes with its sums and findings."""
    data, files = posted(request, "save"), request.FILES
    if not data:
        stored = ResultForm.values_of(sheet.parsed) if (sheet := findings.sheet_of(game)) else {}
        offered = {name: request.GET[name] for name in ("first_score", "second_score") if name in request.GET}
        data = stored | offered
    return ResultForm(data or None, files or None, names=game.names, book=rule_book(tournament))


def _after_saving(request: DeskRequest, tournament: Tournament, game: Game) -> HttpResponse:
    state = State(tournament)
    saved = state.games_by_id[game.id]
    score = saved.first_score or 0, saved.second_score or 0
    outcome = labels.score_sentence(saved.entrants, score) if saved.is_played else labels.game_result(saved)
    messages.success(request, f"{_('Table')} {game.table} · {outcome}" if game.table else outcome)
    if saved.open_findings:
        messages.warning(request, _("This sheet has findings. It is in the referee’s queue."))
    if "typing" in request.GET:
        place = game.round, game.table or 0
        for later in findings.sheets_to_type(state):
            if (later.round, later.table or 0) > place:
                return redirect(f"/desk/t/{tournament.slug}/rounds/games/{later.id}/?typing")
        return redirect("desk:referee", tournament.slug)
    return redirect("desk:round", tournament.slug, game.round)


def _submissions(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "row": sent,
            "echo": sent.sheet and labels.score_sentence(game.entrants, sent.sheet.signed_score),
            "boards": sent.sheet and draw_boards(sent.sheet.report, game.names, sent.sheet.report.findings),
            "other_started": sent.starter not in (None, game.first.number),
        }
        for sent in Submission.objects.filter(pairing=game.id).select_related("sheet")
    ]


@tournament_desk(Role.SCOREKEEPER)
@require_POST
def preview(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    names = _find(tournament, game_id)[1].names
    return sheet_preview.preview(request, ResultForm(request.POST, names=names, book=rule_book(tournament)))


@tournament_desk(Role.SCOREKEEPER)
@require_POST
def change(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    this, version = (request.actor, tournament, game_id), posted_version(request)
    chosen = number_or_none(request.POST.get("submission"))
    writes = {
        "confirm": lambda: submissions.confirm_result(*this, version=version, submission=chosen),
        "clear": lambda: recording.clear_result(*this, version=version),
        "wrong-names": lambda: recording.fix_wrong_names(*this, version=version),
        "other-started": lambda: recording.fix_starter(*this, version=version),
    }
    if act(request, writes):
        messages.success(request, _("Saved."))
    return back(request, "desk:game", tournament.slug, game_id)
