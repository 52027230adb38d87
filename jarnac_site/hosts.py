import socket
from collections.abc import Iterator
from urllib.parse import urlsplit

from tournaments.web.network import chosen_address, own_addresses


class AllowedHosts(list[str]):
    """The names given, then whatever this computer is called now: a laptop's address changes with the wifi.

    Django walks ALLOWED_HOSTS afresh for each request, and stops at the first match.
    """

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from own_addresses()
        name = socket.gethostname().lower()
        short_name = name.partition(".")[0]
        yield from (name, short_name, f"{short_name}.local")
        yield urlsplit(chosen_address()).hostname or "localhost"
