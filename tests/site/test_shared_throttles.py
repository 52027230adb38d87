"""Throttles and the phone test across two servers, with a real Redis that is then lost."""

import pytest
from django.core.cache import cache
from redis import Redis

from jarnac_site import environment
from tests.programs import free_port, redis
from tournaments.runtime import shared_redis
from tournaments.web import phone_test, throttle

pytestmark = pytest.mark.drill


def test_tries_count_on_every_server_and_still_count_here_once_redis_is_lost(settings, monkeypatch):
    settings.REDIS_URL = f"redis://127.0.0.1:{(port := free_port())}/0"
    settings.CACHES = settings.CACHES | {"redis": environment.redis_cache(settings.REDIS_URL)}
    monkeypatch.setattr(shared_redis, "PATIENCE_SECONDS", 30)
    monkeypatch.setattr(shared_redis, "_resting_until", 0)
    with redis(port) as server, Redis("127.0.0.1", port) as client:
        throttle.note_try("someone", 600)
        phone_test.note_arrival("a-phone")
        cache.clear()  # From here on, this process stands for the second server.
        assert (phone_test.has_got_through("a-phone"), phone_test.has_got_through("other")) == (True, False)
        throttle.note_try("someone", 600)
        assert [throttle.is_throttled("someone", limit, 600) for limit in (2, 3)] == [True, False]
        assert [client.ttl(key) > 0 for key in client.scan_iter()] == [True, True]
        server.kill()
        server.wait()
        throttle.note_try("someone", 600)
        assert [throttle.is_throttled("someone", limit, 600) for limit in (2, 3)] == [True, False]
