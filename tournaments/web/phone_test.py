"""Whether a phone has just reached the site, told from one web process to another."""

from django.core.cache import cache

from tournaments.runtime.shared_redis import ask_redis

REMEMBERED_SECONDS = 120


def note_arrival(test: str) -> None:
    cache.set(_key(test), True, REMEMBERED_SECONDS)
    ask_redis(lambda redis: redis.set(_key(test), 1, ex=REMEMBERED_SECONDS))


def has_got_through(test: str) -> bool:
    return bool(cache.get(_key(test)) or ask_redis(lambda redis: redis.get(_key(test))))


def _key(test: str) -> str:
    return f"jarnac:phone-test:{test[:32]}"
