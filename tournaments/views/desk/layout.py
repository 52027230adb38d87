"""What every desk page of a tournament shares: the frame, the next step, and its buttons' writes."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Job, Tournament
from tournaments.selectors import findings, progress
from tournaments.selectors.field import is_stale
from tournaments.selectors.state_cache import state_of
from tournaments.views.contexts import number_or_none
from tournaments.views.guards import attempt


def render_desk(
    request: HttpRequest, tournament: Tournament, name: str, context: dict[str, Any]
) -> HttpResponse:
    state = state_of(tournament)
    shared = {
        "state": state,
        "tournament": tournament,
        "desk": f"/desk/t/{tournament.slug}/",
        "step": progress.next_step(state),
        "next_number": len(state.published) + 1,
        "is_stale": state.draft and is_stale(state, state.draft),
        "queue_length": len(findings.queue(state)),
        "undecided": len(findings.at_stake(state)),
        "is_rechecking": tournament.jobs.filter(state__in=[Job.State.WAITING, Job.State.RUNNING]).exists(),
    }
    return render(request, f"desk/{name}.html", shared | context)


def posted(request: HttpRequest, form_name: str) -> Any:
    """The data for the one of a page's forms whose button was pressed."""
    return request.POST if request.POST.get("action") == form_name else None


def posted_number(request: HttpRequest, name: str) -> int:
    if (number := number_or_none(request.POST.get(name, "").strip())) is None:
        raise Refusal(RefusalCode.INVALID, _("Nothing was changed: a choice or a number is missing."))
    return number


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    return [number for text in request.POST.getlist(name) if (number := number_or_none(text)) is not None]


def posted_version(request: HttpRequest) -> int | None:
    text = request.POST.get("version", "")
    return int(text) if text.isdecimal() and len(text) < 12 else None


def act(request: HttpRequest, writes: Mapping[str, Callable[[], object]]) -> bool:
    """Make the write that the pressed button names."""
    write = writes.get(request.POST.get("action", ""))
    return attempt(request, write) if write else False


def back(request: HttpRequest, route: str, *arguments: object) -> HttpResponse:
    """To the page that the button was on, where it says so."""
    if url_has_allowed_host_and_scheme(origin := request.POST.get("next", ""), None) and origin[0] == "/":
        return redirect(origin)
    return redirect(route, *arguments)
