import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.file_messages import in_words
from games.files.problems import RejectedFile
from seasons.rating import rate
from seasons.rating_files.events import read_events
from seasons.rating_files.problems import OF_STARTING_RATINGS, SENTENCES
from seasons.rating_files.starting import read_starting
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.names import name_key
from tournaments.management.arguments import add_date_order, add_repeated
from tournaments.management.base import ProductCommand
from tournaments.transfer.imports.file_remarks import REMARKS
from tournaments.transfer.spreadsheets.writing import ExportTable, csv_for_scripts

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

COLUMNS = ("event", "player", "before", "after", "uncertainty", "games", "provisional")
MOST_NAMES_TOLD = 20
Content = TypeVar("Content")


class Command(ProductCommand):
    help = _("Rate players from a file of games.")
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help=gettext("one game a row, with its date, two names and two scores; - for stdin"),
        )
        parser.add_argument(
            "--starting", metavar="FILE", help=gettext("a list of names and ratings to start from")
        )
        parser.add_argument(
            "--sheet", default="", help=gettext("the sheet to read, where a workbook has several")
        )
        add_date_order(parser)
        add_repeated(parser)

    def run(self, **options: Any) -> None:
        chosen = options["sheet"], options["dates"], options["repeated"]
        events, unread_titles, nameless_rows, remarks = _read(
            options["file"], lambda file: read_events(file, *chosen), SENTENCES
        )
        starting: dict[str, int] = {}
        if options["starting"]:
            players = {str(name) for event in events for game in event.games for name in game[:2]}
            starting, unread = _read(
                options["starting"], lambda file: read_starting(file, players), OF_STARTING_RATINGS
            )
            if unread:
                self.tell(f"{options['starting']}: {_unread_columns(unread)}")
        history = rate(events, starting)
        rows = [
            (event, player, before.value, *after, int(after.is_provisional))
            for event, player, before, after in history.changes
        ]
        if unread_titles:
            self.tell(_unread_columns(unread_titles))
        for code in dict.fromkeys(one.code for one in remarks if one.row):
            texts = [f"{one.row} ({str(one.params['value'])[:40]})" for one in remarks if one.code == code]
            self.tell(REMARKS[code] % {"rows": _listed(texts)})
        for remark in (one for one in remarks if not one.row):
            self.tell(in_words(remark, SENTENCES))
        if nameless_rows:
            words = gettext("Rows left out because they name no player: %(rows)s.")
            self.tell(words % {"rows": _listed(nameless_rows)})
        if not rows:
            self.tell(gettext("The file has no game that was played."))
        if alike := _spelt_otherwise(map(str, history.latest)):
            words = gettext("These names are spelt in several ways, and each is rated apart: %(names)s.")
            self.tell(words % {"names": ", ".join(" / ".join(names) for names in alike[:MOST_NAMES_TOLD])})
        if absent := len(starting.keys() - history.latest.keys()):
            self.tell(gettext("Starting ratings whose name is in no game: %(count)s.") % {"count": absent})
        self.stdout.write(csv_for_scripts(ExportTable("", {name: name for name in COLUMNS}, rows)), ending="")


def _unread_columns(titles: Iterable[str]) -> str:
    return REMARKS["unread-columns"] % {"value": ", ".join(title[:40] for title in titles)}


def _listed(rows: Sequence[object]) -> str:
    return ", ".join(map(str, rows[:MOST_NAMES_TOLD])) + ("…" if rows[MOST_NAMES_TOLD:] else "")


def _spelt_otherwise(players: Iterable[str]) -> list[list[str]]:
    """Group the names that differ only by order, case or accents."""
    spellings = defaultdict(list)
    for player in players:
        spellings[name_key(player)].append(player)
    return [names for names in spellings.values() if len(names) > 1]


def _read(
    name: str, reader: Callable[[IO[bytes]], Content], sentences: Mapping[str, "StrOrPromise"]
) -> Content:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return reader(file)
    except RejectedFile as rejected:
        raise Refusal(RefusalCode.BAD_FILE, f"{name}: {in_words(rejected.problems[0], sentences)}") from None
