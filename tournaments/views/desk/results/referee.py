"""The referee's queue, and what the last recheck changed."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from games.engine import Finding
from games.messages import describe
from games.photos import is_available
from tournaments.forms.setup.words import TickedWordsForm
from tournaments.models import Job, Role, Tournament
from tournaments.selectors.evidence import photos, stakes
from tournaments.selectors.results import findings
from tournaments.selectors.results.tallies import tallies_of
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import rechecks, rulings
from tournaments.views.actions import action, read_input
from tournaments.views.desk.layout import render_desk
from tournaments.views.desk.results.case_files import case_files
from tournaments.views.guards import DeskRequest, tournament_desk

SHEETS_PER_PAGE = 10
LINKS_SHOWN = 60


@tournament_desk(Role.SCOREKEEPER)
def queue_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    page = Paginator(findings.queue(state), SHEETS_PER_PAGE).get_page(request.GET.get("page"))
    job = findings.last_recheck(state)
    context = {
        "page": page,
        "cases": case_files(state, page),
        "unknown_words": _unknown_words(state),
        "to_type": stakes.sheets_in_turn(state),
        "photos": photos.of_games(page),
        "uses_photos": is_available() or tournament.photos.exists(),
        "for_information": findings.for_information(state),
        "job": job,
        "report": _recheck_report(state, job) if job else [],
        "links_shown": f":{LINKS_SHOWN}",
    }
    return render_desk(request, tournament, "desk/results/referee.html", context)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_words(request: DeskRequest, tournament: Tournament) -> None:
    rulings.accept_queried_words(request.actor, tournament, read_input(TickedWordsForm, request)["word"])


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def recheck_again(request: DeskRequest, tournament: Tournament) -> None:
    rechecks.recheck_again(request.actor, tournament)


def _unknown_words(state: State) -> list[tuple[str, int]]:
    tallies = tallies_of(state, findings.open_to_rulings_on_words(state))
    return sorted(Counter(word for tally in tallies.values() for word in tally.unlisted_words).items())


def _recheck_report(state: State, job: Job) -> list[tuple[Game, list[str]]]:
    """List each game that a recheck changed, with a sentence for each change."""
    told: dict[int, list[str]] = {}
    for change in job.outcome.get("changes", []):
        if game := state.games_by_id.get(change["game"]):
            # The seats may have been swapped since.
            names = {side: str(state.entrants.get(number, "")) for side, number in change["sides"].items()}
            sentences = told.setdefault(game.id, [])
            for kind, sentence in (("new", _("New: %(finding)s")), ("gone", _("No longer: %(finding)s"))):
                sentences += [
                    sentence % {"finding": describe(Finding.from_json(one), names)} for one in change[kind]
                ]
            sentences += [str(_("A ruling no longer fits."))] if change["outdated"] else []
    return [(state.games_by_id[pk], sentences) for pk, sentences in told.items()]
