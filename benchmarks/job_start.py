"""How long a job waits for a Celery worker, from the start of the request that asks for it.

python -m benchmarks.job_start
"""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.hosting import WORKER, hosted, job_states
from tests.programs import redis, wait_for

JOBS = 20
SHEET = "end: time\nboard A: JOUERA, MER\nboard B: BUTS"


def seconds_to_start(host: Any, api: Any, rules: str) -> float:
    count, asked_at = len(job_states(host)), time.monotonic()
    assert api.call("PATCH", "", rules=rules).ok
    while job_states(host)[count] == "waiting":
        time.sleep(0.005)
    seconds = time.monotonic() - asked_at
    wait_for(lambda: set(job_states(host)) == {"done"})
    return seconds


def main() -> None:
    with TemporaryDirectory() as folder, hosted(Path(folder)) as host, redis(host.redis_port):
        api = host.with_a_round(4).api(host.token())
        with host.started(*WORKER), host.serving():
            assert api.call("PUT", f"games/{api.games()[0]['id']}/result/", sheet=SHEET).ok
            # A worker opens its connection to the database once it is up.
            asked = (
                "SELECT 1 FROM pg_stat_activity WHERE query ~ 'tournaments_job' AND pid != pg_backend_pid()"
            )
            wait_for(lambda: host.database.execute(asked).fetchone())
            waits = [seconds_to_start(host, api, ("standard", "festival")[n % 2]) for n in range(JOBS)]
    print(f"First: {waits[0]:.2f} s. Median: {statistics.median(waits):.2f} s. Longest: {max(waits):.2f} s.")


if __name__ == "__main__":
    main()
