"""What `tables/agenda.html` needs, on the public home page and on the desk's."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import QueryDict

from tournaments.models import Festival
from tournaments.selectors.hall.agenda import EventState, agenda
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED


def agenda_context(festivals: QuerySet[Festival], query: QueryDict) -> dict[str, Any]:
    found = agenda(festivals)
    page = Paginator(found.others, TOURNAMENTS_LISTED).get_page(query.get("page"))
    return {
        "today": _by_festival(found.today),
        "coming": _by_festival(found.coming),
        "past": _by_festival(map(EventState, page)),
        "page": page,
        "is_overflowing": found.is_overflowing,
        "is_past_open": "page" in query or not (found.today or found.coming),
    }


def _by_festival(events: Iterable[EventState]) -> list[tuple[Festival | None, list[EventState]]]:
    """Group events under their festival. Lone tournaments that follow each other share a list with none."""
    groups: list[tuple[Festival | None, list[EventState]]] = []
    for event in events:
        festival = event.tournament.festival if event.tournament.has_siblings else None  # type: ignore[attr-defined]
        within = groups if festival else groups[-1:]
        if group := next((listed for owner, listed in within if owner == festival), None):
            group.append(event)
        else:
            groups.append((festival, [event]))
    return groups
