"""Ways to serve the same site, on loopback. It needs `benchmarks/requirements.txt`.

python -m benchmarks.servers
"""

import asyncio
import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import requests

from benchmarks.field import start_next_round
from tests.laptop import ROOT, Laptop
from tests.programs import is_listening, wait_for
from tests.stalling import stalled_uploads

CONNECTIONS, SECONDS, PATIENCE_SECONDS = 50, 5, 5
WSGI = "jarnac_site.wsgi:application"
GRANIAN = "-m granian --host 127.0.0.1 --port {port} --backpressure 4096 --workers-kill-timeout 1"
WAYS = {
    "Granian, WSGI": f"{GRANIAN} --interface wsgi --blocking-threads 4 {WSGI}",
    "Granian, Django's ASGI": f"{GRANIAN} --interface asginl --factory django.core.asgi:get_asgi_application",
    "Waitress": f"-m waitress --listen 127.0.0.1:{{port}} --connection-limit 1000 {WSGI}",
    "Ours": "-m manage serve --host 127.0.0.1 --port {port} --no-browser",
}


async def polls_a_second(port: int, etag: str) -> float:
    request = f"GET /t/open/standings/ HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nIf-None-Match: {etag}\r\n\r\n"
    ends_at = time.monotonic() + SECONDS

    async def poll() -> int:
        count = 0
        while time.monotonic() < ends_at:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            is_open = True
            while is_open and time.monotonic() < ends_at:
                writer.write(request.encode())
                head = await reader.readuntil(b"\r\n\r\n")
                assert b" 304 " in head
                count, is_open = count + 1, b"connection: close" not in head.lower()
            writer.close()
        return count

    return sum(await asyncio.gather(*(poll() for _ in range(CONNECTIONS)))) / SECONDS


def write_seconds(api: Any, game: Any) -> float:
    """Infinite if the write is not answered in time."""
    address, score = f"{api.root}games/{game['id']}/result/", {"first_score": 300, "second_score": 250}
    started = time.monotonic()
    with suppress(requests.Timeout):
        requests.put(address, json=score, headers=api.headers, timeout=PATIENCE_SECONDS).raise_for_status()
        return time.monotonic() - started
    return math.inf


def measure(laptop: Any, api: Any, games: list[Any]) -> str:
    write_seconds(api, games.pop())
    etag = requests.get(f"{laptop.address}/t/open/standings/", timeout=60).headers["ETag"]
    rate = asyncio.run(polls_a_second(laptop.port, etag))
    with ThreadPoolExecutor(4) as visitors:
        address = f"{laptop.address}/t/open/export.xlsx"
        asked = [visitors.submit(requests.get, address, timeout=120) for _ in range(4)]
        behind_workbook = 0.0
        while not all(one.done() for one in asked):
            time.sleep(0.2)
            behind_workbook = max(behind_workbook, write_seconds(api, games.pop()))
    with stalled_uploads(laptop.port, 100, b"code="):
        time.sleep(0.5)
        behind_uploads = write_seconds(api, games.pop())
    writes = f"{behind_uploads:.2f} s behind stalled uploads, {behind_workbook:.2f} s behind a workbook"
    return f"{rate:.0f} polls a second; a write takes {writes}"


def main() -> None:
    with TemporaryDirectory() as folder:
        laptop = Laptop(folder, PYTHONPATH=str(ROOT), DJANGO_SETTINGS_MODULE="jarnac_site.settings")
        start_next_round(laptop, 600, played=8, planned=9)
        api = laptop.api(laptop.token())
        games: list[Any] = []
        for title, arguments in WAYS.items():
            with laptop.started(sys.executable, *arguments.format(port=laptop.port).split()):
                wait_for(lambda: is_listening(laptop.port))
                games = games or api.games(9)
                print(f"{title}: {measure(laptop, api, games)}", flush=True)
            wait_for(lambda: not is_listening(laptop.port))


if __name__ == "__main__":
    main()
