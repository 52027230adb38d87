"""500 phones follow a live game on loopback, while the desk enters results. Linux only.

python -m benchmarks.live_final [SECONDS]
"""

import asyncio
import gzip
import re
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.field import start_next_round
from benchmarks.isolation import TimedDesk
from games.engine import parse_rules, simulate_game, write_move
from games.lexicon import french
from tests.engine.volunteer import typed_for
from tests.laptop import Laptop

PHONES, ENTRANTS, ROUNDS, SECONDS, MOST_SECONDS = 500, 60, 9, 30, 45
# As the stage polls. A move a second is faster than any real game.
PERIOD = 1
LANGUAGES = ["fr-FR,fr;q=0.9"] * 6 + [
    "fr-FR",
    "fr-FR,fr;q=0.9,en-US;q=0.8,en;q=0.7",
    "fr-BE",
    "en-GB,en;q=0.9",
]


@dataclass
class Audience:
    """What the phones received. `seen` has, for each phone, each version of the game and when it came."""

    seen: list[list[tuple[int, float]]] = field(default_factory=list)
    versions: dict[str, int] = field(default_factory=dict)
    polls: int = 0
    errors: int = 0


async def phone(audience: Audience, port: int, index: int, ends_at: float) -> None:
    request = "GET /t/open/stage/?poll=1 HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
    request += f"Accept-Language: {LANGUAGES[index % len(LANGUAGES)]}\r\n"
    due, etag = time.monotonic() + PERIOD * index / PHONES, ""
    audience.seen.append(seen := [])
    await asyncio.sleep(due - time.monotonic())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while due < ends_at:
        await asyncio.sleep(due - time.monotonic())
        writer.write(f"{request}If-None-Match: {etag}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        status, headers = (
            head.split()[1],
            dict(line.lower().split(": ", 1) for line in head.splitlines()[1:-1]),
        )
        body = await reader.readexactly(0 if status == "304" else int(headers.get("content-length", 0)))
        audience.polls += 1
        audience.errors += status not in ("200", "304")
        if status == "200":
            etag = headers["etag"].replace("w/", "W/")
            if etag not in audience.versions:
                audience.versions[etag] = int(re.findall(rb'data-version="(\d+)', gzip.decompress(body))[0])
            seen.append((audience.versions[etag], time.monotonic()))
        # As in a browser, a poll that is still waiting makes the next ones skip their turn.
        due += PERIOD * (1 + int((time.monotonic() - due) / PERIOD))
    writer.close()


def watch(port: int, seconds: float) -> Audience:
    """Have every phone poll the stage.

    Run it in its own process, so as not to slow the client that times the desk.
    """

    async def hall() -> Audience:
        audience, ends_at = Audience(), time.monotonic() + seconds
        async with asyncio.timeout(2 * seconds):
            await asyncio.gather(*(phone(audience, port, index, ends_at) for index in range(PHONES)))
        return audience

    return asyncio.run(hall())


class TimedVolunteer:
    """Types a simulated game through the API."""

    def __init__(self, api: Any, game_id: int) -> None:
        self.api, self.path = api, f"games/{game_id}/live/"
        self.version = api.call("PUT", self.path).json()["version"]
        self.moves = iter(simulate_game(parse_rules("festival"), french(), Random(3)).moves)

    def type_for(self, seconds: int, typed: dict[int, tuple[float, float]]) -> None:
        """Type one move a second.

        Note in `typed`, by the version it made, when it was sent and how long it took.
        """
        started = time.monotonic()
        for second, move in zip(range(seconds), self.moves, strict=False):
            time.sleep(max(0, started + second - time.monotonic()))
            sent, given = time.monotonic(), {"text": typed_for(move), "choice": write_move(move)}
            reply = self.api.call("POST", self.path + "moves/", version=self.version, **given)
            reply.raise_for_status()
            self.version = reply.json()["version"]
            typed[self.version] = sent, time.monotonic() - sent


def delays(audience: Audience, typed: dict[int, tuple[float, float]]) -> Iterator[float]:
    """Yield the seconds from each move being sent to each phone having it.

    A move that never came gives infinity.
    """
    for seen in audience.seen:
        for version, (sent, _took) in typed.items():
            yield next((when - sent for had, when in seen if had >= version), float("inf"))


def measure(
    title: str, server: psutil.Process, desk: TimedDesk, volunteer: TimedVolunteer, seconds: int
) -> dict[int, Any]:
    typed: dict[int, tuple[float, float]] = {}
    busy_before = sum(server.cpu_times()[:2])
    writes, _polls, lasted = desk.waits_during(
        partial(volunteer.type_for, seconds, typed), with_a_phone=False
    )
    busy = (sum(server.cpu_times()[:2]) - busy_before) / lasted
    move = median(took for _sent, took in typed.values())
    middle, p95 = median(writes), quantiles(writes, n=20)[-1]
    print(
        f"{title}: the desk's {len(writes)} writes, median {1000 * middle:.0f} ms, p95 {1000 * p95:.0f} ms, "
        f"slowest {1000 * max(writes):.0f} ms; a move, median {1000 * move:.0f} ms; "
        f"the server, {busy:.0%} of a core",
        flush=True,
    )
    return typed


def main() -> None:
    seconds = min(int(sys.argv[1]), MOST_SECONDS) if sys.argv[1:] else SECONDS
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as phones:
        laptop = Laptop(folder)
        start_next_round(laptop, ENTRANTS, played=ROUNDS - 1, planned=ROUNDS)
        api = laptop.api(laptop.token())
        with laptop.serving() as started:
            server = psutil.Process(started.pid)
            games = api.games(ROUNDS)
            desk, volunteer = TimedDesk(laptop, api, games), TimedVolunteer(api, games[-1]["id"])
            # The first requests compile the templates, and load the dictionary.
            phones.submit(watch, laptop.port, 10).result()
            desk.waits_during(partial(volunteer.type_for, 1, {}), with_a_phone=False)
            measure("No phone", server, desk, volunteer, seconds)
            watching = phones.submit(watch, laptop.port, seconds + 8)
            time.sleep(2 * PERIOD)
            typed = measure(f"{PHONES} phones", server, desk, volunteer, seconds)
            audience = watching.result()
            measure("No phone again", server, desk, volunteer, seconds)
    waits = sorted(delays(audience, typed))
    print(f"{audience.polls} polls, {audience.errors} errors")
    print(
        f"From a move to a phone: median {median(waits):.2f} s, p99 {waits[len(waits) * 99 // 100]:.2f} s, "
        f"slowest {waits[-1]:.2f} s"
    )


if __name__ == "__main__":
    main()
