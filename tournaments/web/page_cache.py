"""Keep each public page in memory, ready to send, until the revision that it was built from changes."""

import hashlib
import threading
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag

from tournaments.web.network import chosen_address, hall_addresses

MOST_BYTES = 24 * 2**20
# The key of `request.META` where the server notes when the request began to wait, by `time.monotonic`.
ARRIVED_AT = "jarnac.arrived_at"


class PageStamp(NamedTuple):
    """Which version of a page this is. `read_at` is a moment before its revision was read."""

    etag: str
    read_at: float


class CachedPage(NamedTuple):
    stamp: PageStamp
    content: bytes
    headers: dict[str, str]

    def size(self) -> int:
        return len(self.content) + 1024  # For its key and headers.


# Django's LocMemCache can only count its entries, and a workbook weighs as much as a thousand pages.
_pages: LRUCache[bytes, CachedPage] = LRUCache(MOST_BYTES, getsizeof=CachedPage.size)
_keeping, _building = threading.Lock(), threading.Lock()


def respond_from_cache(
    request: HttpRequest, revision: str, read_at: float, build: Callable[[], HttpResponse]
) -> HttpResponse:
    """Answer 304 if the browser has the page at this revision. Otherwise send the kept page, or build it."""
    # A page's QR codes hold the host, or the laptop's address.
    page = get_language(), request.get_host(), hall_addresses(), chosen_address(), request.get_full_path()
    stamp = PageStamp(f'W/"{_digest(settings.JARNAC_VERSION, revision, page).hex()}"', read_at)
    response = _unless_unchanged(request, page, stamp, build)
    if response.status_code in (200, 304):
        response["Cache-Control"] = "private, no-cache"
        response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    else:
        del response["ETag"]  # Or a 304 would keep an error on show.
    return response


@etag(lambda _request, _page, stamp, _build: stamp.etag)
def _unless_unchanged(
    request: HttpRequest, page: object, stamp: PageStamp, build: Callable[[], HttpResponse]
) -> HttpResponse:
    key = _digest(page, "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""))
    if response := _kept_response(request, key, stamp):
        return response
    # One builder at a time: when a result comes in, a hall of phones asks for the same page at once.
    with _building:
        if response := _kept_response(request, key, stamp):
            return response
        response = gzip_page(lambda _request: build())(request)
        built = CachedPage(stamp, response.content, {**response.headers, "ETag": stamp.etag})
        if response.status_code == 200 and built.size() <= MOST_BYTES:
            with _keeping:
                _pages[key] = built
        return response


def _kept_response(request: HttpRequest, key: bytes, stamp: PageStamp) -> HttpResponse | None:
    """Return the kept page if it is of this revision, or if it was begun after the request arrived.

    By the second rule a whole queue shares one build, even while results keep coming in.
    """
    with _keeping:
        kept = _pages.get(key)
    arrived_at = request.META.get(ARRIVED_AT, stamp.read_at)
    if kept and (kept.stamp.etag == stamp.etag or kept.stamp.read_at > arrived_at):
        return HttpResponse(kept.content, headers=kept.headers)
    return None


def _digest(*parts: object) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).digest()
