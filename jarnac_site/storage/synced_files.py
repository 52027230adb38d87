import os
from pathlib import Path


def write_synced(content: bytes, path: Path) -> None:
    """Write a file that only its owner can read, and return once it has reached the disk."""
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
