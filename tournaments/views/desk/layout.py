"""The frame that every desk page of a tournament shares, with its next step."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Job, Tournament
from tournaments.selectors import findings, progress
from tournaments.selectors.field import is_stale
from tournaments.selectors.state_cache import state_of


def render_desk(
    request: HttpRequest, tournament: Tournament, name: str, context: dict[str, Any]
) -> HttpResponse:
    state = state_of(tournament)
    shared = {
        "state": state,
        "tournament": tournament,
        "is_desk": True,
        "step": progress.next_step(state),
        "next_number": len(state.published) + 1,
        "is_stale": state.draft and is_stale(state, state.draft),
        "queue_length": len(findings.queue(state)),
        "undecided": len(findings.at_stake(state)),
        "is_rechecking": tournament.jobs.filter(state__in=[Job.State.WAITING, Job.State.RUNNING]).exists(),
    }
    return render(request, f"desk/{name}.html", shared | context)
