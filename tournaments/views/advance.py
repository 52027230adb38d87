"""Telling a page how far its long request has got.

`progress.js` sends a random ticket with a form, and asks about it until the next page comes. The answer is
kept in a file, since the work may be in another process, and may hold the database.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from django.core.cache import caches
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.runtime.long_work import Advance, WorkStep, reporting

TICKET_FIELD = "progress_ticket"
ENDED = "ended"
_TICKET = re.compile("[0-9a-f]{32}")


def with_progress(request: HttpRequest, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Make the response, and meanwhile let the page that asked for it follow the work."""
    ticket = (request.POST or request.GET).get(TICKET_FIELD, "")
    if not _TICKET.fullmatch(ticket):
        return respond()
    told: list[Advance | str] = []

    def tell(news: Advance | str) -> None:
        told.append(news)
        with suppress(OSError):  # A full disk must not stop the work.
            caches["progress"].set(ticket, news)

    with reporting(tell):
        response = respond()
    # After a download no other page comes.
    if told or response.has_header("Content-Disposition"):
        tell(ENDED)
    return response


@never_cache
@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    """Answer with the step and the count of the work that a ticket follows.

    It reads no session, and so does not wait for a database that the work may hold.
    """
    news = None
    with suppress(OSError):
        news = (
            caches["progress"].get(ticket) if _TICKET.fullmatch(ticket := request.GET.get("of", "")) else None
        )
    if news == ENDED:
        return JsonResponse({"has_ended": True})
    step, done, total = news or Advance(WorkStep.WORKING)
    return JsonResponse({"has_ended": False, "step": step.label, "done": done, "total": total})
