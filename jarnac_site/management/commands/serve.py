import socket
import webbrowser
from argparse import ArgumentTypeError
from contextlib import nullcontext, suppress
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from jarnac_site import accounts, running, server
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.base import ProductCommand


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(gettext("a port is a number from 1 to 65535"))
    return int(text)


class Command(ProductCommand):
    help = _("Serve the site to the local network.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help=gettext("the address to listen on"))
        parser.add_argument("--port", type=port_number, help=gettext("by default, the first free from 8000"))
        parser.add_argument("--no-browser", action="store_true", help=gettext("do not open a browser"))
        parser.add_argument("--workers", type=int, default=1, help=gettext("web processes, on PostgreSQL"))

    def run(self, **options: Any) -> None:
        in_hall, host = connection.vendor == "sqlite", options["host"]
        if in_hall and (address := running.running_address()):
            self._refuse_second_server(address, options["no_browser"])
        if ":" not in host:
            with suppress(OSError):
                host = socket.gethostbyname(host)
        port = server.choose_port(host, options["port"])
        server.listen_on(host)
        address = server.own_address(host, port)
        with running.marked_running(address) if in_hall else nullcontext():
            server.announce(host, port)
            link = self._print_link(address) if in_hall else None
            workers = 1 if in_hall else max(options["workers"], 1)
            server.run(host, port, workers=workers, link_to_open=None if options["no_browser"] else link)

    def _print_link(self, address: str) -> str:
        owner = accounts.owner()
        link = address + accounts.new_link(owner)
        print(_("To sign in as the organiser:") if owner else _("To create your account:"), link, flush=True)
        return link

    def _refuse_second_server(self, address: str, no_browser: bool) -> None:
        if not no_browser:
            webbrowser.open(address + accounts.new_link(accounts.owner()))
        message = _(
            "Jarnac Festival is already running, in another window. Its address and port: %(address)s/"
        )
        raise Refusal(RefusalCode.ALREADY_RUNNING, message % {"address": address})
