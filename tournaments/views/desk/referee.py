from collections import Counter
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Ruling
from games.refereeing import Case
from tournaments.models import Role, Tournament
from tournaments.selectors import findings
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import rulings
from tournaments.services.setup import word_lists
from tournaments.views.desk.case_files import case_files
from tournaments.views.desk.layout import act, back, posted_version, render_desk
from tournaments.views.guards import DeskRequest, tournament_desk

SHEETS_PER_PAGE = 10
LINKS_SHOWN = 60


@tournament_desk(Role.SCOREKEEPER)
def queue(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    words = request.POST.getlist("word")
    if act(request, {"accept-words": lambda: word_lists.accept_words(request.actor, tournament, words)}):
        return redirect(request.path)
    state = state_of(tournament)
    page = Paginator(findings.queue(state), SHEETS_PER_PAGE).get_page(request.GET.get("page"))
    job = tournament.jobs.order_by("id").last()
    changed = (state.games_by_id.get(game_id) for game_id in job.outcome.get("changed", [])) if job else ()
    context = {
        "page": page,
        "cases": case_files(state, page),
        "unknown_words": _unknown_words(state),
        "to_type": findings.sheets_to_type(state),
        "for_information": findings.for_information(state),
        "job": job,
        "changed": [game for game in changed if game],
        "links_shown": f":{LINKS_SHOWN}",
    }
    return render_desk(request, tournament, "referee", context)


def _unknown_words(state: State) -> list[tuple[str, int]]:
    book = rule_book(state.tournament)
    sheets = findings.sheets_of(game for game in findings.queue(state) if game.has_words)
    queries = (query for _game, sheet in sheets for query in Case.of(sheet, book).queries)
    return sorted(Counter(query.word for query in queries if query.rests_on_the_list).items())


@tournament_desk(Role.REFEREE)
@require_POST
def rule(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    this, version = (request.actor, tournament, game_id), posted_version(request)
    details = {name: request.POST.get(name, "") for name in ("side", "word", "previous_word", "reason")}
    writes = {
        "accept-everywhere": lambda: word_lists.accept_words(request.actor, tournament, [details["word"]]),
        "undo": lambda: rulings.undo_rulings(*this, version=version),
    }
    for kind in Ruling.Kind.values:
        writes[kind] = partial(
            rulings.make_ruling, request.actor, tournament, game_id, kind, version=version, **details
        )
    if act(request, writes):
        messages.success(request, _("The ruling is recorded."))
    return back(request, "desk:referee", tournament.slug)
