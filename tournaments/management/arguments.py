"""Turn a command's arguments into what the services take."""

from collections.abc import Callable
from pathlib import Path

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from games.files.limits import IMPORTS
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Tournament
from tournaments.text import tidy
from tournaments.transfer.imports.result_doubts import RowMeaning
from tournaments.transfer.spreadsheets.dates import DateOrder
from tournaments.transfer.spreadsheets.layout import Layout, require_no_doubt


def find_tournament(slug: str) -> Tournament:
    if tournament := Tournament.objects.select_related("festival").filter(slug=tidy(slug)).first():
        return tournament
    raise Refusal(
        RefusalCode.NOT_FOUND, _("There is no tournament with the short name “%(slug)s”.") % {"slug": slug}
    )


def find_festival(slug: str) -> Festival:
    if festival := Festival.objects.filter(slug=tidy(slug)).first():
        return festival
    raise Refusal(
        RefusalCode.NOT_FOUND, _("There is no festival with the short name “%(slug)s”.") % {"slug": slug}
    )


def add_import_arguments(parser: CommandParser, *, needs_slug: bool = True) -> None:
    parser.add_argument("slug", nargs=None if needs_slug else "?")
    parser.add_argument("file", type=Path)
    parser.add_argument("--sheet", default="", help=_("the sheet to read, where a workbook has several"))
    parser.add_argument("--dry-run", action="store_true", help=_("say what would happen, and change nothing"))


def add_date_order(parser: CommandParser) -> None:
    parser.add_argument(
        "--dates",
        choices=[order.value for order in DateOrder],
        default="",
        help=_("how to read a date such as 04/03/2026, where no other date shows it"),
    )


def add_repeated(parser: CommandParser) -> None:
    parser.add_argument(
        "--repeated",
        choices=[RowMeaning.NEW.value, RowMeaning.KNOWN.value],
        default="",
        help=_("without rounds, how to read a row that may be an earlier game of the same players"),
    )


def add_event_argument(parser: CommandParser) -> None:
    parser.add_argument("--event", default="", help=_("the event to read, in a festival’s workbook"))


def read_layout(path: Path, sheet: str, find: Callable[[bytes, str], Layout]) -> Layout:
    """Find the table in a file. Any doubt is refused, since a command has no preview in which to ask."""
    with path.open("rb") as file:
        return require_no_doubt(find(file.read(IMPORTS.most_bytes + 1), sheet), is_sheet_chosen=bool(sheet))
