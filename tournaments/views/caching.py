"""Public pages are built once per revision, language and URL, so they are cheap and never stale."""

import gzip
import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.models import Festival
from tournaments.network import hall_addresses
from tournaments.selectors.state_cache import shared_state

PageView = Callable[..., HttpResponse]
MOST_BYTES = 24 * 2**20


@dataclass(frozen=True)
class CachedPage:
    compressed: bytes
    headers: dict[str, str]


class PageCache:
    def __init__(self, most_bytes: int) -> None:
        self._pages: OrderedDict[str, CachedPage] = OrderedDict()
        self._room = most_bytes
        self._building = threading.Lock()

    def get(self, key: str, build: Callable[[], HttpResponse]) -> CachedPage | HttpResponse:
        """Return the kept page, or build it. Only a plain success is kept."""
        if page := self._pages.get(key):
            return page
        # One builder at a time: when a result comes in, a hall of phones asks for the same page at once.
        with self._building:
            if page := self._pages.get(key):
                return page
            response = build()
            if response.status_code != 200:
                return response
            page = self._pages[key] = CachedPage(gzip.compress(response.content, 5), dict(response.headers))
            self._room -= len(page.compressed)
            while self._room < 0:
                self._room += len(self._pages.popitem(last=False)[1].compressed)
            return page


_pages = PageCache(MOST_BYTES)
# Apart, so that no page waits while a large workbook is built.
_files = PageCache(MOST_BYTES)


def _respond(
    cache: PageCache, request: HttpRequest, revision: str, build: Callable[[], HttpResponse]
) -> HttpResponse:
    # The QR codes hold the host, or the laptop's address.
    place = request.get_host(), hall_addresses(), request.get_full_path()
    parts = (settings.JARNAC_VERSION, revision, get_language(), place)
    etag = f'W/"{hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()}"'
    response: HttpResponse
    if etag in request.headers.get("If-None-Match", ""):
        response = HttpResponseNotModified()
    elif isinstance(page := cache.get(etag, build), HttpResponse):
        return page
    elif "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(page.compressed, headers=page.headers | {"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(page.compressed), headers=page.headers)
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def _cached(sql: str, load: Callable[[int, str], object], cache: PageCache) -> Callable[[PageView], PageView]:
    def decorate(view: PageView) -> PageView:
        @wraps(view)
        def cached(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            # The revision is read first, so a page is never older than the revision it is filed under.
            with connection.cursor() as cursor:
                cursor.execute(sql, [slug])
                found = cursor.fetchone()
            if not found:
                raise Http404
            return _respond(cache, request, found[1], lambda: view(request, load(*found), **kwargs))

        return require_safe(cached)

    return decorate


def _festival(pk: int, _revision: str) -> Festival:
    return Festival.objects.get(pk=pk)


# In SQL, since every poll runs one of these, and the ORM would take longer to write it than to answer it.
_OF_TOURNAMENT = (
    "SELECT t.id, f.revision FROM tournaments_tournament t "
    "JOIN tournaments_festival f ON f.id = t.festival_id WHERE t.slug = %s"
)
_OF_FESTIVAL = "SELECT id, revision FROM tournaments_festival WHERE slug = %s"

# The view gets the state, or the festival, in place of its slug.
# It must not read the visitor's session, cookies or CSRF token.
public_page = _cached(_OF_TOURNAMENT, shared_state, _pages)
public_file = _cached(_OF_TOURNAMENT, shared_state, _files)
public_festival_page = _cached(_OF_FESTIVAL, _festival, _pages)
public_festival_file = _cached(_OF_FESTIVAL, _festival, _files)
