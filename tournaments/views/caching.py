"""Decorators that build a public page once for each revision, language and URL, so it is never stale."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments.models import Festival
from tournaments.selectors.entrants.own_entries import EntryAddress
from tournaments.selectors.hall.own_day import MOST_ENTRIES
from tournaments.selectors.state_cache import shared_state
from tournaments.web.page_cache import respond_from_cache

PageView = Callable[..., HttpResponse]


def _cached(
    sql: str, load: Callable[[int, str], object], *, follows_the_day: bool = False
) -> Callable[[PageView], PageView]:
    def decorate(view: PageView) -> PageView:
        @wraps(view)
        def cached(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            # The revision is read first, so a page is never older than the revision it is filed under.
            read_at = time.monotonic()
            with connection.cursor() as cursor:
                cursor.execute(sql, [slug])
                rows = cursor.fetchall()
            if not rows:
                raise Http404
            pk, revision, *_others = rows[0]
            version = repr((rows, timezone.localdate()) if follows_the_day else rows)
            return respond_from_cache(
                request, version, read_at, lambda: view(request, load(pk, revision), **kwargs)
            )

        return require_safe(cached)

    return decorate


def _festival(pk: int, _revision: str) -> Festival:
    return Festival.objects.get(pk=pk)


# In SQL, since every poll runs one of these, and the ORM would take longer to write it than to answer it.
_OF_TOURNAMENT = "SELECT id, revision FROM tournaments_tournament WHERE slug = %s"
_OF_TOURNAMENTS = "SELECT slug, id, revision FROM tournaments_tournament WHERE slug IN ({}) ORDER BY id"
_OF_FESTIVAL = "SELECT id, revision FROM tournaments_festival WHERE slug = %s"
_WITH_LIVE_GAMES = """
    SELECT tournament.id, tournament.revision, live.version FROM tournaments_tournament tournament
    LEFT JOIN tournaments_livegame live ON live.tournament_id = tournament.id AND live.is_on_stage
    WHERE tournament.slug = %s ORDER BY live.id
"""

# The view gets the state, or the festival, in place of its slug.
# It must not read the visitor's session, cookies or CSRF token.
public_page = _cached(_OF_TOURNAMENT, shared_state)
# Which of a festival's events are shown also depends on the day.
public_festival_page = _cached(_OF_FESTIVAL, _festival, follows_the_day=True)
# Like `public_page`, but also built again after each move of a game on the stage.
live_page = _cached(_WITH_LIVE_GAMES, shared_state)


def entries_page(view: PageView) -> PageView:
    """Cache a page about the entries that its address names, as in `?in=open.12.a41f07&in=blitz.3.09c2e1`.

    The view gets each `EntryAddress` with its state, or with None if the tournament is gone.
    """

    @wraps(view)
    def cached(request: HttpRequest) -> HttpResponse:
        asked = [one for one in map(EntryAddress.read, request.GET.getlist("in")[:MOST_ENTRIES]) if one]
        slugs, read_at = [one.slug for one in asked] or [""], time.monotonic()
        with connection.cursor() as cursor:
            cursor.execute(_OF_TOURNAMENTS.format(", ".join(["%s"] * len(slugs))), slugs)
            rows = {slug: (pk, revision) for slug, pk, revision in cursor.fetchall()}

        def build() -> HttpResponse:
            states = {slug: shared_state(*row) for slug, row in rows.items()}
            return view(request, [(one, states.get(one.slug)) for one in dict.fromkeys(asked)])

        # Which entry comes first also depends on the day.
        return respond_from_cache(request, repr((rows, timezone.localdate())), read_at, build)

    return require_safe(cached)
