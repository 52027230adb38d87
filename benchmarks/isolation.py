"""The desk's slowest write and a phone's slowest poll, behind the costliest other requests, on loopback.

python -m benchmarks.isolation [--site large] [--only WORD]
"""

import base64
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import requests

from benchmarks.costly_input import large_word_list, longest_valid_sheet
from benchmarks.field import write_results
from benchmarks.served import arguments, copy_of, open_another_round
from benchmarks.sites import SITES
from tests.stalling import stalled_uploads

LEAST_SECONDS, MOST_SECONDS, PAUSE_SECONDS = 3, 300, 0.1
WITH_A_MISSPELLING = "score: 45-41\nend: time\nboard A: JOUEUX, MER\nboard B: TRACE, BUTS"
POLLED = "me/1/", "me/2/", "me/3/", "standings/", "pairings/"
# Each is asked for over and over. The desk's writes keep them out of the cache.
COSTLY_PAGES = {
    "The records": ["/t/open/records/"],
    "The projectors": ["/t/open/screen/", "/f/festival/screen/"],
    "The cross-table": ["/t/open/cross-table/"],
    "The season's pages": ["/s/circuit/", "/s/circuit/ratings/", "/desk/s/circuit/"],
    "The referee's pages": ["/desk/t/open/referee/", "/desk/t/open/referee/photos/"],
    "The desk's lists": ["/desk/t/open/players/", "/desk/t/open/standings/", "/desk/t/open/hall/"],
    "The printed scoresheets": ["/desk/t/open/hall/print/round/"],
    "The festival's workbook": ["/f/festival/export.xlsx"],
    "The tournament's file": ["/desk/t/open/export/file/"],
}


class Waits(NamedTuple):
    writes: list[float]
    polls: list[float]
    load_lasted: float


class TimedDesk:
    """Enters a round's results over and over: totals by the desk's form, and sheets by the API."""

    def __init__(self, laptop: Any, api: Any, games: list[Any]) -> None:
        self.laptop, self.api = laptop, api
        self.browser, self._games = laptop.signed_in(), cycle(games[:10])

    def waits_during(self, load: Callable[[], object], *, with_a_phone: bool = True) -> Waits:
        writes, started = [], time.monotonic()
        with ThreadPoolExecutor(2) as pool:
            loading = pool.submit(lambda: (load(), time.monotonic() - started)[1])
            polling = pool.submit(self._poll, loading, started) if with_a_phone else None
            while _goes_on(loading, started):
                writes += [self._write(self._type_totals), self._write(self._type_sheet)]
        return Waits(writes, polling.result() if polling else [], loading.result())

    def _poll(self, loading: Future[float], started: float) -> list[float]:
        seconds, pages = [], cycle(POLLED)
        while _goes_on(loading, started):
            asked = time.monotonic()
            address = f"{self.laptop.address}/t/open/{next(pages)}?poll=1"
            requests.get(address, timeout=MOST_SECONDS).raise_for_status()
            seconds.append(time.monotonic() - asked)
            time.sleep(PAUSE_SECONDS)
        return seconds

    def _write(self, enter: Callable[[Any], requests.Response]) -> float:
        game = next(self._games)
        started = time.monotonic()
        assert enter(game).status_code in (200, 302)
        entered = time.monotonic()
        assert self.api.call("GET", f"games/{game['id']}/").json()["first_score"]
        time.sleep(PAUSE_SECONDS)
        clearing = time.monotonic()
        assert self.api.call("DELETE", f"games/{game['id']}/result/").ok
        slowest = max(entered - started, time.monotonic() - clearing)
        time.sleep(PAUSE_SECONDS)
        return slowest

    def _type_totals(self, game: Any) -> requests.Response:
        path = f"/desk/t/open/rounds/{game['round']}/totals/"
        fields = {"table": game["table"], "first_score": 312, "second_score": 287, "fresh": time.monotonic()}
        reply: requests.Response = self.browser.submit(path, follows=False, **fields)
        self.browser.cookies.pop("messages", None)
        return reply

    def _type_sheet(self, game: Any) -> requests.Response:
        reply: requests.Response = self.api.call(
            "PUT", f"games/{game['id']}/result/", sheet=WITH_A_MISSPELLING
        )
        return reply


def _goes_on(loading: Future[float], started: float) -> bool:
    assert time.monotonic() - started < MOST_SECONDS
    return not loading.done() or time.monotonic() - started < LEAST_SECONDS


