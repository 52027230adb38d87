"""Find a port, and tell the organiser where the site is."""

import errno
import io
import os
import socket
import time
import webbrowser
from contextlib import suppress

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from jarnac_site import environment
from tournaments.errors import Refusal, RefusalCode
from tournaments.web.network import EVERY_INTERFACE, hall_addresses, is_loopback, origin_for_phones

USUAL_PORTS = range(8000, 8020)
# Windows reserves ranges of ports for Hyper-V, a hundred at a time, and these may cover all the usual ones.
OTHER_PORTS = range(8200, 12000, 200)
RESERVED_BY_WINDOWS = 10013
# A program on this computer answers at once, and Windows takes two seconds to say that none does.
ANSWER_SECONDS = 0.2


def choose_port(host: str, asked: int | None) -> int:
    obstacles = []
    for port in [asked] if asked else [*USUAL_PORTS, *OTHER_PORTS]:
        if not (obstacle := _obstacle(host, port)):
            return port
        obstacles.append(obstacle)
    raise obstacles[0]


def _obstacle(host: str, port: int) -> Refusal | None:
    """Return why a port cannot be used, or None. Granian itself would share a taken port without a word."""
    try:
        _try_to_listen(host, port)
        _require_no_other_listener(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is taken by another program. Close it, or choose another port with --port."
            )
        elif error.errno in (errno.EACCES, RESERVED_BY_WINDOWS):
            message = _("Port %(port)s is reserved by the system. Choose another port with --port.")
        else:
            message = _("This computer cannot serve on %(host)s, port %(port)s. Check --host and --port.")
            raise Refusal(RefusalCode.BAD_ADDRESS, message % {"host": host, "port": port}) from error
        return Refusal(RefusalCode.PORT_TAKEN, message % {"port": port})
    return None


def _try_to_listen(host: str, port: int) -> None:
    socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()


def _require_no_other_listener(host: str, port: int) -> None:
    """Raise OSError if another program listens on this port, at any address that the site will give out.

    Windows and macOS let one program take a port on every address while another has it on one of them.
    """
    for address in ["127.0.0.1", *hall_addresses()] if host in EVERY_INTERFACE else []:
        try:
            _try_to_listen(address, port)
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:  # The wifi may have just gone.
                raise
    if _answers(host, port, ANSWER_SECONDS):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def _answers(host: str, port: int, seconds: float) -> bool:
    with suppress(OSError):
        socket.create_connection(("127.0.0.1" if host in EVERY_INTERFACE else host, port), seconds).close()
        return True
    return False


def own_address(host: str, port: int) -> str:
    """The address for a browser on this computer, which holds when the wifi changes."""
    name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    return settings.JARNAC_URL or f"http://{name}:{port}"


def announce(host: str, port: int) -> None:
    wifi = hall_addresses()
    address = origin_for_phones(str(port)) or own_address(host, port)
    print(_("Jarnac Festival is at %(address)s/") % {"address": address})
    picture = io.StringIO()
    segno.make(f"{address}/", micro=False).terminal(picture, compact=True, border=2)
    print(picture.getvalue(), end="")
    if not settings.JARNAC_URL and (is_loopback(host) or (host in EVERY_INTERFACE and not wifi)):
        print(_("Phones cannot reach it: it is on no network. The desk works all the same."))
    for folder in environment.other_data_folders(settings.DATA_DIR):
        message = _("Other tournaments are kept in %(folder)s. To open them, name it in JARNAC_DATA_DIR.")
        print(message % {"folder": folder})
    print(_("Leave this window open. To stop, press Ctrl+C."), flush=True)


def listen_on(host: str) -> None:
    settings.JARNAC_LISTENING_ON = os.environ["JARNAC_LISTENING_ON"] = host


def open_when_up(host: str, port: int, link: str) -> None:
    for _attempt in range(100):
        time.sleep(0.3)
        if _answers(host, port, 1):
            break
    webbrowser.open(link)
