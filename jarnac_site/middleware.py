"""The site's own middleware. Every poll of every phone passes through it, so keep it cheap for a GET."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from jarnac_site.accounts import is_rescue_path
from jarnac_site.logs import loggable_path
from jarnac_site.views.errors import too_large

Handler = Callable[[HttpRequest], HttpResponseBase]
logger = logging.getLogger("jarnac_site.requests")

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SLOW_SECONDS = 1


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def log_requests(get_response: Handler) -> Handler:
    """Log writes and slow pages only, since a hall's polling would bury them."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - started
        if request.method not in ("GET", "HEAD") or seconds > SLOW_SECONDS:
            path = loggable_path(request)
            logger.info("%s %s %d in %.0f ms", request.method, path, response.status_code, seconds * 1000)
        return response

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Refuse an outsize request. Django limits a form's fields, but would store a file of any size."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.JARNAC_MOST_REQUEST_BYTES:
            limit = most_bytes(request.path, may_be_owner=request.user.is_superuser)
            if int(length) > limit:
                return too_large(request, limit)
        return get_response(request)

    return middleware


def most_bytes(path: str, *, may_be_owner: bool) -> int:
    """Return how large a request to this address may be. Only a backup may pass the usual limit."""
    is_backup = is_rescue_path(path) or (may_be_owner and path == reverse("restore_backup"))
    return settings.JARNAC_MOST_BACKUP_BYTES if is_backup else settings.JARNAC_MOST_REQUEST_BYTES
