"""Count tries in a window that opens with the first. Each process counts too, in case Redis is down."""

import hashlib
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from tournaments.runtime.shared_redis import ask_redis

if TYPE_CHECKING:
    from redis import Redis


def _counter(key: str, seconds: int) -> str:
    # A key may hold a name or a code, of any length.
    return f"jarnac:tries:{seconds}:{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}"


def is_throttled(key: str, limit: int, seconds: int) -> bool:
    """Whether `limit` tries have been noted. Looking counts for nothing."""
    counter = _counter(key, seconds)
    if cache.get(counter, 0) >= limit:
        return True
    return int(ask_redis(lambda redis: redis.get(counter)) or 0) >= limit


def note_try(key: str, seconds: int) -> None:
    counter = _counter(key, seconds)
    if not cache.add(counter, 1, seconds):
        with suppress(ValueError):  # The window closed between the two calls.
            cache.incr(counter)

    def count(redis: "Redis") -> object:
        together = redis.pipeline()
        together.set(counter, 0, ex=seconds, nx=True)
        together.incr(counter)
        return together.execute()

    ask_redis(count)


def client_address(request: HttpRequest) -> str:
    """The visitor's address. Of X-Forwarded-For, only what our own proxies added is believed."""
    hops = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
    hops.append(request.META.get("REMOTE_ADDR", ""))
    hop = hops[max(0, len(hops) - 1 - settings.JARNAC_PROXIES)]
    try:
        address = ip_address(hop)
    except ValueError:
        return str(hops[-1])
    if isinstance(address, IPv6Address):
        # One subscriber holds a whole /64.
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
