"""Redis is a help and never a need: no request waits long for it, and none fails with it."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5
REST_SECONDS = 5

# A thread, because no socket timeout covers the look-up of a host's name.
_callers = ThreadPoolExecutor(4, "redis")
_waker = ThreadPoolExecutor(1, "wake-up")
_resting_until: dict[str, float] = {}


@cache
def _client(url: str) -> "Redis":
    # Imported here, since a hall has no Redis and starts sooner without it.
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0))


def ask_redis(call: Callable[["Redis"], Answer]) -> Answer | None:
    """Run a call on Redis, or return None if it is absent, fails or is slow.

    It is then left alone for a few seconds.
    """
    url = settings.REDIS_URL
    if not url or time.monotonic() < _resting_until.get(url, 0):
        return None
    try:
        return _callers.submit(call, _client(url)).result(PATIENCE_SECONDS)
    except Exception as error:  # redis, kombu and the socket each have errors of their own.
        _resting_until[url] = time.monotonic() + REST_SECONDS
        logger.warning("Redis does not answer (%s). Carrying on without it.", str(error) or "too slow")
        return None


def wake_a_worker(task: str) -> None:
    """Send a task to Celery. If Redis is slow, the caller goes on while it is being sent."""
    wait([_waker.submit(send_task, task)], PATIENCE_SECONDS)


def send_task(task: str, *, expires: float | None = None) -> None:
    """Send a task to Celery, in one try. A failure is only logged, as a worker's sweep makes up for it."""
    from celery import current_app

    try:
        # A connection of its own, since a kept one would be dead after a restart of Redis.
        with current_app.connection_for_write(settings.REDIS_URL) as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task(task, connection=broker, expires=expires)
    except Exception as error:
        logger.warning("Redis does not answer (%s). Jobs wait until it does.", error)
