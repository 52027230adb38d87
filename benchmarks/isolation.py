"""The desk's slowest write while something else is loading the server, on loopback.

python -m benchmarks.isolation
"""

import base64
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import requests

from benchmarks.costly_input import large_word_list, longest_valid_sheet
from benchmarks.field import start_next_round, write_results
from tests.laptop import ROOT, Laptop
from tests.stalling import stalled_uploads

SIZES, ROUNDS = (60, 600), 9
LEAST_SECONDS, MOST_SECONDS = 6, 300
GAMES_SIMULATED = 30
WITH_A_MISSPELLING = "score: 45-41\nend: time\nboard A: JOUEUX, MER\nboard B: TRACE, BUTS"


class TimedDesk:
    """Enters the last round's results over and over: totals by the desk's form, and sheets by the API."""

    def __init__(self, laptop: Any, api: Any) -> None:
        self.laptop, self.api = laptop, api
        self.browser, self.organiser = laptop.signed_in(), laptop.signed_in()
        self._games = cycle(api.games(ROUNDS)[:10])

    def slowest_write(self, load: Callable[[], object]) -> tuple[float, float]:
        """Return the slowest write, and how long the load lasted."""
        seconds, lasted = self.writes_during(load)
        return max(seconds), lasted

    def writes_during(self, load: Callable[[], object]) -> tuple[list[float], float]:
        seconds, started = [], time.monotonic()
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(lambda: (load(), time.monotonic() - started)[1])
            while not loading.done() or time.monotonic() - started < LEAST_SECONDS:
                assert time.monotonic() - started < MOST_SECONDS
                seconds += [self._write(self._type_totals), self._write(self._type_sheet)]
        return seconds, loading.result()

    def _write(self, enter: Callable[[Any], requests.Response]) -> float:
        game = next(self._games)
        started = time.monotonic()
        assert enter(game).status_code in (200, 302)
        entered = time.monotonic()
        assert self.api.call("GET", f"games/{game['id']}/").json()["first_score"]
        clearing = time.monotonic()
        assert self.api.call("DELETE", f"games/{game['id']}/result/").ok
        slowest = max(entered - started, time.monotonic() - clearing)
        time.sleep(0.1)
        return slowest

    def _type_totals(self, game: Any) -> requests.Response:
        path = f"/desk/t/open/rounds/{ROUNDS}/totals/"
        fields = {"table": game["table"], "first_score": 312, "second_score": 287, "fresh": time.monotonic()}
        reply: requests.Response = self.browser.submit(path, follows=False, **fields)
        self.browser.cookies.pop("messages", None)
        return reply

    def _type_sheet(self, game: Any) -> requests.Response:
        reply: requests.Response = self.api.call(
            "PUT", f"games/{game['id']}/result/", sheet=WITH_A_MISSPELLING
        )
        return reply


def give_every_game_its_moves() -> None:
    """Run in the product's shell. Typing thousands of sheets through the site would take too long."""
    from django.db import transaction

    from games import services
    from games.engine.simulation import simulate_game
    from games.models import Scoresheet
    from tournaments.models import Result, Tournament
    from tournaments.selectors.rule_book import rule_book

    book, random = rule_book(Tournament.objects.get()), Random(1)
    games = (simulate_game(book.rules, book.lexicon, random) for _ in range(GAMES_SIMULATED))
    sheets = cycle([services.checked_sheet(game, book) for game in games])
    with transaction.atomic():
        for result, sheet in zip(Result.objects.filter(sheet__isnull=False), sheets, strict=False):
            stored = {name: getattr(sheet, name) for name in ("text", "has_words", *services.CHECKED_FIELDS)}
            Scoresheet.objects.filter(pk=result.sheet_id or 0).update(**stored)
            result.first_score, result.second_score = sheet.signed_score
            result.save()


def stall(desk: TimedDesk) -> None:
    with stalled_uploads(desk.laptop.port, 100):
        time.sleep(LEAST_SECONDS)


def visit(desk: TimedDesk, paths: list[str]) -> None:
    def fetch(path: str) -> None:
        requests.get(desk.laptop.address + path, timeout=MOST_SECONDS).raise_for_status()

    with ThreadPoolExecutor(len(paths)) as visitors:
        list(visitors.map(fetch, paths))


def recheck(desk: TimedDesk) -> None:
    assert desk.api.call("PATCH", "", rules="standard").ok
    wait_for_jobs(desk)


def load_list(desk: TimedDesk, words: bytes) -> None:
    reply = desk.organiser.submit("/desk/t/open/referee/words/upload/", {"file": words}, follows=False)
    assert reply.status_code == 302
    wait_for_jobs(desk)


def import_the_most(desk: TimedDesk, results: bytes) -> None:
    fields = {
        "file_data": base64.b64encode(results),
        "add_players": "on",
        "column": ["round", "name", "name2", "score", "score2"],
    }
    reply = desk.organiser.submit("/desk/t/large/export/import/save/", follows=False, **fields)
    assert reply.headers.get("Location") == "/desk/t/large/rounds/"


def wait_for_jobs(desk: TimedDesk) -> None:
    with closing(sqlite3.connect(desk.laptop.folder / "jarnac.sqlite3")) as database:
        while database.execute(
            "SELECT 1 FROM tournaments_job WHERE state IN ('waiting', 'running')"
        ).fetchall():
            time.sleep(0.2)


def measure(folder: Path, entrants: int) -> None:
    laptop = Laptop(folder, PYTHONPATH=str(ROOT))
    start_next_round(laptop, entrants, played=ROUNDS - 1, planned=ROUNDS)
    laptop.run("shell", "-c", f"from benchmarks.isolation import *; {give_every_game_its_moves.__name__}()")
    laptop.run("create", "large")
    api, largest = laptop.api(laptop.token()), write_results(folder / "largest", 2000, 50).read_bytes()
    with laptop.serving():
        desk, analysed = TimedDesk(laptop, api), api.games(ROUNDS)[-1]["id"]
        assert api.call("PUT", f"games/{analysed}/result/", sheet=longest_valid_sheet()).ok
        loads: dict[str, Callable[[], object]] = {
            "100 stalled uploads": partial(stall, desk),
            "20 visitors asking for the workbook": partial(visit, desk, ["/t/open/export.xlsx"] * 20),
            "The analysis of the longest sheet": partial(
                visit, desk, [f"/t/open/games/{analysed}/?step={step}" for step in range(20)]
            ),
            "A whole recheck": partial(recheck, desk),
            "A list of 420,000 words, and its recheck": partial(load_list, desk, large_word_list()),
            "The import of 2,000 × 50": partial(import_the_most, desk, largest),
        }
        (first, _), (idle, _) = (desk.slowest_write(lambda: None) for _ in range(2))
        print(f"{entrants} × {ROUNDS}, just started: {first:.2f} s, then idle: {idle:.2f} s")
        for title, load in loads.items():
            slowest, lasted = desk.slowest_write(load)
            print(f"  {title}, for {lasted:.0f} s: {slowest:.2f} s, {slowest / idle:.1f} times", flush=True)


def main() -> None:
    for entrants in SIZES:
        with TemporaryDirectory() as folder:
            measure(Path(folder), entrants)


if __name__ == "__main__":
    main()
