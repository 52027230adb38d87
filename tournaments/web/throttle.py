"""Limit how often something may be tried, such as five passwords in five minutes.

The tries are counted in Django's caches, in a window that opens with the first.
"""

import hashlib
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import BaseCache
from django.http import HttpRequest

from tournaments.runtime.shared_redis import in_each_cache


def is_throttled(key: str, limit: int, seconds: int) -> bool:
    """Whether `limit` tries have been noted under this key. Asking is not itself a try."""
    return max(in_each_cache(lambda cache: int(cache.get(_counter(key, seconds), 0)))) >= limit


def note_try(key: str, seconds: int) -> None:
    counter = _counter(key, seconds)

    def count(cache: BaseCache) -> None:
        cache.add(counter, 0, seconds)
        with suppress(ValueError):  # The window closed between the two calls.
            # If it closes in the midst of `incr`, Redis makes a new counter that would never expire.
            if cache.incr(counter) == 1:
                cache.touch(counter, seconds)

    in_each_cache(count)


def _counter(key: str, seconds: int) -> str:
    # A key may hold a name or a code, of any length.
    return f"tries:{seconds}:{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}"


def client_address(request: HttpRequest) -> str:
    """Return the visitor's IP address. In X-Forwarded-For, only what our own proxies added is believed."""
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
