"""Tell the time for rounds' clocks. On a laptop, it does not jump when the computer's clock is set.

It goes on steadily from an origin, until `services/clock.py` moves the origin and the clocks together.
"""

import sys
import time
from datetime import datetime, timedelta

from django.utils import timezone

# What the computer's clock would have read when the steady count was zero. None on a hosted site.
_origin: datetime | None = None


def now() -> datetime:
    return _origin + _steady_count() if _origin else timezone.now()


def hold_steady() -> None:
    """Stop following the computer's clock. Only a site's sole server may, or two would disagree."""
    global _origin
    _origin = timezone.now() - _steady_count()


def jump() -> timedelta:
    """How far the computer's clock has been set forward, or back, since this time last caught up."""
    return timezone.now() - now()


def move_by(amount: timedelta) -> None:
    global _origin
    _origin = _origin and _origin + amount


def _steady_count() -> timedelta:
    """Return the time since the computer started. Nobody can set it, and it runs while the laptop sleeps."""
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        seconds = time.monotonic()
    return timedelta(seconds=seconds)
