"""Saving many rows with the dates that they came with."""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def create_as_dated(rows: Sequence[Any]) -> None:
    """Insert rows of one model in bulk, keeping their `created_at`, which `bulk_create` would set to now."""
    if not rows:
        return
    model, dates = type(rows[0]), [row.created_at for row in rows]
    model.objects.bulk_create(rows, batch_size=500)
    for row, date in zip(rows, dates, strict=True):
        row.created_at = date
    as_stored = model._meta.get_field("created_at").get_db_prep_value
    # In SQL, since `bulk_update` takes longer to write its statement than saving each row would.
    with connection.cursor() as cursor:
        cursor.executemany(
            f'UPDATE "{model._meta.db_table}" SET created_at = %s WHERE id = %s',
            [(as_stored(row.created_at, connection), row.pk) for row in rows],
        )
