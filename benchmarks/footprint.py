"""On each site, the time from the start to the first page, and the memory once everything has been used.

python -m benchmarks.footprint [ordinary] [large] [old]
"""

import html
import re
import time
from pathlib import Path
from statistics import median
from typing import Any

import requests

from benchmarks.field import write_results
from benchmarks.isolation import WITH_A_MISSPELLING, import_results, wait_for_jobs
from benchmarks.served import arguments, copy_of, megabytes, open_another_round, processor_seconds
from benchmarks.sites import SITES

STARTS, REST_SECONDS = 3, 5
LINK = re.compile(r'(?:href|src)="(/[^"#]*)')
CALLS = "standings/", "records/", "queue/", "people/", "export.xlsx", "file/", "tables/standings/"


def start(laptop: Any) -> tuple[float, float]:
    """Return the seconds until the standings are shown, by the clock and by the processor."""
    place, started = ("--host", "127.0.0.1", "--port", str(laptop.port)), time.monotonic()
    with laptop.started(*laptop.program, "serve", *place, "--no-browser") as server:
        while server.poll() is None and time.monotonic() - started < 60:
            try:
                requests.get(f"{laptop.address}/t/open/standings/", timeout=60).raise_for_status()
                return time.monotonic() - started, processor_seconds(server)
            except requests.ConnectionError:
                time.sleep(0.02)
    raise RuntimeError(server.log.read_text())


def follow_every_link(browser: Any) -> int:
    """Follow the site's links, opening one page of each kind, and return how many kinds there were."""
    waiting, kinds = ["/", "/desk/", "/api/v1/docs/", "/api/v1/schema/"], set()
    while waiting:
        path = waiting.pop(0)
        if (kind := re.sub(r"\d+|=[^&]*|/r/[\w-]+", "", path)) not in kinds and "/language/" not in path:
            kinds.add(kind)
            page = browser.page(path)
            assert page.status_code < 500, path
            if "html" in page.headers.get("Content-Type", ""):
                waiting += map(html.unescape, LINK.findall(page.text))
    return len(kinds)


def use_everything(laptop: Any) -> int:
    api, owner = laptop.api(laptop.token("festival")), laptop.signed_in()
    games = open_another_round(laptop, api)
    api.call("PUT", f"games/{games[0]['id']}/result/", sheet=WITH_A_MISSPELLING).raise_for_status()
    pages = follow_every_link(owner)
    for path in CALLS:
        api.call("GET", path).raise_for_status()
    laptop.run("create", "imported")
    import_results(owner, "imported", write_results(laptop.folder / "results", 2 * len(games), 7))
    own_file = {"file": ("open.jarnac", api.call("GET", "file/").content)}
    owner.submit("/desk/add/preview/", own_file).raise_for_status()
    owner.submit("/desk/backups/download/").raise_for_status()
    api.call("PATCH", "", rules="standard").raise_for_status()
    wait_for_jobs(laptop)
    # So that the helper which stays has done the usual work.
    for path in (f"/t/open/games/{games[0]['id']}/", "/t/open/export.xlsx"):
        owner.page(path).raise_for_status()
    return pages


def in_words(sizes: list[float]) -> str:
    return f"{sum(sizes):.0f} MB ({' + '.join(f'{size:.0f}' for size in sizes)})"


def measure(name: str, sites: Path) -> None:
    with copy_of(name, sites) as laptop:
        clock, processor = map(median, zip(*(start(laptop) for _ in range(STARTS)), strict=True))
        print(f"{name}: first page in {clock:.2f} s, with {processor:.2f} s of processor", flush=True)
        with laptop.serving() as server:
            pages = use_everything(laptop)
            at_once = megabytes(server)
            time.sleep(REST_SECONDS)
            print(f"  after {pages} pages and the long work: {in_words(at_once)}")
            print(f"  {REST_SECONDS} s later: {in_words(megabytes(server))}", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", default=SITES)
    asked = parser.parse_args()
    for name in asked.names:
        measure(name, asked.sites)


if __name__ == "__main__":
    main()
