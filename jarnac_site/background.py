"""What a web process does between requests: the jobs when there is no Redis, backups, publishing, clocks."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import close_old_connections, connection

from jarnac_site import hosted_backups
from jarnac_site.serving.helper_process import HelperProcess
from jarnac_site.storage.schedule import BackupSchedule
from publishing import job as publishing
from tournaments.photos.services import reading
from tournaments.runtime import system_clock
from tournaments.services import jobs
from tournaments.services.hall import clock
from tournaments.services.results import rechecks  # noqa: F401  It declares its runner.

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
PAUSE_AFTER_FAILURE = 30


def start(
    for_jobs: HelperProcess | None = None,
    for_backups: HelperProcess | None = None,
    for_publishing: HelperProcess | None = None,
) -> Callable[[], None]:
    """Start the background work, and return the function that ends it.

    Jobs, backups and publishing run in the given helper processes, or in this one if there are none.
    """
    stopping = threading.Event()
    if not settings.REDIS_URL:
        reading.forgive_interruptions()
        _repeat(stopping, lambda: _hand_over_jobs(for_jobs) if for_jobs else _run_jobs())
    _repeat(stopping, lambda: _publish(for_publishing))
    if for_jobs and connection.vendor == "sqlite":
        # Only `serve` gives a process, and on a laptop it is the site's sole server.
        system_clock.hold_steady()
        _repeat(stopping, clock.follow_the_computers_clock)
    tick: Callable[..., None] = (
        BackupSchedule().tick if connection.vendor == "sqlite" else partial(hosted_backups.tick, for_backups)
    )
    backing_up = _repeat(stopping, tick)

    def finish() -> None:
        stopping.set()
        backing_up.join()
        tick(is_last=True)

    return finish


def _hand_over_jobs(helper: HelperProcess) -> None:
    if jobs.is_any_owed():
        helper.call(None, _run_jobs)
        helper.stop()


def _publish(helper: HelperProcess | None) -> None:
    if not publishing.is_any_owed():
        return
    if helper:
        helper.call(None, publishing.run_until_rest)
        helper.stop()
    else:
        publishing.run_until_rest()


def _run_jobs() -> None:
    """Run the waiting jobs. It lives here so that a helper process, in importing it, loads their runners."""
    jobs.run_waiting()


def _repeat(stopping: threading.Event, chore: Callable[[], object]) -> threading.Thread:
    def repeat() -> None:
        while not stopping.wait(PAUSE_SECONDS):
            try:
                close_old_connections()
                chore()
            except Exception as error:
                if not stopping.is_set():
                    logger.error("Background work failed, and will be tried again: %r", error)
                stopping.wait(PAUSE_AFTER_FAILURE)

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    return thread
