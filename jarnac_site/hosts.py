"""Answer only to this site's own names, which on a laptop change with the wifi."""

import socket
from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from tournaments.web.network import chosen_address, name_and_port, own_addresses

Handler = Callable[[HttpRequest], HttpResponseBase]


def own_names_only(get_response: Handler) -> Handler:
    """Refuse a request whose host is neither named in ALLOWED_HOSTS nor one of this computer's names.

    Django's own check needs a fixed list, so the "*" in that setting leaves the refusal to this middleware.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        name, _port = name_and_port(request.get_host())
        if name not in settings.ALLOWED_HOSTS and name not in names_of_this_computer():
            raise DisallowedHost(f"This site does not answer to {name!r}. To host it so, set JARNAC_URL.")
        return get_response(request)

    return middleware


def names_of_this_computer() -> Iterator[str]:
    """Yield the addresses and names that this computer has now, the likeliest first."""
    yield from own_addresses()
    name = socket.gethostname().lower()
    short_name = name.partition(".")[0]
    yield from (name, short_name, f"{short_name}.local")
    yield urlsplit(chosen_address()).hostname or "localhost"
