"""The addresses at which phones can reach this computer."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr
import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tournaments.web.throttle import client_address

EVERY_INTERFACE = ("0.0.0.0", "::")
# Adapters of containers, virtual machines and VPNs, which no phone is on.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|u?tun|tap|wg|zt)|virtualbox|vmware|hyper-v|vethernet|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
VIRTUALBOX = IPv4Network("192.168.56.0/24")
WIFI = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
FRESH_SECONDS = 2


class Adapter(NamedTuple):
    address: str
    name: str
    is_unplugged: bool


def own_adapters() -> tuple[Adapter, ...]:
    """This computer's IPv4 addresses on its networks, the likeliest to be the hall's wifi first."""
    return _adapters_at(int(time.monotonic() / FRESH_SECONDS))


def own_addresses() -> tuple[str, ...]:
    return tuple(adapter.address for adapter in own_adapters())


@lru_cache(maxsize=1)
def _adapters_at(_moment: int) -> tuple[Adapter, ...]:
    unplugged = _unplugged_addresses()
    found = {
        ip.ip: Adapter(ip.ip, adapter.nice_name, ip.ip in unplugged)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip)
    }
    return tuple(sorted(found.values(), key=_unlikeliness))


def _unlikeliness(adapter: Adapter) -> tuple[object, ...]:
    address = IPv4Address(adapter.address)
    is_virtual = bool(VIRTUAL.search(adapter.name)) or address in VIRTUALBOX
    is_wifi = bool(WIFI.search(adapter.name))
    out_of_reach = adapter.is_unplugged, address.is_link_local, is_virtual
    return *out_of_reach, not address.is_private, not is_wifi, address.packed[0] != 192, address


def _unplugged_addresses() -> set[str]:
    """An adapter keeps its last address when its cable is pulled or its wifi is off."""
    try:
        down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
        return {one.address for name, some in psutil.net_if_addrs().items() if name in down for one in some}
    except (OSError, RuntimeError):
        return set()


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def hall_adapters() -> tuple[Adapter, ...]:
    """The connected ones of `own_adapters`, to choose from: none if the server was told which to use."""
    is_free_to_choose = settings.JARNAC_LISTENING_ON in EVERY_INTERFACE and not settings.JARNAC_URL
    return tuple(one for one in own_adapters() if not one.is_unplugged) if is_free_to_choose else ()


def hall_addresses() -> tuple[str, ...]:
    return tuple(adapter.address for adapter in hall_adapters())


def _choice_file() -> Path:
    """The choice belongs to this computer, so it must not travel in a backup as a row would."""
    return Path(settings.DATA_DIR, "address-for-phones")


def chosen_address() -> str:
    """One of this computer's addresses, a typed "http://name:port", or nothing for the likeliest."""
    try:
        return _choice_file().read_text(encoding="utf-8")
    except (OSError, ValueError):
        return ""


def choose_address(address: str) -> None:
    partial = _choice_file().with_suffix(".partial")
    partial.write_text(address, encoding="utf-8")
    partial.replace(_choice_file())


def origin_for_phones(port: str) -> str:
    """Where phones are sent, or nothing if only the address that the desk itself uses is known.

    An adapter's address that was chosen in another hall gives way to one that this computer has now.
    """
    chosen, addresses = chosen_address(), hall_addresses()
    if settings.JARNAC_URL or "//" in chosen:
        return str(settings.JARNAC_URL or chosen)
    if not addresses:
        return ""
    return f"http://{chosen if chosen in addresses else addresses[0]}{f':{port}' if port else ''}"


def public_url(request: HttpRequest, path: str) -> str:
    """The address to print or put in a QR code, even when the desk itself browses `localhost`."""
    name, port = split_domain_port(host := request.get_host())
    # A number that reached this computer is proven. Many phones cannot look up a laptop's name.
    is_proven = name in hall_addresses() and not chosen_address()
    origin = "" if is_proven else origin_for_phones(port)
    return (origin or f"{request.scheme}://{host}") + path


def still_leads_here(request: HttpRequest, origin: str) -> bool:
    port = split_domain_port(request.get_host())[1]
    ours = (f"http://{address}:{port}" for address in hall_addresses())
    return origin == public_url(request, "") or origin in ours


def is_this_computer(request: HttpRequest) -> bool:
    if settings.JARNAC_URL:
        return False
    visitor = client_address(request)
    return is_loopback(visitor) or visitor in own_addresses()
