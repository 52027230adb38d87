"""The server's lanes: a queue and a few threads for each kind of request.

So a crowd of visitors does not stop the desk, and writes that wait for the lock stop no page. Threads of one
process share an interpreter, so a lane whose views compute for long hands them to helper processes.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto

from jarnac_site.serving.calls import Call, Reply, reply_to
from jarnac_site.serving.helper_process import HelperLost, HelperPool
from tournaments.web.page_cache import ARRIVED_AT

logger = logging.getLogger(__name__)


class LaneName(Enum):
    STAFF_WRITES = auto()
    STAFF_PAGES = auto()
    TABLES = auto()
    PHONES = auto()
    CHORES = auto()
    LONG_PAGES = auto()
    UPLOADS = auto()


class LaneFull(Exception):
    """A lane turned a request away unanswered: too many were waiting, or it had waited too long."""


class Lane:
    """Answers `at_once` requests at a time, in the server's own process unless it is given helpers.

    A helper is killed after `most_seconds` on one request; a thread cannot be. The threads last as long as
    the server, so the count of connections to the database stays flat.
    """

    def __init__(
        self,
        at_once: int,
        helpers: HelperPool | None = None,
        *,
        most_waiting: int = 200,
        most_seconds_waiting: float = 120,
        most_seconds: float = 300,
    ) -> None:
        self._threads, self._helpers, self._room = ThreadPoolExecutor(at_once), helpers, most_waiting
        self._most_seconds_waiting, self._most_seconds = most_seconds_waiting, most_seconds

    async def reply_to(self, call: Call) -> Reply:
        if not self._room:
            raise LaneFull
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, call)
        finally:
            self._room += 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._helpers:
            self._helpers.close()

    def _work(self, call: Call) -> Reply:
        if time.monotonic() - call.environ[ARRIVED_AT] > self._most_seconds_waiting:
            raise LaneFull
        try:
            return self._helpers.call(self._most_seconds, reply_to, call) if self._helpers else reply_to(call)
        except HelperLost as cause:
            logger.error("A helper process was lost: %s", cause)
            raise


def open_lanes(workers: int) -> dict[LaneName, Lane]:
    """Open the lanes. With several `workers`, that many processes build the public pages."""
    helpers, for_phones = HelperPool(), HelperPool(most_resting=workers) if workers > 1 else None
    return {
        LaneName.STAFF_WRITES: Lane(2),
        LaneName.STAFF_PAGES: Lane(2),
        LaneName.TABLES: Lane(1, most_waiting=1000),
        LaneName.PHONES: Lane(
            workers, for_phones, most_waiting=3000, most_seconds_waiting=20, most_seconds=30
        ),
        # Two at once, so that a pile of scans or a costly file holds up nobody else.
        LaneName.CHORES: Lane(2, helpers, most_seconds=900),
        LaneName.UPLOADS: Lane(2, helpers),
        LaneName.LONG_PAGES: Lane(1, helpers),
    }
