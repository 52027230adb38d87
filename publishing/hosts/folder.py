"""A folder of this computer, such as one that a web server or a synchronising program reads."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from publishing.hosts.base import Destination, Hitch, Host, HostTrouble


class FolderHost(Host):
    def __init__(self, destination: Destination) -> None:
        self._root = Path(destination.folder)
        try:
            self._root.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            raise HostTrouble(Hitch.NO_FOLDER, destination.folder) from error

    def read(self, path: str) -> bytes:
        with _explained(path):
            return (self._root / path).read_bytes()

    def write(self, path: str, content: bytes) -> None:
        with _explained(path):
            (self._root / path).write_bytes(content)

    def rename(self, old: str, new: str) -> None:
        with _explained(new):
            (self._root / old).replace(self._root / new)

    def remove(self, path: str) -> None:
        with _explained(path):
            (self._root / path).unlink(missing_ok=True)

    def exists(self, path: str) -> bool:
        with _explained(path):
            return (self._root / path).exists()

    def names_in(self, folder: str) -> set[str]:
        with _explained(folder):
            place = self._root / folder
            return {one.name for one in place.iterdir()} if place.is_dir() else set()

    def make_folder(self, path: str) -> None:
        with suppress(OSError):
            (self._root / path).mkdir()

    def remove_folder(self, path: str) -> None:
        with suppress(OSError):
            (self._root / path).rmdir()

    def close(self) -> None:
        """Nothing is held open."""


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise HostTrouble(Hitch.FULL if is_full else Hitch.NOT_WRITABLE, path) from error
