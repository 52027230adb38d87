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
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.models import Festival, Tournament

PageView = Callable[..., HttpResponse]
MOST_BYTES = 24 * 2**20


@dataclass(frozen=True)
class Page:
    compressed: bytes
    headers: dict[str, str]


class PageCache:
    def __init__(self, most_bytes: int) -> None:
        self._pages: OrderedDict[str, Page] = OrderedDict()
        self._room = most_bytes
        self._building = threading.Lock()

    def get(self, key: str, build: Callable[[], HttpResponse]) -> Page | HttpResponse:
        """Only a plain success is kept; any other response is handed back as it is."""
        if page := self._pages.get(key):
            return page
        # One builder at a time: when a result comes in, a hall of phones asks for the same page at once.
        with self._building:
            if page := self._pages.get(key):
                return page
            response = build()
            if response.status_code != 200:
                return response
            page = self._pages[key] = Page(gzip.compress(response.content, 5), dict(response.headers))
            self._room -= len(page.compressed)
            while self._room < 0:
                self._room += len(self._pages.popitem(last=False)[1].compressed)
            return page


_cache = PageCache(MOST_BYTES)


def _respond(request: HttpRequest, revision: str, build: Callable[[], HttpResponse]) -> HttpResponse:
    # The host is there for the QR codes, which hold it.
    parts = (settings.JARNAC_VERSION, revision, get_language(), request.get_host(), request.get_full_path())
    etag = f'W/"{hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()}"'
    response: HttpResponse
    if etag in request.headers.get("If-None-Match", ""):
        response = HttpResponseNotModified()
    elif isinstance(page := _cache.get(etag, build), HttpResponse):
        return page
    elif "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(page.compressed, headers=page.headers | {"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(page.compressed), headers=page.headers)
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def _cached(rows: QuerySet[Any], revision_field: str) -> Callable[[PageView], PageView]:
    def decorate(view: PageView) -> PageView:
        @wraps(view)
        def cached(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            # The revision is read first, so a page is never older than the revision it is filed under.
            found = rows.filter(slug=slug).order_by().values_list("pk", revision_field)[:1]
            if not found:
                raise Http404
            pk, revision = found[0]
            return _respond(request, revision, lambda: view(request, rows.get(pk=pk), **kwargs))

        return require_safe(cached)

    return decorate


# The view gets the row in place of its slug. It must not read the visitor's session, cookies or CSRF token.
public_page = _cached(Tournament.objects.select_related("festival"), "festival__revision")
public_festival_page = _cached(Festival.objects.all(), "revision")
