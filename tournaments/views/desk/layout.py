"""The frame that every desk page of a tournament shares, with its next step."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.ruling_words import ruling_sentence
from tournaments.models import Job, Tournament
from tournaments.selectors.evidence import photos
from tournaments.selectors.evidence.open_matters import in_the_way
from tournaments.selectors.finals import knockout
from tournaments.selectors.results import findings
from tournaments.selectors.rounds import free_play, schedule
from tournaments.selectors.rounds.field import is_stale
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup import progress
from tournaments.selectors.setup.festivals import events_with
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.rounds.obstacles import obstacle_to_a_round
from tournaments.views.desk.printed_codes import dead_codes
from tournaments.views.desk.switching import switch_from
from tournaments.wording import finals_notes, labels

LEADING_TO_A_ROUND = (progress.NextStep.PAIR, progress.NextStep.PAIR_FINALS, progress.NextStep.PUBLISH)


def render_desk(
    request: HttpRequest, tournament: Tournament, template: str, context: dict[str, Any]
) -> HttpResponse:
    events = context.get("switch_events") or events_with(tournament)
    shared = step_context(state_of(tournament)) | dead_codes(request, tournament) | {"tournament": tournament}
    return render(request, template, shared | {"switch": switch_from(request, events, tournament)} | context)


def step_context(state: State) -> dict[str, Any]:
    """Gather what `desk/next_step.html` shows, on a tournament's pages and on its festival's."""
    job = findings.last_recheck(state)
    return {
        "state": state,
        "tournament": state.tournament,
        "step": (step := progress.next_step(state)),
        **(_before_a_round(state) if step in LEADING_TO_A_ROUND else {}),
        "is_taking_entries": _is_taking_entries(state),
        "waiting_count": len(free_play.waiting(state)),
        "next_number": len(state.published) + 1,
        "is_stale": state.draft and is_stale(state, state.draft),
        "queue_length": len(findings.queue(state)),
        "photos_to_confirm": photos.count_to_confirm(state),
        "undecided": len(findings.winners_at_stake(state)),
        "is_rechecking": job and job.state in (Job.State.WAITING, Job.State.RUNNING),
        "contested": [game for game in state.games if game.contested],
        "in_the_way": in_the_way(state),
        "finals_come_next": schedule.finals_come_next(state),
    }


def say_result(
    request: HttpRequest, state: State, saved: Game, before: Game, *, with_event: bool = False
) -> None:
    """Read back a result as it now counts, with whatever about it is not as it was typed."""
    event = [state.tournament.name] if with_event else []
    table = [f"{_('Table')} {saved.table}"] if saved.table else []
    messages.success(request, " · ".join([*event, *table, labels.result_sentence(saved)]))
    if saved.first.number != before.first.number:
        messages.info(request, _("%(name)s started.") % {"name": saved.first})
    for ruling in findings.score_rulings(state, saved):
        messages.info(request, ruling_sentence(ruling))
    if note := finals_notes.current_match_note(state, saved):
        messages.info(request, note)
    if saved.has_outdated_rulings:
        messages.warning(
            request,
            _("A ruling no longer fits this sheet. It keeps its points until the referee reviews it."),
        )
    elif findings.awaits_referee(state, saved):
        messages.warning(request, _("This sheet has findings. It is in the referee’s queue."))


def _before_a_round(state: State) -> dict[str, object]:
    """Tell what stops the next round from being paired: an obstacle, or finalists who would all forfeit."""
    leavers, obstacle = knockout.forfeiting_next(state), obstacle_to_a_round(state)
    return {
        "forfeiting": labels.listed(leavers) if leavers else "",
        "obstacle": obstacle and obstacle.message,
    }


def _is_taking_entries(state: State) -> bool:
    """Whether the day of the tournament is still to come, so that pairing is not yet the thing to do."""
    tournament = state.tournament
    if state.rounds or any(entrant.checked_in for entrant in state.active):
        return False
    return tournament.date > timezone.localdate() if tournament.date else tournament.is_open_to_sign_ups
