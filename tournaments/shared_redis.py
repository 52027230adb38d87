"""Redis is a help and never a need: no request waits long for it, and none fails with it."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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
        logger.warning("Redis does not answer (%r). Carrying on without it.", error)
        return None
