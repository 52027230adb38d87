"""How soon the club's website follows the desk, for 100 players on a slow link, on loopback. It needs root.

python -m benchmarks.publishing [sftp] [ftps]
"""

import re
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.field import set_up_django
from benchmarks.isolation import TimedDesk
from tests.laptop import Laptop
from tests.programs import wait_for

BITS_A_SECOND, ROUND_TRIP = 10**6, 0.15
PLAYERS, ROUNDS_PLAYED, SECONDS_BETWEEN_RESULTS = 100, 5, 4
PATIENCE = 1200


def build(folder: Path) -> list[str]:
    """Play the first rounds, every sheet with its moves, and return the sheets of one more."""
    set_up_django(str(folder))
    from django.db import connection

    from benchmarks.site_rows import Builder
    from games.engine import write_sheet
    from tournaments.management.base import database_needed

    database_needed.send(None, only_reads=False)
    builder = Builder()
    builder.festival((PLAYERS, 24, 16), ROUNDS_PLAYED)
    connection.close()
    return [write_sheet(builder.next_sheet()) for _ in range(PLAYERS // 2)]


def seconds_until(condition: Callable[[], object], since: float) -> float:
    wait_for(condition, PATIENCE)
    return time.monotonic() - since


def measure(laptop: Any, host: Any, transport: str, sheets: list[str]) -> dict[str, str]:
    from tests.publishing.laptop_online import go_online, online

    api, found = laptop.api(laptop.token("festival")), {}
    api.headers["Prefer"] = "accept-consequences"
    api.call("PATCH", "", planned_rounds=ROUNDS_PLAYED + 2).raise_for_status()

    def is_at_rest() -> bool:
        time.sleep(1)
        state = api.call("GET", "../../online/tournament/open/").json()
        return state["state"] == "published" and not state["files_left"]

    def shows(path: str, pattern: str) -> bool:
        time.sleep(0.1)
        return bool(re.search(pattern, online(host, path)))

    def open_round(number: int) -> tuple[list[Any], float]:
        version = api.call("POST", "rounds/", number=number).json()["version"]
        began = time.monotonic()
        api.call("POST", f"rounds/{number}/publish/", version=version).raise_for_status()
        return api.games(number), began

    go_online(laptop.signed_in(), host, transport, "tournament/open")
    began = time.monotonic()
    first = seconds_until(partial(shows, "pairings.html", f"Ronde {ROUNDS_PLAYED}"), began)
    found["The first copy's pairings"] = f"{first:.1f} s"
    whole = seconds_until(is_at_rest, began)
    found["The whole first copy"] = (
        f"{whole:.0f} s, {len(host.files())} files, {host.link.bytes_sent / 1e6:.1f} MB"
    )

    games, began = open_round(ROUNDS_PLAYED + 1)
    new_round = seconds_until(partial(shows, "pairings.html", f"Ronde {ROUNDS_PLAYED + 1}"), began)
    found["A new round"] = f"{new_round:.1f} s"
    wait_for(is_at_rest, PATIENCE)

    sent, waits = host.link.bytes_sent, []
    with ThreadPoolExecutor(len(games)) as readers:
        for game, sheet in zip(games, sheets, strict=True):
            began = time.monotonic()
            api.call("PUT", f"games/{game['id']}/result/", sheet=sheet).raise_for_status()
            lines = api.call("GET", "standings/?page_size=200").json()["results"]
            line = next(one for one in lines if one["number"] == game["first"]["number"])
            # The spread is the first figure with a sign after the name.
            row = (
                rf"{line['player']} [^+−-]*[+−-]{abs(line['spread'])}\b" if line["spread"] else line["player"]
            )
            waits.append(readers.submit(seconds_until, partial(shows, "standings.html", row), began))
            time.sleep(max(began + SECONDS_BETWEEN_RESULTS - time.monotonic(), 0))
    seconds = [one.result() for one in waits]
    found["A result in the standings: median, slowest"] = f"{median(seconds):.1f} s, {max(seconds):.1f} s"
    wait_for(is_at_rest, PATIENCE)
    found["A whole round of results"] = f"{(host.link.bytes_sent - sent) / 1e6:.1f} MB"

    desk = TimedDesk(laptop, api, open_round(ROUNDS_PLAYED + 2)[0])
    publishing = desk.waits_during(partial(time.sleep, 20)).writes
    desk.browser.submit("/desk/online/tournament/open/forget/", even_online=1)
    alone = desk.waits_during(partial(time.sleep, 20)).writes
    found["The desk's median write: publishing, and not"] = ", ".join(
        f"{1000 * median(writes):.0f} ms" for writes in (publishing, alone)
    )
    return found


def main() -> None:
    with TemporaryDirectory() as folder:
        sheets = build(built := Path(folder, "built"))
        from tests.publishing.web_host import web_host

        for transport in sys.argv[1:] or ("sftp", "ftps"):
            with web_host(megabytes=100) as host:
                host.link.bits_a_second, host.link.round_trip = BITS_A_SECOND, ROUND_TRIP
                data = shutil.copytree(built, Path(folder, transport))
                laptop = Laptop(data, SSL_CERT_FILE=str(host.certificate))
                with laptop.serving():
                    for what, result in measure(laptop, host, transport, sheets).items():
                        print(f"{transport:5} {what:48} {result}", flush=True)


if __name__ == "__main__":
    main()
