"""Find a port, tell the organiser where the site is, and run the web server."""

import errno
import io
import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress

import segno
from django.conf import settings
from django.db import connections
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.network import EVERY_INTERFACE, hall_addresses, is_loopback

USUAL_PORTS = range(8000, 8020)
THREADS = 4
# Each phone keeps a connection open, and the default would stop accepting at about a thousand.
CONNECTIONS = 4096


def choose_port(host: str, asked: int | None) -> int:
    ports = [asked] if asked else USUAL_PORTS
    for port in ports:
        if _is_free(host, port):
            return port
    message = _("Port %(port)s is taken by another program. Close it, or choose another port with --port.")
    raise Refusal(RefusalCode.PORT_TAKEN, message % {"port": ports[0]})


def _is_free(host: str, port: int) -> bool:
    """Try the port, since Granian would share a taken one without a word."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return False
        message = _("This computer cannot serve on %(host)s, port %(port)s. Check --host and --port.")
        raise Refusal(RefusalCode.BAD_ADDRESS, message % {"host": host, "port": port}) from error
    return True


def own_address(host: str, port: int) -> str:
    """The address for a browser on this computer, which holds when the wifi changes."""
    name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    return settings.JARNAC_URL or f"http://{name}:{port}"


def announce(host: str, port: int) -> None:
    wifi = hall_addresses()
    address = f"http://{wifi[0]}:{port}" if wifi else own_address(host, port)
    print(_("Jarnac Festival is at %(address)s/") % {"address": address})
    picture = io.StringIO()
    segno.make(f"{address}/", micro=False).terminal(picture, compact=True, border=2)
    print(picture.getvalue(), end="")
    if not settings.JARNAC_URL and (is_loopback(host) or (host in EVERY_INTERFACE and not wifi)):
        print(_("Phones cannot reach it: it is on no network. The desk works all the same."))
    print(_("Leave this window open. To stop, press Ctrl+C."), flush=True)


def run(host: str, port: int, *, workers: int, link_to_open: str | None) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces

    _allow_many_connections()
    connections.close_all()
    if link_to_open:
        threading.Thread(target=_open_when_up, args=(host, port, link_to_open), daemon=True).start()
    Granian(
        "jarnac_site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=CONNECTIONS,
        backlog=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_enabled=False,
    ).serve()


def listen_on(host: str) -> None:
    settings.JARNAC_LISTENING_ON = os.environ["JARNAC_LISTENING_ON"] = host


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _open_when_up(host: str, port: int, link: str) -> None:
    for _attempt in range(100):
        time.sleep(0.3)
        with suppress(OSError):
            socket.create_connection(("127.0.0.1" if host in EVERY_INTERFACE else host, port), 1).close()
            break
    webbrowser.open(link)
