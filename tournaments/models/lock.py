"""The site's one write lock.

Festivals share people, seasons, word lists and short names, and a write only finds out on its way which
others it touches. With a lock for each, two writes could each hold what the other needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# PostgreSQL names an advisory lock by a number. Each database has its own set.
WRITE_LOCK = int.from_bytes(b"JARNAC-W")
# A machine that dies in mid-write closes no connection, and would hold up the site for hours.
LONGEST_SILENCE = "10min"


@contextmanager
def write_lock() -> Iterator[None]:
    """Open a transaction, once every other write has ended. It may be nested.

    Use it in place of `transaction.atomic`, so that nothing is read or written before the lock is held.
    """
    with transaction.atomic():
        # On SQLite, beginning the transaction has taken the database's own write lock.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT set_config('idle_in_transaction_session_timeout', %s, true),"
                    " pg_advisory_xact_lock(%s)",
                    [LONGEST_SILENCE, WRITE_LOCK],
                )
        yield
