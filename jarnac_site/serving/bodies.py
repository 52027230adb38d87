"""Read a request's body without taking a thread, so that a phone that leaves in mid-send holds up nobody."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from jarnac_site.storage.scratch import scratch_folder

Receive = Callable[[], Awaitable[dict[str, Any]]]

SILENCE_SECONDS = 30
# Far below any wifi's rate, so that only a sender who trickles is cut off.
LEAST_BYTES_A_SECOND = 1000
MOST_IN_MEMORY = 128 * 2**10


class SenderGone(Exception):
    pass


class BodyTooLarge(Exception):
    pass


class NoRoomForBody(Exception):
    pass


async def chunks(receive: Receive) -> AsyncIterator[bytes]:
    """Yield the body as it arrives. Raise TimeoutError if the sender falls silent or trickles."""
    deadline = time.monotonic() + SILENCE_SECONDS
    while True:
        async with asyncio.timeout(deadline - time.monotonic()):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise SenderGone
        yield (chunk := message.get("body", b""))
        if not message.get("more_body"):
            return
        deadline = min(deadline + len(chunk) / LEAST_BYTES_A_SECOND, time.monotonic() + SILENCE_SECONDS)


async def discard(receive: Receive, most_bytes: int) -> None:
    """Read and drop the rest of a refused body. If cut off, a browser would show its own error, not ours."""
    with suppress(TimeoutError, SenderGone):
        async for chunk in chunks(receive):
            if (most_bytes := most_bytes - len(chunk)) < 0:
                return


class BodyStore:
    """Holds bodies until they are answered: the small in memory, and the large on disk, within `room`."""

    def __init__(self, room: int) -> None:
        self._room = room

    @asynccontextmanager
    async def read(self, receive: Receive, most_bytes: int) -> AsyncIterator[tuple[bytes | Path, int]]:
        """Yield the body and its size."""
        held, size, stored = bytearray(), 0, 0
        file: BinaryIO | None = None
        try:
            with ExitStack() as stack:
                async for chunk in chunks(receive):
                    if (size := size + len(chunk)) > most_bytes:
                        raise BodyTooLarge
                    held += chunk
                    if size > MOST_IN_MEMORY:
                        if len(held) > self._room:
                            raise NoRoomForBody
                        self._room, stored = self._room - len(held), size
                        file = file or _new_file(stack)
                        file.write(held)
                        held.clear()
                if file:
                    file.close()
                yield (Path(file.name) if file else bytes(held)), size
        finally:
            self._room += stored


def _new_file(stack: ExitStack) -> BinaryIO:
    folder = stack.enter_context(scratch_folder())
    return stack.enter_context((folder / "body").open("wb"))
