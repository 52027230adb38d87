"""A request that has been read whole, and its reply: plain values, which can cross to another process."""

import io
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from jarnac_site.memory import keep_giving_back, loading_for_good


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


@dataclass
class Call:
    """`environ` is WSGI's, without its streams. A large body is in a file."""

    environ: dict[str, Any]
    body: bytes | Path = b""

    def open_body(self) -> BinaryIO:
        return self.body.open("rb") if isinstance(self.body, Path) else io.BytesIO(self.body)


@cache
def site() -> WSGIHandler:
    keep_giving_back()
    with loading_for_good():
        reverse("home")  # It imports every view.
        return WSGIHandler()


def reply_to(call: Call) -> Reply:
    started: list[Any] = []
    with call.open_body() as body:
        environ = call.environ | {"wsgi.input": body, "wsgi.errors": sys.stderr}
        with closing(site()(environ, lambda *start: started.extend(start))) as response:  # type: ignore[arg-type]
            content = b"".join(response)
    status, headers = started
    return Reply(int(status[:3]), headers, content)
