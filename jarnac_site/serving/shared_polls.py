"""Give one reply to all the phones that poll the stage within a quarter of a second.

A hall asks for it some 500 times a second. Passing each to a lane would keep the desk's interpreter busy.
"""

import asyncio
import time
from collections.abc import Mapping
from typing import Any

from jarnac_site.serving.calls import Call, Reply, language_cookie
from jarnac_site.serving.lanes import Lane
from jarnac_site.serving.routing import traits_at
from tournaments.web.view_traits import Trait

SHARED_SECONDS = 0.25
# Polls share a reply only if these and the language's cookie are equal. The view gets no other header.
HEADERS = (
    "HTTP_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_IF_NONE_MATCH",
)


def is_shared_poll(environ: Mapping[str, Any]) -> bool:
    """Whether a request may share a reply. Opening the page does not, so that it shows the latest move."""
    is_poll = environ["REQUEST_METHOD"] == "GET" and "poll=1" in environ["QUERY_STRING"]
    return is_poll and Trait.SHARES_POLLS in traits_at(environ["PATH_INFO"])


class SharedPolls:
    def __init__(self) -> None:
        self._replies: dict[tuple[object, ...], asyncio.Future[Reply]] = {}
        self._since = 0.0

    async def reply_to(self, lane: Lane, call: Call) -> Reply:
        if (now := time.monotonic()) - self._since > SHARED_SECONDS:
            self._replies, self._since = {}, now
        environ = call.environ
        headers = {name: environ[name] for name in HEADERS if name in environ}
        for cookie, language in language_cookie(environ).items():
            headers["HTTP_COOKIE"] = f"{cookie}={language}"
        key = (environ["PATH_INFO"], environ["QUERY_STRING"], *headers.items())
        if not (reply := self._replies.get(key)):
            bare = {name: value for name, value in environ.items() if not name.startswith("HTTP_")}
            reply = self._replies[key] = asyncio.ensure_future(lane.reply_to(Call(bare | headers)))
        # A phone that hangs up must not cancel the others' reply.
        return await asyncio.shield(reply)