def stall(laptop: Any) -> None:
    with stalled_uploads(laptop.port, 100):
        time.sleep(LEAST_SECONDS)


def keep_asking(browser: Any, paths: list[str]) -> None:
    ends_at = time.monotonic() + LEAST_SECONDS
    while time.monotonic() < ends_at:
        for path in paths:
            browser.page(path).raise_for_status()
            time.sleep(PAUSE_SECONDS)


def ask_together(laptop: Any, paths: list[str]) -> None:
    def fetch(path: str) -> None:
        requests.get(laptop.address + path, timeout=MOST_SECONDS).raise_for_status()

    with ThreadPoolExecutor(len(paths)) as visitors:
        list(visitors.map(fetch, paths))


def send(browser: Any, path: str, files: dict[str, Any] | None = None) -> None:
    browser.submit(path, files, follows=False).raise_for_status()


def recheck(laptop: Any, api: Any) -> None:
    api.call("PATCH", "", rules="standard").raise_for_status()
    wait_for_jobs(laptop)


def load_list(laptop: Any, browser: Any, words: bytes) -> None:
    reply = browser.submit("/desk/t/open/referee/words/upload/", {"file": words}, follows=False)
    assert reply.status_code == 302
    wait_for_jobs(laptop)


def import_results(browser: Any, slug: str, results: Path) -> None:
    fields = {
        "file_data": base64.b64encode(results.read_bytes()),
        "add_players": "on",
        "column": ["round", "name", "name2", "score", "score2"],
    }
    reply = browser.submit(f"/desk/t/{slug}/export/import/save/", follows=False, **fields)
    assert reply.headers.get("Location") == f"/desk/t/{slug}/rounds/"


def wait_for_jobs(laptop: Any) -> None:
    with closing(sqlite3.connect(laptop.folder / "jarnac.sqlite3")) as database:
        while database.execute(
            "SELECT 1 FROM tournaments_job WHERE state IN ('waiting', 'running')"
        ).fetchall():
            time.sleep(0.2)


def loads(laptop: Any, api: Any, analysed: int) -> dict[str, Callable[[], object]]:
    organiser, own_file = laptop.signed_in(), ("open.jarnac", api.call("GET", "file/").content)
    largest = write_results(laptop.folder / "largest", 2000, 50)
    api.call("PUT", f"games/{analysed}/result/", sheet=longest_valid_sheet()).raise_for_status()
    return {
        "Nothing": lambda: None,
        "100 stalled uploads": partial(stall, laptop),
        **{title: partial(keep_asking, organiser, paths) for title, paths in COSTLY_PAGES.items()},
        "20 visitors asking for the workbook": partial(ask_together, laptop, ["/t/open/export.xlsx"] * 20),
        "The analysis of the longest sheet": partial(
            ask_together, laptop, [f"/t/open/games/{analysed}/?step={step}" for step in range(20)]
        ),
        "The preview of a tournament's file": partial(
            send, organiser, "/desk/add/preview/", {"file": own_file}
        ),
        "A backup's download": partial(send, organiser, "/desk/backups/download/"),
        "A whole recheck": partial(recheck, laptop, api),
        "A list of 420,000 words, and its recheck": partial(load_list, laptop, organiser, large_word_list()),
        "The import of 2,000 × 50, which writes wait for": partial(
            import_results, organiser, "more", largest
        ),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--site", choices=SITES, default="large")
    parser.add_argument("--only", nargs="+", default=[""], help="the loads whose titles hold these words")
    asked = parser.parse_args()
    with copy_of(asked.site, asked.sites) as laptop:
        api = laptop.with_a_tournament("more").api(laptop.token("festival"))
        with laptop.serving():
            games = open_another_round(laptop, api)
            desk, every_load = TimedDesk(laptop, api, games), loads(laptop, api, games[-1]["id"])
            desk.waits_during(lambda: None)
            print(f"{'Meanwhile':50}{'For':>6}{'Slowest write':>15}{'Slowest poll':>15}")
            for title, load in every_load.items():
                if any(word in title for word in asked.only):
                    writes, polls, lasted = desk.waits_during(load)
                    print(f"{title:50}{lasted:4.0f} s{max(writes):13.2f} s{max(polls):13.2f} s", flush=True)


if __name__ == "__main__":
    main()
