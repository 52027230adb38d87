"""A link on loopback that can be slow, or be cut in mid-file."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress


class Link:
    """Passes what reaches the `near` address to the same port of the `far` one."""

    def __init__(self, near, far):
        self.near, self.far = near, far
        self.round_trip, self.bits_a_second = 0, None
        self.bytes_sent, self.is_down = 0, False
        self._cut_at, self._writers, self._free_at = None, set(), {}

    def cut_after(self, count):
        """Go down once this many more bytes have been sent."""
        self._cut_at = self.bytes_sent + count

    def mend(self):
        self._cut_at, self.is_down = None, False

    @contextmanager
    def carrying(self, ports):
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        starting = (asyncio.start_server(self._join, self.near, port) for port in ports)
        servers = [asyncio.run_coroutine_threadsafe(one, loop).result() for one in starting]

        async def end():
            for server in servers:
                server.close()
            self._cut()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

        try:
            yield self
        finally:
            asyncio.run_coroutine_threadsafe(end(), loop).result(60)
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    def _cut(self):
        self.is_down = True
        for writer in self._writers:
            writer.transport.abort()

    async def _join(self, reader, writer):
        ends = {writer}
        with suppress(OSError):
            # The handshake, which loopback has already answered.
            await asyncio.sleep(1.5 * self.round_trip)
            port = writer.get_extra_info("sockname")[1]
            far_reader, far_writer = await asyncio.open_connection(self.far, port)
            ends.add(far_writer)
            if not self.is_down:
                self._writers |= ends
                await asyncio.gather(
                    self._pass(reader, far_writer, "up"), self._pass(far_reader, writer, "down")
                )
        self._writers -= ends
        for end in ends:
            end.close()

    async def _pass(self, reader, writer, way):
        on_the_wire = asyncio.Queue()

        async def deliver():
            with suppress(OSError, RuntimeError):
                while True:
                    arrival, data = await on_the_wire.get()
                    await asyncio.sleep(arrival - time.monotonic())
                    if not data:
                        return writer.write_eof()
                    if not writer.is_closing():
                        writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(4096):
                self.bytes_sent += len(data) if way == "up" else 0
                if self._cut_at is not None and self.bytes_sent > self._cut_at:
                    self._cut()
                    break
                on_the_wire.put_nowait((await self._arrival(way, len(data)), data))
        on_the_wire.put_nowait((time.monotonic() + self.round_trip / 2, b""))
        await delivering

    async def _arrival(self, way, size):
        """Wait for these bytes' turn, since every connection shares the link."""
        if self.bits_a_second:
            began = max(self._free_at.get(way, 0), time.monotonic())
            self._free_at[way] = began + 8 * size / self.bits_a_second
            await asyncio.sleep(self._free_at[way] - time.monotonic())
        return time.monotonic() + self.round_trip / 2
