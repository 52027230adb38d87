import socket
import threading
import webbrowser
from argparse import ArgumentTypeError
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from jarnac_site import accounts, running
from jarnac_site.logs import log_to_file
from jarnac_site.serving import address as addresses
from jarnac_site.serving import server
from jarnac_site.storage.scratch import sweep_scratch
from jarnac_site.storage.upgrade import is_damaged, make_ready
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.base import ProductCommand


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(gettext("a port is a number from 1 to 65535"))
    return int(text)


class Command(ProductCommand):
    help = _("Serve the site to the local network.")
    # A damaged database is served all the same, so that it can be replaced from the browser.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help=gettext("the address to listen on"))
        parser.add_argument("--port", type=port_number, help=gettext("by default, the first free from 8000"))
        parser.add_argument("--no-browser", action="store_true", help=gettext("do not open a browser"))
        parser.add_argument("--workers", type=int, default=1, help=gettext("processes for the public pages"))

    def run(self, **options: Any) -> None:
        in_hall, host = connection.vendor == "sqlite", options["host"]
        self._is_damaged = is_damaged()
        # With --no-browser nobody would see the page that restores a backup, so the command fails instead.
        with (
            suppress(DatabaseError, Refusal)
            if self._is_damaged and not options["no_browser"]
            else nullcontext()
        ):
            make_ready()
        if in_hall and (address := running.running_address()):
            self._refuse_second_server(address, options["no_browser"])
        if ":" not in host:
            with suppress(OSError):
                host = socket.gethostbyname(host)
        port = addresses.choose_port(host, options["port"])
        addresses.listen_on(host)
        address = addresses.own_address(host, port)
        with ExitStack() as stack:
            try:
                stack.enter_context(running.marked_running(address) if in_hall else nullcontext())
            except TimeoutError:
                # Two were started at once, and each had found the other not yet running.
                self._refuse_second_server(running.last_address() or address, options["no_browser"])
            sweep_scratch()
            # Whatever needs the disk comes first, so that the site is never announced and then not there.
            links = self._ways_in(address) if in_hall else {}
            addresses.announce(host, port)
            for invitation, link in links.items():
                print(invitation, link, flush=True)
            if not in_hall and not accounts.owner():
                # A host keeps what is printed in its logs, which are no place for the link itself.
                print(gettext("To create the first account, run: jarnac signin_link"), flush=True)
            if in_hall:
                log_to_file(settings.DATA_DIR / "jarnac.log")
            if links and not options["no_browser"]:
                first = next(iter(links.values()))
                threading.Thread(target=addresses.open_when_up, args=(host, port, first), daemon=True).start()
            server.run(host, port, workers=max(options["workers"], 1))

    def _ways_in(self, address: str) -> dict[str, str]:
        """Return the links to print, each under the words that introduce it, the most urgent first."""
        links = {}
        if self._is_damaged:
            links[gettext("The database is damaged. To restore a backup:")] = address + accounts.rescue_link()
        with suppress(DatabaseError) if self._is_damaged else nullcontext():
            owner = accounts.owner()
            invitation = (
                gettext("To sign in as the organiser:") if owner else gettext("To create your account:")
            )
            links[invitation] = address + accounts.new_link(owner)
        return links

    def _refuse_second_server(self, address: str, no_browser: bool) -> None:
        if not no_browser:
            webbrowser.open(next(iter(self._ways_in(address).values())))
        message = _(
            "Jarnac Festival is already running, in another window. Its address and port: %(address)s/"
        )
        raise Refusal(RefusalCode.ALREADY_RUNNING, message % {"address": address})
