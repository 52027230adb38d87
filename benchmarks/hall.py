"""A full hall on loopback: 1,000 phones poll every 5 s while a sheet a second comes in. Linux only.

python -m benchmarks.hall [postgresql] [--seconds 60]
"""

import asyncio
import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from benchmarks.served import arguments, megabytes, open_another_round, processor_seconds
from games.engine import parse_rules, simulate_game, write_sheet
from games.lexicon import french
from tests.laptop import ROOT, Laptop
from tests.programs import postgresql

PHONES, ENTRANTS, PLAYED, PERIOD, MOST_SECONDS_LATE = 1000, 200, 5, 5, 60
# Most phones stay on their own table.
PAGES = ["me/{}/"] * 6 + ["standings/"] * 2 + ["pairings/", "pairings/?by=name"]


@dataclass
class Hall:
    port: int
    ends_at: float
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    stale: int = 0
    writes: list[float] = field(default_factory=list)
    # Each ETag, and how many results had been acknowledged when it was first received.
    first_seen: dict[str, int] = field(default_factory=dict)

    @property
    def results(self) -> int:
        return len(self.writes)


async def phone(hall: Hall, index: int) -> None:
    page = PAGES[index // 2 % len(PAGES)].format(Random(index).randint(1, ENTRANTS))
    request = f"GET /t/open/{page}{'&' if '?' in page else '?'}poll=1 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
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


async def desk(hall: Hall, api: Any, sheets: dict[int, str]) -> None:
    for second, (game, sheet) in enumerate(sheets.items()):
        await asyncio.sleep(hall.ends_at - len(sheets) + second - time.monotonic())
        sent = time.monotonic()
        hall.errors += not (await asyncio.to_thread(api.call, "PUT", f"games/{game}/result/", sheet=sheet)).ok
        hall.writes.append(time.monotonic() - sent)


async def play(port: int, api: Any, sheets: dict[int, str]) -> Hall:
    """Play for as many seconds as there are sheets."""
    hall = Hall(port, time.monotonic() + len(sheets))
    async with asyncio.timeout(len(sheets) + MOST_SECONDS_LATE):
        await asyncio.gather(desk(hall, api, sheets), *(phone(hall, index) for index in range(PHONES)))
    return hall


def play_first_rounds(games_file: str) -> None:
    """Build the festival and play its first rounds, with every sheet's moves. It runs in `jarnac shell`."""
    from benchmarks.site_rows import FIELDS, Builder

    Builder(Path(games_file)).festival([ENTRANTS, *FIELDS[1:]], PLAYED)


def count_connections(url: str, seconds: int) -> list[int]:
    others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
    counts = []
    with psycopg.connect(url, autocommit=True) as database:
        for _ in range(seconds // 10):
            time.sleep(10)
            counts.append(database.execute(others).fetchall()[0][0])
    return counts


def measure(laptop: Any, seconds: int, workers: str) -> None:
    api, url = laptop.api(laptop.token("festival")), laptop.variables["DATABASE_URL"]
    with laptop.serving("serve", "--workers", workers) as server, ThreadPoolExecutor(1) as watcher:
        sheets = {
            game["id"]: write_sheet(simulate_game(parse_rules("festival"), french(), Random(-game["id"])))
            for game in open_another_round(laptop, api)[:seconds]
        }
        counting, busy_before = (
            url and watcher.submit(count_connections, url, seconds),
            processor_seconds(server),
        )
        hall = asyncio.run(play(laptop.port, api, sheets))
        busy, memory = (processor_seconds(server) - busy_before) / len(sheets), sum(megabytes(server))
        if counting:
            print("Connections to PostgreSQL, every 10 s:", *counting.result())
    cuts = quantiles(hall.waits, n=100)
    print(f"{len(hall.waits)} polls, {hall.results} results, {hall.errors} errors, {hall.stale} stale pages")
    print(f"A poll: median {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms")
    print(f"A result: median {1000 * median(hall.writes):.0f} ms, slowest {1000 * max(hall.writes):.0f} ms")
    print(f"The server: {busy:.0%} of a core, {memory:.0f} MB")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--seconds", type=int, default=60, help="at most one for each of the 100 tables")
    parser.add_argument("--workers", default="1", help="as for `serve`")
    asked = parser.parse_args()
    asked.sites.mkdir(parents=True, exist_ok=True)
    database = postgresql() if asked.database == "postgresql" else nullcontext("")
    with TemporaryDirectory() as folder, database as url:
        laptop, games_file = (
            Laptop(folder, DATABASE_URL=url, PYTHONPATH=str(ROOT)),
            asked.sites / "games.jsonl",
        )
        laptop.run("migrate")
        program = (
            f"from benchmarks.hall import play_first_rounds; play_first_rounds({str(games_file.resolve())!r})"
        )
        laptop.run("shell", "-c", program)
        measure(laptop, asked.seconds, asked.workers)


if __name__ == "__main__":
    main()
