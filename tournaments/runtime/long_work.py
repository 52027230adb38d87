"""How far a long request or command has got. The work names its steps, and whoever waits shows them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event, Thread
from typing import NamedTuple, TypeVar

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

T = TypeVar("T")

SILENT_SECONDS = 1.0
SECONDS_BETWEEN_REPORTS = 0.25


class WorkStep(TextChoices):
    WORKING = "working", _("Please wait…")
    READING = "reading", _("Reading the file…")
    CHECKING_SHEETS = "checking-sheets", _("Checking the scoresheets…")
    COMPARING = "comparing", _("Comparing with what is here…")
    SAVING = "saving", _("Saving…")
    COPYING = "copying", _("Copying the tournaments…")
    WRITING = "writing", _("Writing the file…")
    SENDING = "sending", _("Sending the pages…")
    BACKING_UP = "backing-up", _("Backing up the present data…")
    RESTORING = "restoring", _("Restoring the backup…")


class Advance(NamedTuple):
    """How far a step has got: `done` out of `total`, which is 0 if the step cannot be counted."""

    step: WorkStep
    done: int = 0
    total: int = 0


@dataclass
class _Gauge:
    advance: Advance = Advance(WorkStep.WORKING)  # noqa: RUF009  A tuple, so it can be shared.


_gauge: ContextVar[_Gauge | None] = ContextVar("gauge", default=None)


def begin(step: WorkStep, done: int = 0, total: int = 0) -> None:
    """Name the step that starts now. It costs nothing, whether or not anyone is watching."""
    if gauge := _gauge.get():
        gauge.advance = Advance(step, done, total)


def counted(step: WorkStep, items: Collection[T]) -> Iterator[T]:
    """Go through the items as one step, counting those that are done."""
    for done, item in enumerate(items):
        begin(step, done, len(items) if len(items) > 1 else 0)
        yield item


@contextmanager
def unreported() -> Iterator[None]:
    """Keep the steps of one item from replacing the count of the whole."""
    before = _gauge.set(None)
    try:
        yield
    finally:
        _gauge.reset(before)


@contextmanager
def reporting(show: Callable[[Advance], None]) -> Iterator[None]:
    """Once the work has lasted a second, call `show` with each advance, from another thread."""
    gauge, has_ended = _Gauge(), Event()

    def watch() -> None:
        shown = None
        while not has_ended.wait(SECONDS_BETWEEN_REPORTS if shown else SILENT_SECONDS):
            if gauge.advance != shown:
                show(shown := gauge.advance)

    before, watcher = _gauge.set(gauge), Thread(target=watch, name="progress", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        has_ended.set()
        watcher.join()
        _gauge.reset(before)
