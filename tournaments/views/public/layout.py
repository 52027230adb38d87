from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from tournaments.selectors.state import State


def render_public(request: HttpRequest, state: State, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render without the context processors, so that nothing of one visitor's can reach the cache."""
    shared = {
        "request": request,
        "state": state,
        "tournament": state.tournament,
        "has_links": True,
        # A poll needs only the part of the page that changes.
        "layout": "public/polled.html" if "poll" in request.GET else "public/base.html",
    }
    return HttpResponse(render_to_string(template, shared | context))
