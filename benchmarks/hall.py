"""A full hall on loopback: 1,000 phones poll every 5 s while a result a second comes in. Linux only.

python -m benchmarks.hall [postgresql]
"""

import asyncio
import gzip
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg

from benchmarks.field import start_next_round
from tests.laptop import Laptop
from tests.programs import postgresql

PHONES, ENTRANTS, PERIOD, SECONDS = 1000, 200, 5, 60
# Most phones stay on their own table.
PAGES = ["me/{}/"] * 6 + ["standings/"] * 2 + ["pairings/", "pairings/?by=name"]


@dataclass
class Hall:
    port: int
    ends_at: float
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    stale: int = 0
    results: int = 0
    # Each ETag, and how many results had been acknowledged when it was first received.
    first_seen: dict[str, int] = field(default_factory=dict)


async def phone(hall: Hall, index: int) -> None:
    page = PAGES[index // 2 % len(PAGES)].format(Random(index).randint(1, ENTRANTS))
    request = f"GET /t/open/{page}{'&' if '?' in page else '?'}live=1 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    request += f"Accept-Encoding: gzip\r\nAccept-Language: {('fr', 'en')[index % 2]}\r\n"
    due, etag = time.monotonic() + PERIOD * index / PHONES, ""
    await asyncio.sleep(due - time.monotonic())
    reader, writer = await asyncio.open_connection("127.0.0.1", hall.port)
    while due < hall.ends_at:
        await asyncio.sleep(due - time.monotonic())
        acknowledged = hall.results
        writer.write(f"{request}If-None-Match: {etag}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = dict(line.lower().split(": ", 1) for line in head.splitlines()[1:-1])
        body = await reader.readexactly(
            int(headers.get("content-length", 0)) if " 304 " not in head[:14] else 0
        )
        # From when it was due, so that a stalled server cannot hide the polls that it delayed.
        hall.waits.append(time.monotonic() - due)
        hall.errors += head.split()[1] not in ("200", "304")
        etag = headers.get("etag", "").replace("w/", "W/")
        # One result may have been saved, and not yet acknowledged, when the ETag was first received.
        hall.stale += hall.first_seen.setdefault(etag, hall.results) + 1 < acknowledged
        if body and page == "pairings/":
            hall.stale += gzip.decompress(body).count(b"/games/") < acknowledged
        due += PERIOD
    writer.close()


async def desk(hall: Hall, api: Any, games: list[Any]) -> None:
    for second, game in enumerate(games[:SECONDS]):
        await asyncio.sleep(hall.ends_at - SECONDS + second - time.monotonic())
        hall.errors += not (await asyncio.to_thread(api.score, game, 300, 250)).ok
        hall.results += 1


async def play(port: int, api: Any, games: list[Any]) -> Hall:
    hall = Hall(port, time.monotonic() + SECONDS)
    async with asyncio.timeout(2 * SECONDS):
        await asyncio.gather(desk(hall, api, games), *(phone(hall, index) for index in range(PHONES)))
    return hall


def peak_megabytes(pid: int) -> float:
    """The process and its children, with their shared pages counted in each."""
    pids = [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]
    peaks = (re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{one}/status").read_text())[0] for one in pids)
    return sum(map(int, peaks)) / 1024


def count_connections(url: str) -> list[int]:
    others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
    counts = []
    with psycopg.connect(url, autocommit=True) as database:
        for _ in range(SECONDS // 10):
            time.sleep(10)
            counts.append(database.execute(others).fetchall()[0][0])
    return counts


def main() -> None:
    with TemporaryDirectory() as folder, postgresql() if "postgresql" in sys.argv else nullcontext("") as url:
        laptop = Laptop(folder, DATABASE_URL=url)
        start_next_round(laptop, ENTRANTS, played=5, planned=8)
        api = laptop.api(laptop.token())
        with laptop.serving() as server, ThreadPoolExecutor(1) as watcher:
            games, counting = api.games(6), url and watcher.submit(count_connections, url)
            hall = asyncio.run(play(laptop.port, api, games))
            memory = peak_megabytes(server.pid)
            if counting:
                print("Connections to PostgreSQL, every 10 s:", *counting.result())
    cuts = quantiles(hall.waits, n=100)
    print(f"{len(hall.waits)} polls, {hall.results} results, {hall.errors} errors, {hall.stale} stale pages")
    print(f"Median {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms, server {memory:.0f} MB")


if __name__ == "__main__":
    main()
