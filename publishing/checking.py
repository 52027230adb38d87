"""Tries a destination from end to end, and leaves nothing there."""

import secrets
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from django.conf import settings

from publishing import store
from publishing.hosts.base import (
    PATIENCE_SECONDS,
    Destination,
    Hitch,
    HostTrouble,
    checking_certificates,
)
from publishing.hosts.connections import Connections, connect
from publishing.sending.mirror import Mirror
from publishing.store import Publication


def connections_to(destination: Destination) -> Connections:
    return Connections(lambda: connect(destination, store.accepted_key(destination)))


def try_out(publication: Publication, paths: Iterable[str]) -> None:
    """Write a file, fetch it from the public address, and see that `paths` are free. Raises `HostTrouble`."""
    with closing(connections_to(publication.destination)) as connections:
        name, content = f"jarnac-test-{secrets.token_hex(8)}.html", secrets.token_hex(16).encode()
        connections.main.put(name, content)
        try:
            if publication.address:
                _fetch_back(publication.address, name, content)
        finally:
            connections.main.remove(name)
        mirror = Mirror(connections, store.owner_of(publication.key), publication.name)
        mirror.look(publication.replacing or publication.owner)
        mirror.require_free(path for path in paths if path not in mirror.files)


def _fetch_back(address: str, name: str, content: bytes) -> None:
    request = Request(address + name, headers={"User-Agent": f"Jarnac Festival/{settings.JARNAC_VERSION}"})
    try:
        with urlopen(request, timeout=PATIENCE_SECONDS, context=checking_certificates()) as reply:
            # Some hosts add a banner to each page.
            is_ours = content in reply.read(2**16)
    except HTTPError as error:
        error.close()
        is_forbidden = error.code in (401, 403)
        raise HostTrouble(
            Hitch.ADDRESS_FORBIDDEN if is_forbidden else Hitch.ADDRESS_ELSEWHERE, address
        ) from error
    except (OSError, HTTPException, ValueError) as error:
        raise HostTrouble(Hitch.ADDRESS_UNREACHABLE, address) from error
    if not is_ours:
        raise HostTrouble(Hitch.ADDRESS_ELSEWHERE, address)
