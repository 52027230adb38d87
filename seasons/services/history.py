"""Adding a club's dated log of games to a season, as one evening of free play for each date."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from seasons.models import MOST_EVENTS, Season
from seasons.services import events
from seasons.services.seasons import changing_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Tournament
from tournaments.models.trials import trial
from tournaments.runtime.long_work import WorkStep, counted, unreported
from tournaments.selectors.state import State, read_together
from tournaments.services.people.questions import PersonQuestion
from tournaments.services.setup.tournaments import create_tournament
from tournaments.services.writing import Actor
from tournaments.transfer.imports.changed_games import on_known_dates
from tournaments.transfer.imports.file_problems import refusing_bad_file
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_imports import import_results
from tournaments.transfer.imports.result_reports import ResultsReport, RowEffect
from tournaments.transfer.imports.result_spellings import NameQuestion
from tournaments.transfer.spreadsheets.records import ResultRow
from tournaments.wording.days import day_name, evening_name


class EveningLine(NamedTuple):
    date: datetime.date
    name: str
    is_new: bool
    added: int
    known: int


class HistoryQuestion(NamedTuple):
    """A question about who a name is, as `desk/people/people_questions.html` draws it."""

    key: str
    row: int
    sentence: str
    versions: Sequence[str]
    options: Mapping[str, str]
    answer: str


@dataclass
class HistoryReport:
    lines: list[EveningLine] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        return {
            "evenings": sum(line.is_new for line in self.lines),
            "added": sum(line.added for line in self.lines),
            "known": sum(line.known for line in self.lines),
        }

    @property
    def summary(self) -> str:
        return (
            _("New evenings: %(evenings)s. Games added: %(added)s. Already there: %(known)s.") % self.counts
        )


class HistoryAnswers:
    """The answers about a whole log, and the questions that its evenings raised.

    A person whom an earlier evening made has another id in the preview than in the import. So an answer
    names them by the place in the file where they first appear.
    """

    def __init__(self, doubts: Doubts | None = None) -> None:
        self.doubts = doubts or Doubts()
        self.people_questions: list[HistoryQuestion] = []
        self._person_at: dict[str, str] = {}
        self._place_of: dict[str, str] = {}

    def for_an_evening(self) -> Doubts:
        given = {key: _renamed(one, self._person_at) for key, one in self.doubts.people_answers.items()}
        return replace(self.doubts, people_answers=given, people_questions=[], restates_everything=True)

    def note(self, asked: Sequence[NameQuestion | PersonQuestion]) -> None:
        for one in asked:
            places, versions = (self._place_of, one.versions) if isinstance(one, PersonQuestion) else ({}, [])
            options = {_renamed(answer, places): words for answer, words in one.options.items()}
            answer = _renamed(one.answer, places)
            self.people_questions.append(
                HistoryQuestion(one.key, one.row, one.sentence, versions, options, answer)
            )

    def meet(self, report: ResultsReport) -> None:
        for line in report.lines:
            for seat, side in enumerate(line.sides):
                for at, player in enumerate(side.entrant.players):
                    self._person_at[place := f"at-{line.row.row}.{seat}.{at}"] = str(player.id)
                    self._place_of.setdefault(str(player.id), place)


def _renamed(answer: str, names: Mapping[str, str]) -> str:
    takes, colon, person = answer.partition(":")
    return answer if takes in ("row", "entrant") else f"{takes}{colon}{names.get(person, person)}"


def import_history(
    actor: Actor,
    season: Season,
    evenings: Mapping[datetime.date, Sequence[ResultRow]],
    answers: HistoryAnswers | None = None,
    *,
    dry_run: bool = False,
) -> HistoryReport:
    """Import every evening, or none. Games that the season's evening of that date has already are skipped."""
    answers, report = answers or HistoryAnswers(), HistoryReport()
    actor = replace(actor, press=None) if dry_run else actor
    with (
        trial(*events_in_reach(season, evenings)) if dry_run else nullcontext(),
        changing_season(actor, season),
    ):
        with refusing_bad_file():
            evenings = on_known_dates(_free_evenings(season), evenings, answers.doubts)
        held = _evenings_held(season, evenings)
        for date in counted(WorkStep.COMPARING if dry_run else WorkStep.SAVING, sorted(evenings)):
            with unreported():
                found = _import_evening(actor, season, date, held.get(date), evenings[date], answers)
            tournament, imported = found
            effects = Counter(line.effect for line in imported.lines)
            known = effects[RowEffect.KNOWN]
            line = EveningLine(date, tournament.name, date not in held, effects.total() - known, known)
            report.lines.append(line)
            report.warnings += imported.warnings
    return report


