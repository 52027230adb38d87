"""Rechecking a whole tournament, once its rules or its words have changed. No result changes here."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games import services as sheets
from games.engine import SIDES, Finding, Report
from games.messages import without_hints
from games.models import Scoresheet
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Job, Result, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services import jobs
from tournaments.services.results.game_change import log_game
from tournaments.services.writing import Actor, Change, changing

# Few enough that a result entered meanwhile never waits long for the lock.
SHEETS_PER_STEP = 20
# How many sheets with a ruling, and how many with a changed word, are rechecked ahead of the job.
SHEETS_AT_ONCE = 20

Reports = Mapping[str, Report]


def start_recheck(change: Change, words: Iterable[str] = ()) -> None:
    """Start the job that rechecks a tournament's sheets.

    The latest sheets that have a ruling, or that hold one of the changed `words`, are rechecked at once.
    """
    assert change.tournament
    results = _current_results(change.tournament)
    if not results.exists():
        return
    _require_the_word_list(change.tournament)
    with_a_word = Q(pk=None)
    for word in words:
        with_a_word |= Q(sheet__text__contains=word)
    latest = results.order_by("-pk").values_list("pk", flat=True).distinct()
    urgent = [
        *latest.filter(sheet__rulings__isnull=False)[:SHEETS_AT_ONCE],
        *latest.filter(with_a_word)[:SHEETS_AT_ONCE],
    ]
    _recheck(change, jobs.start_job(change, Job.RECHECK), results.filter(pk__in=urgent), {})


def recheck_again(actor: Actor, tournament: Tournament) -> None:
    """Start a recheck although nothing has changed, as after one that failed."""
    with changing(actor, tournament, Role.REFEREE, even_closed=True) as change:
        _require_the_word_list(tournament)
        jobs.start_job(change, Job.RECHECK)
        change.touch()


@jobs.runner(Job.RECHECK)
def _run(job: Job, progress: jobs.ReportProgress) -> None:
    results = _current_results(job.tournament)
    # Sheets with a ruling come first, since one of those may be outdated.
    ordered = results.annotate(rulings=Count("sheet__rulings")).order_by("-rulings", "pairing_id")
    games = list(ordered.values_list("pairing_id", flat=True))
    progress(0, len(games))
    for done in range(0, len(games), SHEETS_PER_STEP):
        step = games[done : done + SHEETS_PER_STEP]
        _recheck_mostly_outside_the_lock(job, results.filter(pairing__in=step))
        progress(done + len(step), len(games))


def _recheck_mostly_outside_the_lock(job: Job, results: QuerySet[Result]) -> None:
    """Recheck these results' sheets, taking the lock only to reread and save those whose verdict changes."""
    job.tournament.refresh_from_db()
    book = rule_book(job.tournament)
    stored = Scoresheet.objects.filter(pk__in=results.values("sheet")).prefetch_related("rulings")
    changed = {sheet.pk: sheet for sheet in stored if sheets.renew_verdict(sheet, book)}
    if changed:
        with jobs.job_step(job) as change:
            reports = {sheet.text: sheet.report for sheet in changed.values()}
            is_same_book = rule_book(job.tournament) == book
            _recheck(change, job, results.filter(sheet__in=changed), reports if is_same_book else {})


def _require_the_word_list(tournament: Tournament) -> None:
    if tournament.missing_word_list and _current_results(tournament).filter(sheet__has_words=True).exists():
        message = _(
            "This would recheck the sheets, and the tournament’s word list is not here. "
            "Under Word lists, load it first, or choose to do without it."
        )
        raise Refusal(RefusalCode.NO_WORD_LIST, message)


def _current_results(tournament: Tournament) -> QuerySet[Result]:
    return Result.objects.filter(pairing__round__tournament=tournament, is_current=True, sheet__isnull=False)


def _recheck(change: Change, job: Job, results: QuerySet[Result], known: Reports) -> None:
    """Recheck these results' sheets, and add what changed to the job's outcome.

    `known` holds the reports that are already worked out, by the sheet's text.
    """
    changes: list[dict[str, Any]] = list(job.outcome.get("changes", []))
    found = list(results.select_related("sheet", "pairing__round").prefetch_related("sheet__rulings"))
    book = rule_book(change.tournament) if found and change.tournament else None
    for result in found:
        sheet = result.sheet
        assert book
        assert sheet
        old, was_outdated = sheet.report.findings, sheet.has_outdated_rulings
        sheets.recheck_sheet(sheet, book, known.get(sheet.text))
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
