"""The longest that a request waits while Redis refuses, or is silent.

python -m benchmarks.redis_faults
"""

import signal
import time
from tempfile import TemporaryDirectory
from typing import Any

import requests

from tests.laptop import Laptop
from tests.programs import free_port, redis

SECONDS = 15


def longest_wait(laptop: Laptop, api: Any) -> float:
    replies, ends_at = [], time.monotonic() + SECONDS
    while time.monotonic() < ends_at:
        for rules in ("standard", "festival"):
            replies.append(api.call("PATCH", "", rules=rules))
            replies.append(requests.post(f"{laptop.address}/r/", {"code": "WRONG"}, timeout=30))
            replies.append(requests.get(f"{laptop.address}/healthz", timeout=30))
    assert all(reply.status_code in (200, 429) for reply in replies)
    return float(max(reply.elapsed.total_seconds() for reply in replies))


def main() -> None:
    with TemporaryDirectory() as folder:
        port = free_port()
        laptop = Laptop(folder, REDIS_URL=f"redis://127.0.0.1:{port}/0").with_a_round(4)
        api = laptop.api(laptop.token())
        with laptop.serving():
            api.score(api.games()[0], 300, 250)
            with redis(port) as broker:
                api.call("PATCH", "", rules="seven-lines")
                broker.send_signal(signal.SIGSTOP)
                print(f"Silent: {longest_wait(laptop, api):.2f} s")
            print(f"Refusing: {longest_wait(laptop, api):.2f} s")


if __name__ == "__main__":
    main()
