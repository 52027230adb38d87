"""A season of 200 events and 500 people: its table and pages with nothing cached, and their queries.

python -m benchmarks.seasons
"""

import io
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.field import set_up_django
from benchmarks.pages import seconds_for

PEOPLE, FIELD, ROUNDS = 500, 40, 4


def add_event(folder: Path, number: int, random: Random) -> None:
    field, rows = random.sample(range(PEOPLE), FIELD), ["round,first,second,first_score,second_score"]
    for round_ in range(1, ROUNDS + 1):
        random.shuffle(field)
        for first, second in zip(field[::2], field[1::2], strict=True):
            scores = f"{random.randint(150, 450)},{random.randint(150, 450)}"
            rows.append(f"{round_},Player {first},Player {second},{scores}")
    (file := folder / "results.csv").write_text("\n".join(rows))
    slug, day, quiet = f"e{number}", date(2027, 1, 1) + timedelta(number), io.StringIO()
    call_command("create", slug, season="club", festival="club", date=day, rounds=ROUNDS, stderr=quiet)
    call_command("import_results", slug, file, add_players=True, stderr=quiet)


def cold(build: Callable[[], object]) -> float:
    from tournaments.models import Festival
    from tournaments.models.festival import new_revision

    times = []
    for _ in range(7):
        Festival.objects.update(revision=new_revision())
        started = time.perf_counter()
        build()
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def report(site: WSGIHandler, events: int) -> None:
    from seasons.models import Season
    from seasons.selectors.book import book_of
    from seasons.selectors.table import table

    def build() -> object:
        return table(book_of(Season.objects.get()))

    for ranking in Season.Ranking.values:
        Season.objects.update(ranking=ranking)
        with CaptureQueriesContext(connection) as queries:
            taken = cold(build)
        count, page = len(queries) // 7 - 1, cold(partial(seconds_for, site, "/s/club/"))
        print(f"{events} events, by {ranking}: table {taken:.0f} ms in {count} queries, page {page:.0f} ms")


def main() -> None:
    with TemporaryDirectory() as folder:
        set_up_django(folder)
        site, random = WSGIHandler(), Random(1)
        for number in range(1, 201):
            add_event(Path(folder), number, random)
            if number in (20, 200):
                report(site, number)


if __name__ == "__main__":
    main()
