"""A site on a PostgreSQL of its own, and the commands that start its worker."""

import sys
from contextlib import contextmanager

import psycopg

from tests.laptop import ROOT, Laptop
from tests.programs import free_port, postgresql

WORKER = sys.executable, "-m", "celery", "--app", "jarnac_site.celery", "worker", "--concurrency=1"
# The same without its sweep, so that only a message can start a job.
UNSWEPT_WORKER = (
    sys.executable,
    "-c",
    "from jarnac_site.celery import Sweep, app; app.steps['consumer'].remove(Sweep); "
    "import sys; app.worker_main(sys.argv[1:])",
    "worker",
    "--concurrency=1",
)


@contextmanager
def hosted(folder):
    """Nothing listens on its `redis_port` until the caller starts Redis there."""
    with postgresql() as url:
        port = free_port()
        host = Laptop(folder, DATABASE_URL=url, REDIS_URL=f"redis://127.0.0.1:{port}/0", PYTHONPATH=str(ROOT))
        host.redis_port = port
        with psycopg.connect(url, autocommit=True) as host.database:
            yield host


def job_states(host):
    return [state for (state,) in host.database.execute("SELECT state FROM tournaments_job ORDER BY id")]
