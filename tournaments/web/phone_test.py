"""The hall's test of its wifi: a phone opens a QR code, and the desk's page shows that it got through."""

from tournaments.runtime.shared_redis import in_each_cache

REMEMBERED_SECONDS = 120


def note_arrival(test: str) -> None:
    in_each_cache(lambda cache: cache.set(_key(test), 1, REMEMBERED_SECONDS))


def has_got_through(test: str) -> bool:
    return any(in_each_cache(lambda cache: cache.get(_key(test))))


def _key(test: str) -> str:
    return f"phone-test:{test[:32]}"
