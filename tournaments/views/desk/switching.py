"""The links that lead from a desk page to the same kind of page in the festival's other events."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from tournaments.models import Tournament

# The festival's page that does for every event what a tournament's does for one.
FOR_THE_FESTIVAL = {
    "desk:referee": "desk:festival_referee",
    "desk:photos": "desk:festival_photos",
    "desk:hall": "desk:festival_hall",
}
FOR_AN_EVENT = {whole: own for own, whole in FOR_THE_FESTIVAL.items()} | {"desk:door": "desk:players"}


class SwitchLink(NamedTuple):
    """A link to an event's desk or, with no event, to the whole festival's."""

    event: Tournament | None
    address: str
    is_current: bool


def switch_from(
    request: HttpRequest, events: Sequence[Tournament], here: Tournament | None = None
) -> list[SwitchLink]:
    """Link to the festival and to each of several events, from a page of `here` or of the festival."""
    if len(events) < 2:
        return []
    kind = _kind_of_page(getattr(request, "page_path", request.path))
    own = kind if here else FOR_AN_EVENT.get(kind, "desk:start")
    whole = FOR_THE_FESTIVAL.get(own, "desk:festival")
    return [
        SwitchLink(None, reverse(whole, args=[events[0].festival.slug]), not here),
        *(SwitchLink(event, reverse(own, args=[event.slug]), event == here) for event in events),
    ]


def _kind_of_page(path: str) -> str:
    """Name the nearest page, at or above this one, that every event has: for a game, the rounds."""
    while path := path.rstrip("/"):
        with suppress(Resolver404):
            page = resolve(f"{path}/")
            if page.kwargs.keys() == {"slug"} and not hasattr(page.func, "is_action"):
                return page.view_name
        path = path.rpartition("/")[0]
    return "desk:start"
