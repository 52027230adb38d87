"""What a web process does between requests: the jobs when there is no Redis, and SQLite's backups."""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections, connection

from jarnac_site.logs import log_to_file
from jarnac_site.storage.schedule import BackupSchedule
from tournaments.services import jobs
from tournaments.services.results import rechecks  # noqa: F401  It declares its runner.

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
PAUSE_AFTER_FAILURE = 30


def start() -> None:
    is_sqlite = connection.vendor == "sqlite"
    if not settings.REDIS_URL:
        _in_a_thread(lambda: _repeat(jobs.run_waiting))
    if is_sqlite:
        _in_a_thread(lambda: _repeat(BackupSchedule().tick))
    if settings.JARNAC_LISTENING_ON:
        _in_a_thread(_end_with_the_server)
        if is_sqlite:
            log_to_file(settings.DATA_DIR / "jarnac.log")


def _in_a_thread(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _repeat(chore: Callable[[], object]) -> None:
    while True:
        time.sleep(PAUSE_SECONDS)
        try:
            close_old_connections()
            chore()
        except Exception as error:
            logger.error("Background work failed, and will be tried again: %r", error)
            time.sleep(PAUSE_AFTER_FAILURE)


def _end_with_the_server() -> None:
    """Exit when `serve` does. A web process that outlived it would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
