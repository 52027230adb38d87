"""A few connections to one host. A file costs several round trips, so they send side by side."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from publishing.hosts.base import Destination, Host, HostTrouble, Transport
from publishing.hosts.folder import FolderHost

Item = TypeVar("Item")

# Shared hosts allow few from one address.
MOST_CONNECTIONS = 4
# Servers and routers drop an idle connection without a word, and it takes a timeout to find out.
STALE_SECONDS = 100


def connect(destination: Destination, accepted_key: str = "", *, as_ssh_does: bool = False) -> Host:
    # Imported here, so that a site which publishes nothing never loads them.
    if destination.transport == Transport.SFTP:
        from publishing.hosts.sftp import SftpHost

        return SftpHost(destination, accepted_key, as_ssh_does=as_ssh_does)
    if destination.transport in (Transport.FTPS, Transport.FTP):
        from publishing.hosts.ftp import FtpHost

        return FtpHost(destination)
    return FolderHost(destination)


class Connections:
    """Opens each connection when it is first needed, and does with fewer if the host refuses one."""

    def __init__(self, open_one: Callable[[], Host]) -> None:
        self._open_one, self._most = open_one, MOST_CONNECTIONS
        self._hosts: dict[int, tuple[Host, float]] = {}

    @property
    def main(self) -> Host:
        return self._host(0)

    def each(self, items: Iterable[Item], work: Callable[[Host, Item], None]) -> None:
        """Do the work for every item, in any order. The first trouble ends it, and is raised."""
        waiting = deque(items)
        if not waiting:
            return
        # One connection proves the password, so that a wrong one is not tried four times.
        self._host(0)

        def drain(number: int) -> None:
            try:
                host = self._host(number)
            except HostTrouble:
                self._most = min(self._most, max(number, 1))
                if number:
                    return
                raise
            try:
                while (item := _next_of(waiting)) is not None:
                    work(host, item)
                    self._hosts[number] = host, time.time()
            except BaseException:
                waiting.clear()
                raise

        with ThreadPoolExecutor(self._most) as threads:
            list(threads.map(drain, range(min(self._most, len(waiting)))))

    def close(self) -> None:
        # What looked like the host's limit may have been the link failing.
        self._most = MOST_CONNECTIONS
        while self._hosts:
            self._hosts.popitem()[1][0].close()

    def _host(self, number: int) -> Host:
        host, used_at = self._hosts.pop(number, (None, 0))
        # By the wall clock, which unlike the monotonic one counts a laptop's sleep.
        if host and abs(time.time() - used_at) > STALE_SECONDS:
            host.close()
            host = None
        self._hosts[number] = host or self._open_one(), time.time()
        return self._hosts[number][0]


def _next_of(waiting: deque[Item]) -> Item | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None
