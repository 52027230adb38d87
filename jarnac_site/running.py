"""Whether a server is running on this data folder. The system frees the lock however the server ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

# The web process of a killed server takes a moment to follow it.
PATIENCE_SECONDS = 2


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "server.lock", timeout=PATIENCE_SECONDS)


@contextmanager
def marked_running(address: str) -> Iterator[None]:
    with _lock():
        (settings.DATA_DIR / "server-address").write_text(address, encoding="utf-8")
        yield


def last_address() -> str | None:
    path = settings.DATA_DIR / "server-address"
    return path.read_text(encoding="utf-8") if path.exists() else None


def running_address() -> str | None:
    try:
        with _lock():
            return None
    except Timeout:
        return last_address()
