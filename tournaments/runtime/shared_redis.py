"""Use a hosted site's Redis, as a shared cache and to wake Celery's workers.

The site works without it: no request waits long for Redis, and none fails with it.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5
REST_SECONDS = 5

# Calls run in threads, because no socket timeout covers the look-up of a host's name.
_callers = ThreadPoolExecutor(4, "redis")
_waker = ThreadPoolExecutor(1, "wake-up")
_resting_until = 0.0


def in_each_cache(call: Callable[[BaseCache], Answer]) -> list[Answer]:
    """Run a call on this process's cache and on the one in Redis, and return the answers other than None.

    So what is stored is known to every server, and is still known to this one while Redis is down.
    """
    return [answer for answer in (call(caches["default"]), ask_redis(call)) if answer is not None]


def ask_redis(call: Callable[[BaseCache], Answer]) -> Answer | None:
    """Run a call on the cache in Redis. Return None if there is none, or if it fails or is slow.

    After a failure, Redis is left alone for a few seconds.
    """
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    try:
        return _callers.submit(lambda: call(caches["redis"])).result(PATIENCE_SECONDS)
    except Exception as error:  # redis, ssl and the socket each have errors of their own.
        _resting_until = time.monotonic() + REST_SECONDS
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
