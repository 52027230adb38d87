"""Runs a reader of users' files as a program of its own, under caps that hold on every system.

A small file can make a library take gigabytes or minutes, or abort its process. That must not be the
server's process. The reader takes bytes on its standard input, and answers in lines of JSON.
"""

import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

PACKAGES = Path(__file__).parents[1]
WATCH_SECONDS = 0.01
# Looking for a process's children goes through every process of the computer.
SECONDS_BETWEEN_SEARCHES = 0.25
# Last resorts: against a reader that hangs without working, and against a reader whose parent has died.
MOST_SECONDS_SILENT = 120
MOST_ADDRESS_SPACE = 1536 * 2**20


@dataclass(frozen=True)
class Caps:
    """The most that a reader may use: bytes of memory, seconds in all, and seconds between two answers.

    Seconds are the processor's, so that a busy laptop does not refuse a sound file.
    """

    memory: int
    seconds: float
    seconds_an_answer: float = math.inf


def answers_of(
    module: str, asked: dict[str, Any], data: bytes, caps: Caps
) -> Generator[dict[str, Any], None, None]:
    """Run `module` as a program on `data`, and yield its answers until it ends or passes a cap.

    The module gets `asked` and `data` from `receive`, and answers with `say`.
    """
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PACKAGES)]))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # A library may load numpy, and each of its threads takes address space.
        env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
    ) as reader:
        assert reader.stdin
        assert reader.stdout
        (warden := _Warden(psutil.Process(reader.pid), caps)).start()
        try:
            with suppress(OSError), reader.stdin as pipe:  # It may be stopped before it has read all.
                pipe.writelines([json.dumps(asked).encode(), b"\n", data])
            for line in reader.stdout:
                # A reader that was stopped may leave half a line.
                if line.endswith(b"\n"):
                    warden.note_answer()
                    if answer := json.loads(line):
                        yield answer
        finally:
            warden.finish()


def receive() -> tuple[dict[str, Any], bytes]:
    """Set up a reader's process, and return the `asked` and `data` that were given to `answers_of`."""
    # Ctrl+C reaches every process, and the server must finish its request first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MOST_ADDRESS_SPACE, MOST_ADDRESS_SPACE))
    received = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    # An empty answer, so that the time taken to start Python is not charged to the first real one.
    say()
    return received


def say(**answer: object) -> None:
    """Send one answer from a reader's program."""
    print(json.dumps(answer), flush=True)


class _Warden(threading.Thread):
    """Watches a reader, and kills it once it passes a cap or is no longer wanted."""

    def __init__(self, reader: psutil.Process, caps: Caps) -> None:
        super().__init__(daemon=True)
        self._reader, self._caps, self._is_over = reader, caps, threading.Event()
        self._seconds = 0.0
        self._seconds_at_first: float | None = None
        self._watched, self._searched_at = [reader], -math.inf
        self.note_answer()

    def note_answer(self) -> None:
        self._seconds_when_answered, self._answered_at = self._seconds, time.monotonic()

    def finish(self) -> None:
        self._is_over.set()
        self.join()

    def run(self) -> None:
        while not self._is_over.wait(WATCH_SECONDS):
            if time.monotonic() - self._answered_at > MOST_SECONDS_SILENT:
                break
            with suppress(psutil.Error):
                if self._is_past_a_cap():
                    break
        with suppress(psutil.Error):
            for process in reversed(self._family()):
                process.kill()

    def _family(self) -> list[psutil.Process]:
        # On Windows, a virtual environment's python.exe only starts the real one.
        return [self._reader, *self._reader.children()] if psutil.WINDOWS else [self._reader]

    def _is_past_a_cap(self) -> bool:
        if len(self._watched) == 1 and time.monotonic() - self._searched_at > SECONDS_BETWEEN_SEARCHES:
            self._watched, self._searched_at = self._family(), time.monotonic()
        family = self._watched
        seconds = sum(sum(process.cpu_times()[:2]) for process in family)
        # Count from the first measure, since Wine reports the times of the process that asks.
        if self._seconds_at_first is None:
            self._seconds_at_first = seconds
        self._seconds = seconds - self._seconds_at_first
        return (
            sum(process.memory_info().rss for process in family) > self._caps.memory
            or self._seconds > self._caps.seconds
            or self._seconds - self._seconds_when_answered > self._caps.seconds_an_answer
        )
