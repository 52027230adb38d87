"""Run the web server in this process, until it is told to stop."""

import asyncio
import signal
import sys
import threading
from contextlib import suppress

from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.server.embed import Server

from games.lexicon import warm_up
from jarnac_site import background
from jarnac_site.serving.calls import site
from jarnac_site.serving.front import Front
from jarnac_site.serving.helper_process import HelperProcess
from jarnac_site.serving.lanes import open_lanes
from jarnac_site.serving.stopping import asked_to_stop

# Each phone keeps a connection open, and the default would stop accepting at about a thousand.
CONNECTIONS = 4096
# Windows delivers Ctrl+C only to a thread that is awake.
WAKE_SECONDS = 0.1
# How long requests under way get to finish. Windows allows five seconds once the window is closed.
LAST_SECONDS = 2


def run(host: str, port: int, *, workers: int) -> None:
    with asked_to_stop() as stopping:
        _run(host, port, workers, stopping)


def _run(host: str, port: int, workers: int, stopping: threading.Event) -> None:
    _allow_many_connections()
    connections.close_all()
    site()
    threading.Thread(target=warm_up, daemon=True).start()  # The first result would wait for the dictionary.
    lanes = open_lanes(workers)
    for_jobs, for_backups = HelperProcess(), HelperProcess(yields_the_processor=True)
    for_publishing = HelperProcess(yields_the_processor=True)
    finish_background_work = background.start(for_jobs, for_backups, for_publishing)
    try:
        asyncio.run(_serve(Front(lanes), host, port, stopping))
    finally:
        for lane in lanes.values():
            lane.close()
        for_jobs.close()
        for_publishing.close()
        finish_background_work()
        for_backups.close()


async def _serve(front: Front, host: str, port: int, stopping: threading.Event) -> None:
    # The loop below wakes by itself. On Windows, a failed write to asyncio's own socket prints a traceback.
    signal.set_wakeup_fd(-1)
    server = Server(
        front,
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        backpressure=CONNECTIONS,
        backlog=CONNECTIONS,
        log_enabled=False,
    )
    serving = asyncio.create_task(server.serve())
    while not (stopping.is_set() or serving.done()):
        await asyncio.sleep(WAKE_SECONDS)
    server.stop()  # type: ignore[no-untyped-call]
    try:
        await asyncio.wait_for(serving, LAST_SECONDS)
    except TimeoutError:
        # Once cancelled, Granian raises when its last connection ends, which would print a traceback.
        asyncio.get_running_loop().set_exception_handler(lambda *_: None)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
