"""Keeping a response until the revision that it was built from changes."""

import gzip
import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language

from tournaments.web.network import chosen_address, hall_addresses

MOST_BYTES = 24 * 2**20
# Where the server notes when a request began to wait, by `time.monotonic`.
ARRIVED_AT = "jarnac.arrived_at"


@dataclass(frozen=True)
class PageStamp:
    """What a page is built from. `read_at` is a moment before its revision was read."""

    etag: str
    read_at: float


@dataclass(frozen=True)
class CachedPage:
    stamp: PageStamp
    compressed: bytes
    headers: dict[str, str]


class PageCache:
    def __init__(self, most_bytes: int) -> None:
        self._pages: OrderedDict[str, CachedPage] = OrderedDict()
        self._room = most_bytes
        self._building = threading.Lock()

    def get(
        self, key: str, stamp: PageStamp, asked_at: float, build: Callable[[], HttpResponse]
    ) -> CachedPage | HttpResponse:
        """Return the kept page, or build it. Only a plain success is kept."""
        if page := self._fresh(key, stamp, asked_at):
            return page
        # One builder at a time: when a result comes in, a hall of phones asks for the same page at once.
        with self._building:
            if page := self._fresh(key, stamp, asked_at):
                return page
            response = build()
            if response.status_code != 200:
                return response
            self._keep(
                key, page := CachedPage(stamp, gzip.compress(response.content, 5), dict(response.headers))
            )
            return page

    def _fresh(self, key: str, stamp: PageStamp, asked_at: float) -> CachedPage | None:
        """A page begun after it was asked for is fresh enough, so a whole queue shares one build."""
        page = self._pages.get(key)
        return page if page and (page.stamp.etag == stamp.etag or page.stamp.read_at > asked_at) else None

    def _keep(self, key: str, page: CachedPage) -> None:
        if old := self._pages.pop(key, None):
            self._room += _size(key, old)
        self._pages[key] = page
        self._room -= _size(key, page)
        while self._room < 0:
            self._room += _size(*self._pages.popitem(last=False))


def _size(key: str, page: CachedPage) -> int:
    return len(key) + len(page.compressed)


_pages = PageCache(MOST_BYTES)


def respond_from_cache(
    request: HttpRequest, revision: str, read_at: float, build: Callable[[], HttpResponse]
) -> HttpResponse:
    # The QR codes hold the host, or the laptop's address.
    place = request.get_host(), hall_addresses(), chosen_address(), request.get_full_path()
    key = repr((get_language(), place))
    digest = hashlib.blake2b(f"{settings.JARNAC_VERSION} {revision} {key}".encode(), digest_size=12)
    stamp = PageStamp(f'W/"{digest.hexdigest()}"', read_at)
    response: HttpResponse
    if stamp.etag in request.headers.get("If-None-Match", ""):
        response = HttpResponseNotModified()
    else:
        page = _pages.get(key, stamp, request.META.get(ARRIVED_AT, read_at), build)
        if isinstance(page, HttpResponse):
            return page
        stamp, response = page.stamp, _encoded(request, page)
    response["ETag"] = stamp.etag
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def _encoded(request: HttpRequest, page: CachedPage) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(page.compressed, headers=page.headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.compressed), headers=page.headers)
