"""Notice that the server is asked to stop: by Ctrl+C, by a closed window, or by the system."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

CTRL_CLOSE_EVENT = 2
# Keeps the handler from the garbage collector, since Windows may call it as long as the process lives.
_handlers: list[object] = []


@contextmanager
def asked_to_stop() -> Iterator[threading.Event]:
    stopping, stopped = threading.Event(), threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        is_under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not is_under_nohup:
            signal.signal(number, lambda *_: stopping.set())
    _delay_closing_on_windows(stopping, stopped)
    try:
        yield stopping
    finally:
        stopped.set()


def _delay_closing_on_windows(stopping: threading.Event, stopped: threading.Event) -> None:
    """Make a closed window wait for the last backup. Windows ends the process once its handler returns."""
    if sys.platform == "win32":
        import ctypes

        def wait_until_stopped(event: int) -> bool:
            if is_closing := event >= CTRL_CLOSE_EVENT:
                stopping.set()
                stopped.wait()
            return is_closing

        _handlers.append(handler := ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(wait_until_stopped))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
