"""The base of the commands that change a tournament or a season."""

from dataclasses import replace
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.management.base import ProductCommand
from tournaments.services.consequences.asking import Guard
from tournaments.services.writing import COMMAND, Actor

GO_ON = "--accept-consequences"


class WritingCommand(ProductCommand):
    """A command that writes, as `self.actor`.

    A write that would destroy more than was asked is refused, unless `--accept-consequences` is given.
    """

    help: Any
    actor: Actor

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument(
            GO_ON, action="store_true", help=_("go on even if something else is lost or changed")
        )
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        guard = Guard(way_out=_("To go on all the same, add %(flag)s.") % {"flag": GO_ON})
        self.actor = replace(COMMAND, guard=None if options["accept_consequences"] else guard, remarks=[])
        super().handle(*args, **options)
        for remark in self.actor.remarks or ():
            self.tell(remark)
