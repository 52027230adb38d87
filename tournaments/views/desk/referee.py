"""The referee's queue, and the rulings made from it."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from games.models import Ruling
from games.refereeing import Case
from tournaments.forms.fields import VersionForm
from tournaments.forms.results import RulingForm
from tournaments.forms.words import TickedWordsForm
from tournaments.models import Role, Tournament
from tournaments.selectors import findings
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import rulings
from tournaments.services.setup import word_lists
from tournaments.views.actions import action, read_input
from tournaments.views.desk.case_files import case_files
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk

SHEETS_PER_PAGE = 10
LINKS_SHOWN = 60


@tournament_desk(Role.SCOREKEEPER)
def queue_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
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


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_words(request: DeskRequest, tournament: Tournament) -> None:
    word_lists.accept_words(request.actor, tournament, read_input(TickedWordsForm, request)["word"])


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def strike_word(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.STRIKE)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_word(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.ACCEPT)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def take_recomputed(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.TAKE_RECOMPUTED)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def keep_signed(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.KEEP_SIGNED)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_everywhere(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    word_lists.accept_words(request.actor, tournament, [read_input(RulingForm, request)["word"]])
    messages.success(request, _("The ruling is recorded."))


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def undo_rulings(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    rulings.undo_rulings(request.actor, tournament, game_id, **read_input(VersionForm, request))
    messages.success(request, _("The ruling is recorded."))


def _rule(request: DeskRequest, tournament: Tournament, game_id: int, kind: Ruling.Kind) -> None:
    rulings.make_ruling(request.actor, tournament, game_id, kind, **read_input(RulingForm, request))
    messages.success(request, _("The ruling is recorded."))


def _unknown_words(state: State) -> list[tuple[str, int]]:
    book = rule_book(state.tournament)
    sheets = findings.sheets_of(game for game in findings.queue(state) if game.has_words)
    queries = (query for _game, sheet in sheets for query in Case.of(sheet, book).queries)
    return sorted(Counter(query.word for query in queries if query.rests_on_the_list).items())
