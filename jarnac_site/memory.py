"""Keeping a process quick to start, and small once it has worked."""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# The option of glibc's `mallopt` that makes threads share one heap.
M_ARENA_MAX = -8


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Hide what the block loads from the garbage collector.

    Modules are never freed. Searching them takes a fifth of a short command's time, and pauses a server.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def keep_giving_back() -> None:
    """Return freed memory to Linux every second. Its allocator would keep the peak of a backup for good."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):  # Only glibc has it.
        libc.mallopt(M_ARENA_MAX, 1)

        def give_back() -> None:
            while True:
                time.sleep(1)
                libc.malloc_trim(0)

        threading.Thread(target=give_back, daemon=True).start()
