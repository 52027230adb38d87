"""Rechecking a whole tournament, once its rules or its words have changed. No result changes here."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from games import services as sheets
from games.engine import SIDES, Finding
from games.messages import without_hints
from tournaments.log_events import LogEvent
from tournaments.models import Job, Result, Role, Tournament
from tournaments.selectors.rule_book import rule_book
from tournaments.services import jobs
from tournaments.services.results.game_change import log_game
from tournaments.services.writing import JOB, Actor, Change, changing

# Few enough that a result entered meanwhile never waits long for the lock.
SHEETS_PER_STEP = 20


def start_recheck(change: Change, words: Iterable[str] = ()) -> None:
    """Start the job. Sheets with a ruling, or with one of a few `words`, are rechecked at once."""
    assert change.tournament
    results = _live_results(change.tournament)
    if results.exists():
        urgent = Q(sheet__rulings__isnull=False)
        for word in words:
            urgent |= Q(sheet__text__contains=word)
        _recheck(change, jobs.start_job(change, Job.RECHECK), results.filter(urgent).distinct())


def recheck_again(actor: Actor, tournament: Tournament) -> None:
    """Run a recheck with nothing changed, after one that failed."""
    with changing(actor, tournament, Role.REFEREE, even_closed=True) as change:
        jobs.start_job(change, Job.RECHECK)
        change.touch()


@jobs.runner(Job.RECHECK)
def _run(job: Job, progress: jobs.ReportProgress) -> None:
    tournament = job.tournament
    games = list(_live_results(tournament).order_by("pairing_id").values_list("pairing_id", flat=True))
    rule_book(tournament)  # A long word list loads here, outside the lock.
    progress(0, len(games))
    for done in range(0, len(games), SHEETS_PER_STEP):
        step = games[done : done + SHEETS_PER_STEP]
        with changing(JOB, tournament, Role.REFEREE, even_closed=True) as change:
            _recheck(change, job, _live_results(tournament).filter(pairing__in=step))
        progress(done + len(step), len(games))


def _live_results(tournament: Tournament) -> QuerySet[Result]:
    return Result.objects.filter(pairing__round__tournament=tournament, live=True, sheet__isnull=False)


def _recheck(change: Change, job: Job, results: QuerySet[Result]) -> None:
    """Recheck these results' sheets, and add what changed on each to the job's report."""
    changes: list[dict[str, Any]] = list(job.outcome.get("changes", []))
    found = list(results.select_related("sheet", "pairing__round").prefetch_related("sheet__rulings"))
    book = rule_book(change.tournament) if found and change.tournament else None
    for result in found:
        sheet = result.sheet
        assert book
        assert sheet
        old, was_outdated = sheet.report.findings, sheet.has_outdated_rulings
        sheets.recheck_sheet(sheet, book)
        gone, new = _beyond(old, sheet.report.findings), _beyond(sheet.report.findings, old)
        is_newly_outdated = sheet.has_outdated_rulings and not was_outdated
        if gone or new or is_newly_outdated:
            sides = dict(
                zip(SIDES, result.pairing.seats.values_list("entrant__number", flat=True), strict=True)
            )
            changes.append(
                {
                    "game": result.pairing_id,
                    "sides": sides,
                    "gone": gone,
                    "new": new,
                    "outdated": is_newly_outdated,
                }
            )
        if is_newly_outdated:
            log_game(change, result.pairing, LogEvent.RULING_OUTDATED)
    job.outcome = {"changes": changes}
    Job.objects.filter(pk=job.pk).update(outcome=job.outcome)
    change.touch()


def _beyond(findings: Iterable[Finding], others: Iterable[Finding]) -> list[dict[str, Any]]:
    """The findings that are not among the others, whatever near words each suggests."""
    known = [without_hints(finding) for finding in others]
    return [finding.to_json() for finding in map(without_hints, findings) if finding not in known]
