"""Each kind of request waits in a queue of its own, for threads or processes of its own.

Threads of one process share an interpreter, so whatever can compute for long runs in another process.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum, auto
from queue import LifoQueue

from jarnac_site.serving.calls import Call, Reply, reply_to
from jarnac_site.serving.helper_process import HelperLost, HelperProcess
from tournaments.page_cache import ARRIVED_AT

logger = logging.getLogger(__name__)


class LaneName(Enum):
    STAFF_WRITES = auto()
    STAFF_PAGES = auto()
    TABLES = auto()
    PHONES = auto()
    ANALYSIS = auto()
    FILES = auto()
    CHORES = auto()
    UPLOADS = auto()


@dataclass(frozen=True, kw_only=True)
class LanePlan:
    """A lane has threads or processes. Only a process can be stopped, once it has worked `most_seconds`."""

    threads: int = 0
    processes: int = 0
    most_waiting: int
    most_seconds_waiting: float = 120
    most_seconds: float | None = None
    # Never for a lane that writes: the desk would wait on its lock while it waits for the processor.
    yields_the_processor: bool = False


def plans(phone_processes: int) -> dict[LaneName, LanePlan]:
    return {
        LaneName.STAFF_WRITES: LanePlan(threads=3, most_waiting=200),
        LaneName.STAFF_PAGES: LanePlan(threads=2, most_waiting=200),
        LaneName.TABLES: LanePlan(threads=1, most_waiting=1000),
        LaneName.PHONES: LanePlan(
            processes=phone_processes, most_waiting=3000, most_seconds_waiting=20, most_seconds=30
        ),
        LaneName.ANALYSIS: LanePlan(
            processes=1, most_waiting=200, most_seconds_waiting=30, most_seconds=30, yields_the_processor=True
        ),
        LaneName.FILES: LanePlan(processes=1, most_waiting=50, most_seconds=300, yields_the_processor=True),
        LaneName.CHORES: LanePlan(processes=1, most_waiting=20, most_seconds=900),
        # Two, so that a pile of scans or a costly file holds up nobody else.
        LaneName.UPLOADS: LanePlan(processes=2, most_waiting=200, most_seconds=300),
    }


class LaneFull(Exception):
    """The request was not begun."""


class Lane:
    """Its threads last as long as the server, so the count of connections to the database stays flat."""

    def __init__(self, name: LaneName, plan: LanePlan) -> None:
        self._name, self._plan, self._taken = name, plan, 0
        self._threads = ThreadPoolExecutor(plan.threads or plan.processes, name.name.lower())
        self._helpers = [
            HelperProcess(yields_the_processor=plan.yields_the_processor) for _ in range(plan.processes)
        ]
        # The last one used is taken first, so a second process starts only when the first is busy.
        self._free: LifoQueue[HelperProcess] = LifoQueue()
        for helper in self._helpers:
            self._free.put(helper)

    async def reply_to(self, call: Call) -> Reply:
        if self._taken >= self._plan.most_waiting:
            raise LaneFull
        self._taken += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, call)
        finally:
            self._taken -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for helper in self._helpers:
            helper.close()

    def _work(self, call: Call) -> Reply:
        if time.monotonic() - call.environ[ARRIVED_AT] > self._plan.most_seconds_waiting:
            raise LaneFull
        if not self._helpers:
            return reply_to(call)
        helper = self._free.get()
        try:
            return helper.call(self._plan.most_seconds, reply_to, call)
        except HelperLost as cause:
            logger.error("The process of the lane %s was lost: %s", self._name.name, cause)
            raise
        finally:
            self._free.put(helper)
