"""The checks of a tournament's file that take the product's own rules: settings, sheets and pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games import services as sheets
from games.engine import Finding, Unreadable
from games.engine.notation import read_written_sheet
from games.messages import describe
from games.models import Ruling, Scoresheet
from games.refereeing import Case
from tournaments.errors import Refusal
from tournaments.models import Tournament
from tournaments.runtime.long_work import WorkStep, counted
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.finals import knockout
from tournaments.selectors.ranks import prizes, records, standings
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.setup.logos import image_type, why_left_out
from tournaments.services.setup.tournament_settings import apply_settings
from tournaments.transfer.tournament_file.coherence import grouped
from tournaments.transfer.tournament_file.damage import DamagedFile
from tournaments.transfer.tournament_file.tables import TABLES, TOURNAMENT, FileContents, FileRow
from tournaments.wording.log_lines import LogReader

# `write_sheet` may take more room than the 64 kB that can be typed.
LONGEST_SHEET = 256 * 1024


def checked_settings(contents: FileContents) -> Tournament:
    tournament = Tournament(**{name: contents.tournament[name] for name in TOURNAMENT.public.split()})
    try:
        for logo in contents.rows["logo"]:
            logo["content_type"] = image_type(logo["content"])
        return apply_settings(tournament, {})
    except Refusal as refusal:
        raise DamagedFile(refusal.message, refusal.field or "tournament") from None


def leave_out_an_unusable_logo(contents: FileContents) -> list[str]:
    """Drop a logo that cannot be shown, and return the warning. Some releases saved such logos."""
    logos = contents.rows["logo"]
    if warnings := [warning for logo in logos if (warning := why_left_out(logo["content"]))]:
        logos.clear()
    return warnings


def judged_sheets(contents: FileContents, settings: Tournament) -> dict[int, Scoresheet]:
    """Check each sheet of the file, and return them unsaved, by their ids in the file."""
    book, judged = rule_book(settings), {}
    rulings, results = (grouped(contents.rows[name], "sheet") for name in ("rulings", "results"))
    for row in counted(WorkStep.CHECKING_SHEETS, contents.rows["sheets"]):
        place = "sheets", row["id"]
        try:
            if len(row["text"]) > LONGEST_SHEET:
                raise Unreadable("too-large")
            sheet = read_written_sheet(row["text"])
        except Unreadable as error:
            raise DamagedFile(describe(error.finding), *place) from None
        with _refusing_a_crash(*place):
            report = book.check_keeping(sheet, _queries(row["queries"]))
            case = Case(sheet, report, [*map(_ruling, rulings[row["id"]])], book)
            judged[row["id"]] = sheets.judged_sheet(row["text"], case)
        del judged[row["id"]].report  # It is stored, and as objects it would fill the memory.
        judged[row["id"]].awaits_word_list = row["awaits_word_list"]
        scores = {(one["first_score"], one["second_score"]) for one in results[row["id"]] if one["live"]}
        if not sheet.score or scores - {case.score}:
            raise DamagedFile(_("The result is not what this sheet and its rulings give."), *place)
    return judged


def require_showable(tournament: Tournament) -> State:
    """Refuse the file if the tournament's standings, prizes or log cannot be worked out from it.

    Call it while the write can still be rolled back.
    """
    with _refusing_a_crash():
        state = State(tournament)
        for select in (
            standings.standings,
            knockout.final_places,
            records.records,
            prizes.awards,
            open_matters,
        ):
            select(state)
        reader = LogReader(state)
        for entry in tournament.log.all():
            reader.sentence(entry)
    return state


@contextmanager
def _refusing_a_crash(*place: object) -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise DamagedFile(_("Its parts do not fit together."), *place) from error


def _queries(given: list[FileRow]) -> list[Finding]:
    """Read a sheet's queries from the file. They are kept so that another dictionary here changes none."""
    queries = [Finding.from_json(query) for query in given]
    for query in queries:
        describe(query)
    return queries


def _ruling(row: FileRow) -> Ruling:
    return Ruling(**{name: row[name] for name in TABLES["rulings"].public.split()})
