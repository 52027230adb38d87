"""The ASGI application: it reads a request whole, has a lane answer it, and sends the reply.

Only this waits on the network, so a slow phone holds no thread. Granian's WSGI mode would read the body in
the view's thread, and Django's ASGI handler would open a thread and a database connection for each request.
"""

import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import http_date

from jarnac_site.middleware import POLICY, most_bytes
from jarnac_site.serving import bodies
from jarnac_site.serving.calls import Call, Reply, language_cookie
from jarnac_site.serving.helper_process import HelperLost
from jarnac_site.serving.lanes import Lane, LaneFull, LaneName
from jarnac_site.serving.routing import claims_to_be_staff, lane_for, traits_at
from jarnac_site.serving.shared_polls import SharedPolls, is_shared_poll
from jarnac_site.views import errors
from tournaments.runtime import system_clock
from tournaments.web.page_cache import ARRIVED_AT
from tournaments.web.view_traits import Trait

Send = Callable[[dict[str, Any]], Awaitable[None]]

ROOM_FOR_VISITORS = 512 * 2**20
# A form is decoded in the process that also serves the desk, and can take a hundred times its size there.
MOST_FOR_A_VISITORS_FORM = 2**20


class Front:
    def __init__(self, lanes: Mapping[LaneName, Lane]) -> None:
        self._lanes, self._polls = lanes, SharedPolls()
        # Two stores, so that visitors' uploads cannot take the staff's room.
        self._of_visitors = bodies.BodyStore(ROOM_FOR_VISITORS)
        self._of_staff = bodies.BodyStore(settings.JARNAC_MOST_BACKUP_BYTES + ROOM_FOR_VISITORS)

    async def __call__(self, scope: dict[str, Any], receive: bodies.Receive, send: Send) -> None:
        environ = wsgi_environ(scope)
        is_staff, is_cut_short = claims_to_be_staff(environ), False
        limit = most_bytes(environ["PATH_INFO"], may_be_owner=is_staff)
        if not (is_staff or Trait.TAKES_LONG in traits_at(environ["PATH_INFO"])):
            limit = min(limit, MOST_FOR_A_VISITORS_FORM)
        store = self._of_staff if is_staff else self._of_visitors
        try:
            reply = await self._reply(environ, receive, store, limit)
        except (bodies.SenderGone, TimeoutError):
            reply = _refusal(environ, errors.cut_off)
        except bodies.BodyTooLarge:
            reply, is_cut_short = _refusal(environ, lambda request: errors.too_large(request, limit)), True
        except bodies.NoRoomForBody:
            reply, is_cut_short = _refusal(environ, errors.busy), True
        except OSError:
            reply, is_cut_short = _refusal(environ, errors.server_error), True
        except LaneFull:
            reply = _refusal(environ, errors.busy)
        except HelperLost:
            reply = _refusal(environ, errors.unfinished)
        headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in reply.headers]
        # Phones time a round by the Date header. Granian's own stands still after the clock is set back.
        headers.append((b"date", http_date(system_clock.now().timestamp()).encode()))
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})
        if is_cut_short:
            await bodies.discard(receive, settings.JARNAC_MOST_BACKUP_BYTES)

    async def _reply(
        self, environ: dict[str, Any], receive: bodies.Receive, store: bodies.BodyStore, limit: int
    ) -> Reply:
        lane, announced = self._lanes[lane_for(environ)], int(environ.get("CONTENT_LENGTH") or 0)
        if announced > limit:
            raise bodies.BodyTooLarge
        if not announced and not environ.pop("HTTP_TRANSFER_ENCODING", None):
            call = Call(environ | {ARRIVED_AT: time.monotonic()})
            if is_shared_poll(environ):
                return await self._polls.reply_to(lane, call)
            return await lane.reply_to(call)
        async with store.read(receive, limit) as (body, size):
            if size < announced:
                raise bodies.SenderGone
            whole = {"CONTENT_LENGTH": str(size), ARRIVED_AT: time.monotonic()}
            return await lane.reply_to(Call(environ | whole, body))


def wsgi_environ(scope: Mapping[str, Any]) -> dict[str, Any]:
    """Turn ASGI's description of a request into WSGI's, without the streams."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass for the header that a proxy sets.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        text = value.decode("latin-1")
        if key in environ and key != "CONTENT_LENGTH":
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    return environ


def _refusal(environ: dict[str, Any], page: Callable[[HttpRequest], HttpResponse]) -> Reply:
    """Draw an error page, in the visitor's language, for a request that Django has not seen."""
    request = HttpRequest()
    request.method, request.path = environ["REQUEST_METHOD"], environ["PATH_INFO"].encode("latin-1").decode()
    request.META, request.COOKIES = environ, language_cookie(environ)
    with translation.override(translation.get_language_from_request(request)):
        response = page(request)
    return Reply(
        response.status_code, [*response.items(), ("Content-Security-Policy", POLICY)], response.content
    )
