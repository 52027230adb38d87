"""The addresses at which phones can reach this computer."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
# Adapters of containers, virtual machines and VPNs, which no phone is on.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|u?tun|tap|wg|zt)|virtualbox|vmware|hyper-v|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
FRESH_SECONDS = 2


def own_addresses() -> tuple[str, ...]:
    """This computer's IPv4 addresses on its networks, the likeliest to be the hall's wifi first."""
    return _addresses_at(int(time.monotonic() / FRESH_SECONDS))


@lru_cache(maxsize=1)
def _addresses_at(_moment: int) -> tuple[str, ...]:
    found = [
        (IPv4Address(ip.ip), bool(VIRTUAL.search(adapter.nice_name)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (address.is_link_local, is_virtual, not address.is_private, address.packed[0] != 192, str(address))
        for address, is_virtual in found
        if not address.is_loopback
    )
    return tuple(dict.fromkeys(rank[-1] for rank in ranked))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def hall_addresses() -> tuple[str, ...]:
    """Those of `own_addresses` that the server chooses from: none if it was told which to use."""
    is_free_to_choose = settings.JARNAC_LISTENING_ON in EVERY_INTERFACE and not settings.JARNAC_URL
    return own_addresses() if is_free_to_choose else ()


def public_url(request: HttpRequest, path: str) -> str:
    """The address to print or put in a QR code, even when the desk itself browses `localhost`."""
    if settings.JARNAC_URL:
        return f"{settings.JARNAC_URL}{path}"
    host = request.get_host()
    name, port = split_domain_port(host)
    # Many phones cannot look up a laptop's name either, so only a numeric address is kept as it is.
    if (addresses := hall_addresses()) and name not in addresses:
        host = f"{addresses[0]}:{port}" if port else addresses[0]
    return f"{request.scheme}://{host}{path}"
