"""Long work, run in the background. A `Job` row records what is owed; Redis only wakes a worker."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.errors import Refusal
from tournaments.models import Job, Role, Tournament
from tournaments.runtime.shared_redis import wake_a_worker
from tournaments.services.writing import JOB, Change, changing

ReportProgress = Callable[[int, int], None]
Runner = Callable[[Job, ReportProgress], None]
logger = logging.getLogger(__name__)

TASK_NAME = "tournaments.run_waiting"
# A job that has reported no progress for this long has lost its worker.
SILENCE = timedelta(seconds=30)
MOST_ATTEMPTS = 5
# SQLite has no queue for its lock: a writer only finds it free by trying again now and then.
REST_PER_SECOND_LOCKED = 3

_runners: dict[str, Runner] = {}


def runner(kind: str) -> Callable[[Runner], Runner]:
    """Register the function that runs a kind of job.

    It must be safe to run twice, and call `progress(done, total)` every few seconds.
    """

    def register(run: Runner) -> Runner:
        _runners[kind] = run
        return run

    return register


def start_job(change: Change, kind: str) -> Job:
    assert change.tournament, "A job is started inside `changing`."
    # The row's lock keeps a worker from taking the reused job before this change is committed.
    waiting = change.tournament.jobs.select_for_update().filter(kind=kind, state=Job.State.WAITING)
    job = waiting.first() or Job.objects.create(tournament=change.tournament, kind=kind)
    if settings.REDIS_URL:
        transaction.on_commit(lambda: wake_a_worker(TASK_NAME))
    return job


@contextmanager
def job_step(job: Job) -> Iterator[Change]:
    """Open one of a job's writes, which should be short.

    The job rests afterwards, so that a desk that waits for the lock goes first.
    """
    with changing(JOB, job.tournament, Role.REFEREE, even_closed=True, stays_in_it=True) as change:
        started = time.monotonic()
        yield change
    time.sleep(REST_PER_SECOND_LOCKED * (time.monotonic() - started))


def is_any_owed() -> bool:
    return _owed().exists()


def run_waiting() -> int:
    """Run every job that is waiting or has lost its worker, and tell how many there were."""
    count = 0
    while job := _owed().order_by("id").first():
        claim = {"state": Job.State.RUNNING, "attempts": F("attempts") + 1, "heartbeat_at": timezone.now()}
        if Job.objects.filter(pk=job.pk, state=job.state, attempts=job.attempts).update(**claim):
            job.state, job.attempts = Job.State.RUNNING, job.attempts + 1
            job.outcome = Job.objects.filter(pk=job.pk).values_list("outcome", flat=True).first() or {}
            _run(job)
            count += 1
    return count


def _owed() -> QuerySet[Job]:
    """Select the jobs to run now: those that wait, and those whose worker has fallen silent."""
    # A beat far in the future is from before the clock was set back, and would look alive for hours.
    now = timezone.now()
    is_alive = Q(heartbeat_at__gt=now - SILENCE, heartbeat_at__lt=now + SILENCE)
    running = Q(state=Job.State.RUNNING)
    # Two jobs of a kind never overlap, or the older could write its findings over the newer's.
    under_way = Job.objects.filter(
        running, is_alive, tournament=OuterRef("tournament"), kind=OuterRef("kind")
    )
    owed = Q(state=Job.State.WAITING) | (running & ~is_alive)
    return Job.objects.filter(owed, ~Exists(under_way), kind__in=_runners)


def _run(job: Job) -> None:
    row = Job.objects.filter(pk=job.pk, attempts=job.attempts)

    def progress(done: int, total: int) -> None:
        row.update(done=done, total=total, heartbeat_at=timezone.now())

    try:
        if job.attempts > MOST_ATTEMPTS:
            raise RuntimeError("Every worker that took this job was lost.")
        _runners[job.kind](job, progress)
    except (OperationalError, InterfaceError):
        raise  # The database's fault, not the job's: it falls silent, and is taken up again.
    except Refusal as refusal:
        logger.warning("Job %d (%s) was refused: %s", job.pk, job.kind, refusal.code)
        state, outcome = Job.State.FAILED, {"error": refusal.code.value}
    except Exception:
        logger.exception("Job %d (%s) failed", job.pk, job.kind)
        state, outcome = Job.State.FAILED, {"error": "crashed"}
    else:
        logger.info("Job %d (%s) is done", job.pk, job.kind)
        state, outcome = Job.State.DONE, job.outcome
    # A tournament that was deleted meanwhile took its jobs with it.
    with suppress(Refusal, Tournament.DoesNotExist), job_step(job) as change:
        row.update(state=state, outcome=outcome)
        change.touch()  # Pages say whether a job is under way.
