"""The addresses at which phones can reach this computer."""

import re
import time
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, ip_address
from pathlib import Path
from typing import Any, NamedTuple

import ifaddr
import psutil
from django.conf import settings
from django.http import HttpRequest

from games.whole_files import write_whole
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
# Publishing adds a function here. Given a tournament or a festival and a route, it gives that page's address
# on the club's website, or "".
COPIES_ONLINE: list[Callable[[Any, str], str]] = []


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
    """Return the addresses of adapters that are down. One keeps its address when its cable is pulled."""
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
    """Return the connected adapters that phones could use, or none if the server was given its address."""
    is_free_to_choose = settings.JARNAC_LISTENING_ON in EVERY_INTERFACE and not settings.JARNAC_URL
    return tuple(one for one in own_adapters() if not one.is_unplugged) if is_free_to_choose else ()


def hall_addresses() -> tuple[str, ...]:
    return tuple(adapter.address for adapter in hall_adapters())


def _choice_file() -> Path:
    """The file that holds the chosen address. It is no row, since it must not travel in a backup."""
    return Path(settings.DATA_DIR, "address-for-phones")


def chosen_address() -> str:
    """Return the address chosen for phones: an adapter's, a typed "http://name:port", or "" if none is."""
    try:
        return _choice_file().read_text(encoding="utf-8")
    except (OSError, ValueError):
        return ""


def choose_address(address: str) -> None:
    write_whole(address.encode(), _choice_file())


def origin_for_phones(port: str) -> str:
    """Return where phones are sent, such as "http://192.168.1.7:8000", or "" if no such address is known.

    If the chosen address is one that this computer no longer has, its likeliest present one is used.
    """
    chosen, addresses = chosen_address(), hall_addresses()
    if settings.JARNAC_URL or "//" in chosen:
        return str(settings.JARNAC_URL or chosen)
    if not addresses:
        return ""
    return f"http://{chosen if chosen in addresses else addresses[0]}{f':{port}' if port else ''}"


def name_and_port(host: str) -> tuple[str, str]:
    """Split a host such as "Laptop.local:8000" into "laptop.local" and "8000". The port may be empty."""
    name, colon, port = host.rpartition(":")
    if not (colon and port.isdecimal()):
        name, port = host, ""
    return name.lower().removesuffix("."), port


def public_url(request: HttpRequest, path: str) -> str:
    """The address to print or put in a QR code, even when the desk itself browses `localhost`."""
    name, port = name_and_port(host := request.get_host())
    # An IP address that has just reached this computer is known to work. A laptop's name may not, on a phone.
    is_proven = name in hall_addresses() and not chosen_address()
    origin = "" if is_proven else origin_for_phones(port)
    return (origin or f"{request.scheme}://{host}") + path


def online_url(shown: object, route: str = "start") -> str:
    """The address of a page's copy on the club's website, or "" if it has none."""
    return next(filter(None, (find(shown, route) for find in COPIES_ONLINE)), "")


def players_url(request: HttpRequest, path: str, shown: object, route: str = "start") -> str:
    """The address of a page that players only read: its copy on the club's website, or else `path` here."""
    return online_url(shown, route) or public_url(request, path)


def still_leads_here(request: HttpRequest, origin: str) -> bool:
    port = name_and_port(request.get_host())[1]
    ours = (f"http://{address}:{port}" for address in hall_addresses())
    return origin == public_url(request, "") or origin in ours


def is_this_computer(request: HttpRequest) -> bool:
    if settings.JARNAC_URL:
        return False
    visitor = client_address(request)
    return is_loopback(visitor) or visitor in own_addresses()
