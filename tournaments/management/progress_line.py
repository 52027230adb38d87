"""A long command's progress, on one line of the terminal."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.core.management.base import OutputWrapper

from tournaments.runtime.long_work import Advance, WorkStep, reporting


@contextmanager
def progress_line(terminal: OutputWrapper) -> Iterator[None]:
    """Draw each step over the last, and wipe the line at the end. A file or a pipe gets nothing."""
    # Translated here, since the thread that draws has no language.
    labels, width = {step: str(step.label) for step in WorkStep}, 0

    def draw(text: str) -> None:
        nonlocal width
        if text or width:
            terminal.write(f"\r{text.ljust(width)}\r", str, ending="")
            terminal.flush()
        width = len(text)

    def show(advance: Advance) -> None:
        draw(labels[advance.step] + (f" {advance.done}/{advance.total}" if advance.total else ""))

    with ExitStack() as stack:
        if terminal.isatty():
            stack.callback(draw, "")
            stack.enter_context(reporting(show))
        yield
