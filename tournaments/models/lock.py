"""The site's one write lock.

Festivals share people, seasons, word lists and short names, and a write only finds out on its way which
others it touches. With a lock for each, two writes could each hold what the other needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import Error, connection, transaction

# PostgreSQL names an advisory lock by a number. Each database has its own set.
WRITE_LOCK = int.from_bytes(b"JARNAC-W")
# A machine that dies in mid-write closes no connection, and would hold up the site for hours.
LONGEST_SILENCE = "10min"
# Set by `trials.trial`, whose writes go to private tables and so need no lock.
is_on_trial = ContextVar("is_on_trial", default=False)


@contextmanager
def write_lock() -> Iterator[None]:
    """Open a transaction, once every other write has ended. It may be nested.

    Use it in place of `transaction.atomic`, so that nothing is read or written before the lock is held.
    """
    with transaction.atomic():
        # On SQLite, beginning the transaction has taken the database's own write lock.
        if connection.vendor == "postgresql" and not is_on_trial.get():
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT set_config('idle_in_transaction_session_timeout', %s, true),"
                    " pg_advisory_xact_lock(%s)",
                    [LONGEST_SILENCE, WRITE_LOCK],
                )
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, while the desk goes on writing. Nothing is saved."""
    is_outermost = transaction.get_autocommit()
    # Without autocommit, `atomic` begins with a savepoint, which unlike SQLite's BEGIN takes no lock.
    if is_outermost:
        transaction.set_autocommit(False)
    try:
        if is_outermost and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        if is_outermost:
            _back_to_autocommit()


def _back_to_autocommit() -> None:
    try:
        transaction.rollback()
        transaction.set_autocommit(True)
    except Error:
        # The connection is lost, and the next query opens another.
        connection.close()
