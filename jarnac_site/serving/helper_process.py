"""Run functions in other Python processes, so that long work does not slow the server's own.

The standard library's pools can neither kill one call that overruns nor end an idle process.
Nothing here may import a model: a new process imports this module before Django is set up.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

import django
import psutil

from jarnac_site.memory import loading_for_good

Answer = TypeVar("Answer")

START_SECONDS = 120
# An idle helper that is larger than this is ended, since Python keeps the memory that a large file took.
REST_SECONDS, MOST_MEMORY_AT_REST = 2, 140 * 2**20


class HelperLost(Exception):
    """The process died or ran out of time. The next call starts another."""


class HelperProcess:
    """A process that runs one function at a time. It starts at the first call, and again if it has died."""

    def __init__(self, *, yields_the_processor: bool = False) -> None:
        self._yields_the_processor = yields_the_processor
        self._process: BaseProcess | None = None
        self._is_closed = False

    def call(self, seconds: float | None, function: Callable[..., Answer], *arguments: object) -> Answer:
        try:
            self._wake()
            self._pipe.send((function, arguments))
            answer: Answer
            answer, records = self._receive(seconds)
        except (OSError, EOFError) as error:
            self.stop()
            raise HelperLost(repr(error)) from error
        # One process writes the log, since Windows cannot rotate a file that another holds open.
        for record in records:
            logging.getLogger().handle(record)
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()

    def close(self) -> None:
        """Stop for good. It may be called from any thread."""
        self._is_closed = True
        self.stop()

    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss if self._process else 0
        return 0

    def _wake(self) -> None:
        """Check that the process answers, and start another if it does not."""
        # `is_alive` would not do: it is still true of a killed process whose threads are ending.
        if self._process:
            with suppress(OSError, EOFError):
                self._pipe.send((os.getpid, ()))
                self._receive(START_SECONDS)
                return
            self.stop()
        self._start()

    def _start(self) -> None:
        if self._is_closed:
            raise EOFError
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        process = context.Process(target=_answer_calls, args=(its_end,), daemon=True)
        process.start()
        its_end.close()
        self._process = process
        if self._yields_the_processor:
            _lower_priority(process.pid)
        self._receive(START_SECONDS)

    def _receive(self, seconds: float | None) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


class HelperPool:
    """Gives each call a free process, or starts one. Those beyond `most_resting` end after a short rest."""

    def __init__(self, most_resting: int = 1) -> None:
        self._most_resting = most_resting
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._busy: set[HelperProcess] = set()
        # When each was last used. The latest is taken first, so that the others get their rest.
        self._free: dict[HelperProcess, float] = {}
        threading.Thread(target=self._end_the_spare_ones, daemon=True).start()

    def call(self, seconds: float | None, function: Callable[..., Answer], *arguments: object) -> Answer:
        with self._lock:
            if self._closed.is_set():
                raise HelperLost("The server is stopping.")
            self._busy.add(helper := self._free.popitem()[0] if self._free else HelperProcess())
        try:
            return helper.call(seconds, function, *arguments)
        finally:
            with self._lock:
                self._busy.remove(helper)
                self._free[helper] = time.monotonic()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for helper in (*self._busy, *self._free):
                helper.close()

    def _end_the_spare_ones(self) -> None:
        while not self._closed.wait(REST_SECONDS / 4):
            with self._lock:
                for helper, used_at in list(self._free.items()):
                    if time.monotonic() - used_at > REST_SECONDS and (
                        len(self._free) > self._most_resting or helper.memory() > MOST_MEMORY_AT_REST
                    ):
                        del self._free[helper]
                        helper.close()


def _lower_priority(pid: int | None) -> None:
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process(pid).nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process(pid).nice(10)


def _answer_calls(pipe: Any) -> None:
    # Ctrl+C and a closed window reach every process, and the server must finish its requests first.
    for name in ("SIGINT", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with loading_for_good():
        django.setup()
    logged: SimpleQueue[logging.LogRecord] = SimpleQueue()
    logging.getLogger().handlers = [_PortableRecords(logged)]
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            function, arguments = pipe.recv()
            answer = function(*arguments)
            pipe.send((answer, [logged.get() for _ in range(logged.qsize())]))


class _PortableRecords(QueueHandler):
    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        """Strip a log record to what is printed. Django attaches the request, which cannot be pickled."""
        kept = {name: getattr(record, name) for name in ("name", "levelno", "levelname", "created", "msecs")}
        return logging.makeLogRecord(kept | {"msg": self.format(record)})


def _end_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
