"""Rechecking a whole tournament, once its rules or its words have changed."""

from django.db.models import QuerySet

from games import services as sheets
from games.models import Scoresheet
from tournaments.models import Job, Result, Role, Tournament
from tournaments.selectors.rule_book import rule_book
from tournaments.services import jobs
from tournaments.services.writing import JOB, Change, changing

KIND = "recheck"
# Few enough that a result entered meanwhile never waits long for the lock.
SHEETS_PER_STEP = 20


def live_results(tournament: Tournament) -> QuerySet[Result]:
    return Result.objects.filter(pairing__round__tournament=tournament, live=True, sheet__isnull=False)


def start_recheck(change: Change) -> None:
    if change.tournament and live_results(change.tournament).exists():
        jobs.start_job(change, KIND)


def recheck_results(tournament: Tournament, results: QuerySet[Result]) -> list[int]:
    """Recheck these results' sheets, inside `changing`, and return the games whose findings changed."""
    book = rule_book(tournament)
    changed = []
    for result in results.select_related("sheet").prefetch_related("sheet__rulings"):
        assert result.sheet
        before = _findings(result.sheet)
        sheets.recheck_sheet(result.sheet, book)
        if before != _findings(result.sheet):
            changed.append(result.pairing_id)
    return changed


@jobs.runner(KIND)
def _run(job: Job, progress: jobs.ReportProgress) -> None:
    tournament = job.tournament
    games = list(live_results(tournament).order_by("pairing_id").values_list("pairing_id", flat=True))
    rule_book(tournament)  # A long word list loads here, outside the lock.
    progress(0, len(games))
    for done in range(0, len(games), SHEETS_PER_STEP):
        step = games[done : done + SHEETS_PER_STEP]
        with changing(JOB, tournament, Role.REFEREE, even_closed=True) as change:
            changed = recheck_results(tournament, live_results(tournament).filter(pairing__in=step))
            job.outcome = {"changed": sorted({*job.outcome.get("changed", []), *changed})}
            Job.objects.filter(pk=job.pk).update(outcome=job.outcome)
            change.touch()
        progress(done + len(step), len(games))


def _findings(sheet: Scoresheet) -> list[tuple[object, ...]]:
    return [(finding.code, finding.side, finding.word) for finding in sheet.report.findings]
