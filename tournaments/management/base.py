"""What all the product's commands share: the language, a database that is ready, and plain refusals."""

import io
import locale
import os
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError
from django.dispatch import Signal
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.management.progress_line import progress_line
from tournaments.runtime.faults import refusal_for

# Sent before a command runs. The site answers by creating or upgrading the database, or by refusing.
database_needed = Signal()


def language_of_environment() -> str:
    """Choose a command's language: English if the system's is English, and otherwise French."""
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    system = locale.setlocale(locale.LC_CTYPE) if sys.platform == "win32" else ""
    return "en" if next(filter(None, named), system).lower().startswith("en") else "fr"


def prepare_terminal() -> None:
    translation.activate(language_of_environment())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")


class ProductCommand(BaseCommand):
    """The base of every command. It prepares the database, and prints a refusal as a plain message.

    Subclasses implement `run`. `help`, and the arguments' help, may be lazily translated.
    """

    help: Any
    needs_database = True
    only_reads = False
    # True on the command line, and false under `call_command`, whose caller wants an exception.
    _was_typed = False
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def tell(self, message: str) -> None:
        """Print a message for people on standard error, which leaves standard output to the results."""
        self.stderr.write(message, str)

    def showing_progress(self) -> AbstractContextManager[None]:
        """Show the steps of long work on a terminal. The caller must print nothing meanwhile."""
        return progress_line(self.stderr)

    def get_version(self) -> str:
        return settings.JARNAC_VERSION

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.description = str(self.help)
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        prepare_terminal()
        self._was_typed = True
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            sys.exit(130)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if self.needs_database:
                database_needed.send(type(self), only_reads=self.only_reads)
            self.run(**options)
            self.stdout.flush()
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again when it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except Exception as error:
            message = _in_words(error)
            if message is None or options["traceback"]:
                raise
            if not self._was_typed:
                raise CommandError(message) from error
            self.stderr.write(message)
            sys.exit(1)


def _in_words(error: Exception) -> str | None:
    if isinstance(error, Refusal):
        return error.message
    fault = refusal_for(error)
    if fault and isinstance(error, OSError) and error.filename and not _is_our_own(error.filename):
        return _("%(file)s cannot be written: its disk is full or read-only.") % {"file": error.filename}
    if fault:
        is_vague = isinstance(error, DatabaseError) and fault.code == RefusalCode.DATABASE_DOWN
        return f"{fault.message} ({str(error).splitlines()[0]})" if is_vague else fault.message
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return None


def _is_our_own(file: str) -> bool:
    return Path(file).resolve().is_relative_to(settings.DATA_DIR)
