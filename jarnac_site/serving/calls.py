"""Have Django answer a request that has been read whole.

The request and its reply are plain values, so that they can be sent to another process.
"""

import io
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from jarnac_site.memory import keep_giving_back, loading_for_good


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


@dataclass
class Call:
    """A request: its WSGI `environ` without the streams, and its body, which is in a file if it is large."""

    environ: dict[str, Any]
    body: bytes | Path = b""

    def open_body(self) -> BinaryIO:
        return self.body.open("rb") if isinstance(self.body, Path) else io.BytesIO(self.body)


def language_cookie(environ: Mapping[str, Any]) -> dict[str, str]:
    """Return the cookie that holds the visitor's language, such as {"django_language": "en"}, or {}."""
    pattern = rf"(?:^|;)\s*({settings.LANGUAGE_COOKIE_NAME})=([\w-]+)"
    return dict(re.findall(pattern, environ.get("HTTP_COOKIE", "")))


@cache
def site() -> Callable[..., Any]:
    """Load the site once, and return its WSGI application."""
    keep_giving_back()
    with loading_for_good():
        reverse("home")  # It imports every view.
        return get_wsgi_application()


def reply_to(call: Call) -> Reply:
    started: list[Any] = []
    with call.open_body() as body:
        environ = call.environ | {"wsgi.input": body, "wsgi.errors": sys.stderr}
        with closing(site()(environ, lambda *start: started.extend(start))) as response:
            content = b"".join(response)
    status, headers = started
    return Reply(int(status[:3]), headers, content)
