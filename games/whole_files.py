"""The one way to write a file that must never be seen half written, even if a USB stick is pulled out."""

import os
import threading
from contextlib import suppress
from pathlib import Path

# Matches what a killed program leaves behind. The last number in the name is its process id.
PARTIAL_FILES = ".*.partial"


def write_whole(content: bytes, path: Path, *, private: bool = False) -> None:
    """Write a file under another name, wait until it has reached the disk, then rename it.

    If that fails, `path` is left as it was. A `private` file can be read by its owner alone.
    """
    partial = path.with_name(f".{path.name}.{threading.get_native_id()}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600 if private else 0o666)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            partial.unlink()
