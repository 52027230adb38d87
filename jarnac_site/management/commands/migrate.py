from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.utils.translation import gettext as _

from jarnac_site.storage.upgrade import upgrade
from tournaments.errors import Refusal
from tournaments.management.base import prepare_terminal
from tournaments.runtime.faults import refusal_for

# With one of these, the command is a developer's tool, and does just what Django's does.
FINER_OPTIONS = ("app_label", "fake", "fake_initial", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    """Django's `migrate`, except that an upgrade is backed up first, and is all or nothing."""

    def run_from_argv(self, argv: list[str]) -> None:
        prepare_terminal()
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in FINER_OPTIONS):
            try:
                if backup := upgrade():
                    self.stdout.write(_("The database is upgraded. Its backup: %(file)s") % {"file": backup})
                    return
            except Exception as error:
                if refusal := error if isinstance(error, Refusal) else refusal_for(error):
                    raise CommandError(refusal.message) from error
                raise
        super().handle(*args, **options)