def events_in_reach(season: Season, dates: Mapping[datetime.date, object]) -> list[Tournament]:
    """List the events of these dates, and all free play, where a game may be under another date."""
    own = Tournament.objects.filter(season_events__season=season)
    return [one for one in own if one.date in dates or one.is_free_play]


def _free_evenings(season: Season) -> dict[datetime.date, State]:
    """Read the season's free play, by date. A log cannot add to a date that has two."""
    free = Tournament.objects.filter(season_events__season=season, format=Tournament.Format.FREE_PLAY)
    uses = Counter(one.date for one in free)
    states = read_together([one for one in free if uses[one.date] == 1])
    return {state.tournament.date: state for state in states if state.tournament.date}


def _evenings_held(
    season: Season, evenings: Mapping[datetime.date, Sequence[ResultRow]]
) -> dict[datetime.date, Tournament]:
    """Find the season's evening of each date, and refuse a date whose games could count twice or too soon."""
    by_date = defaultdict(list)
    for tournament in events_in_reach(season, evenings):
        by_date[tournament.date].append(tournament)
    held = {}
    for date, rows in sorted(evenings.items()):
        values = {"date": day_name(date), "names": ", ".join(one.name for one in by_date[date])}
        if len(free := [one for one in by_date[date] if one.is_free_play]) == 1:
            held[date] = free[0]
        elif by_date[date]:
            sentence = _(
                "the season already has %(names)s on %(date)s, so these games could count twice. Take that "
                "day’s rows out of the file, or import them as that event’s results."
            )
            raise _refusal(rows[0], sentence % values)
        elif date > timezone.localdate():
            raise _refusal(rows[0], _("%(date)s is still to come.") % values)
    if season.events.count() + len(evenings) - len(held) > MOST_EVENTS:
        message = _("A season has at most %(limit)s events. Import each year into a season of its own.")
        raise Refusal(RefusalCode.LIMIT, message % {"limit": MOST_EVENTS})
    return held


def _refusal(row: ResultRow, problem: str) -> Refusal:
    sentence = _("Row %(row)s: %(problem)s") % {"row": row.row, "problem": problem}
    return Refusal(RefusalCode.BAD_FILE, "\n".join([_("Nothing was imported."), sentence]))


def _import_evening(
    actor: Actor,
    season: Season,
    date: datetime.date,
    held: Tournament | None,
    rows: Sequence[ResultRow],
    answers: HistoryAnswers,
) -> tuple[Tournament, ResultsReport]:
    # Nothing that is done to a new evening has a consequence to confirm.
    actor = actor if held else replace(actor, press=None, guard=None)
    evening = held or create_tournament(
        actor,
        festival=season.festival,
        name=evening_name(date),
        format=Tournament.Format.FREE_PLAY,
        **events.evening_details(season, date),
    )
    if not held and date < timezone.localdate():
        Tournament.objects.filter(pk=evening.pk).update(play_has_ended=True)
    doubts = answers.for_an_evening()
    try:
        imported = import_results(actor, evening, rows, add_players=True, doubts=doubts)
    finally:
        answers.note(doubts.people_questions)
    answers.meet(imported)
    if not held:
        events.join(actor, season, evening)
    return evening, imported
