"""Recording a live game's sheet."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from games.display import Remark
from games.messages import describe
from tournaments.errors import Conflict, Refusal
from tournaments.models import Role, Tournament
from tournaments.selectors.evidence.live import Coverage, coverage_of
from tournaments.selectors.evidence.live_evidence import sum_of_boards
from tournaments.selectors.results import findings
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.stage.forms import EndingForm
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.services import finishing
from tournaments.stage.views.console import back_to_the_list
from tournaments.stage.views.staging import render_live
from tournaments.views.actions import action
from tournaments.views.desk.layout import say_result
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.wording import labels


@tournament_desk(Role.SCOREKEEPER)
def live_ending_page(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    if not (coverage := coverage_of(state_of(tournament), game_id)):
        return back_to_the_list(request, tournament)
    return _render(request, coverage, _form(None, coverage))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_ending")
def record_live_game(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    if not (coverage := coverage_of(state_of(tournament), game_id)):
        return back_to_the_list(request, tournament)
    form = _form(request.POST, coverage)
    if not form.is_valid():
        return _render(request, coverage, form)
    try:
        finishing.finish_game(request.actor, tournament, game_id, **form.ending())
    except Refusal as refusal:
        if isinstance(refusal, Conflict):
            raise  # The form holds old versions, so the page must be drawn afresh.
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
        return _render(request, coverage, form)
    state = latest_state(tournament)
    say_result(request, state, state.games_by_id[game_id], coverage.game)
    return redirect("desk:live_game", tournament.slug, game_id)


def _form(data: QueryDict | None, coverage: Coverage) -> EndingForm:
    """Make the ending's form. Its totals start as any that were signed, else the boards' sums."""
    book, stored = rule_book(coverage.state.tournament), findings.sheet_of(coverage.game)
    score = sum_of_boards(coverage.followed, book)
    # Totals that only added up the moves recorded earlier follow the moves.
    if stored and (coverage.live.recorded_version is None or stored.signed_score != stored.report.scores):
        score = coverage.by_side(stored.signed_score)
    doubts_draws = coverage.report().findings != coverage.report(with_draws=False).findings
    return EndingForm(data, coverage, score, doubts_draws=doubts_draws)


def _render(request: DeskRequest, coverage: Coverage, form: EndingForm) -> HttpResponse:
    tournament, game, names = coverage.state.tournament, coverage.game, coverage.names
    total = sum_of_boards(coverage.followed, rule_book(tournament))
    ruled = findings.sheet_of(game) if game.ruled else None
    context = {
        "coverage": coverage,
        "shown": ShownGame(coverage),
        "form": form,
        "echo": labels.score_sentence(list(names.values()), total),
        "remarks": [Remark.on(one, describe(one, names)) for one in coverage.report().findings],
        "standing": game.status and labels.result_sentence(game),
        "signed": ruled and labels.figures(coverage.by_side(ruled.signed_score)),
    }
    return render_live(request, tournament, "stage/live/ending.html", context)
