"""Copy every row between two databases of the same format, on either engine."""

from itertools import islice

from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from jarnac_site.storage.database_format import own_apps

BATCH = 2000


def stored_models() -> list[type[Model]]:
    return [User, *(model for app in own_apps() for model in app.get_models(include_auto_created=True))]


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows by the source's.

    Call it in a transaction on the target, which checks foreign keys only on commit.
    """
    for model in stored_models():
        _replace_table(model, source, target)
    with target.cursor() as cursor:
        for statement in target.ops.sequence_reset_sql(no_style(), stored_models()):
            cursor.execute(statement)


def _replace_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # In SQL, since saving through the models would stamp each row with the present time.
    fields, quoted = model._meta.concrete_fields, target.ops.quote_name
    table, columns = quoted(model._meta.db_table), ", ".join(quoted(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source.alias).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with target.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
