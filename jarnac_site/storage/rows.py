"""Copy every row between two databases of the same format, on either engine."""

from collections.abc import Mapping
from itertools import islice

from django.apps import apps
from django.apps.registry import Apps
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Model

from jarnac_site.storage.database_format import Column, DatabaseFormat, own_apps

BATCH = 2000
# By column, an expression to copy in place of its value, such as a photo's digest for its image.
StandIns = Mapping[Column, Expression]


def stored_models(known: Apps = apps) -> list[type[Model]]:
    """List the models whose rows a backup carries. For an older format, pass its models as `known`."""
    labels = {app.label for app in own_apps()}
    own = (one for one in known.get_models(include_auto_created=True) if one._meta.app_label in labels)
    return [known.get_model("auth", "User"), *own]


def replace_rows(
    source: BaseDatabaseWrapper,
    target: BaseDatabaseWrapper,
    known: Apps = apps,
    stand_ins: StandIns | None = None,
) -> None:
    """Replace the target's rows by the source's.

    Call it in a transaction on the target, which checks foreign keys only on commit.
    """
    for model in stored_models(known):
        _replace_table(model, source, target, stand_ins or {})
        if target.vendor == "postgresql":
            _move_sequences_on(model, target)


def copy_in_its_format(
    source: BaseDatabaseWrapper, empty: BaseDatabaseWrapper, stand_ins: StandIns | None = None
) -> None:
    """Give an empty database the source's tables and rows, even if the source awaits an upgrade.

    Only Django's loader can tell what the models were at an older format, so this uses it, though it is
    not documented. `migrate` cannot stop part way through a squashed migration.
    """
    from django.db.migrations.loader import MigrationLoader
    from django.db.migrations.recorder import MigrationRecorder

    loader, stored = MigrationLoader(source), DatabaseFormat(source)
    done = [key for key in (*stored.recorded, *stored.unrecorded) if key in loader.graph.nodes]
    known = loader.project_state(done).apps
    with empty.schema_editor() as editor:
        for model in known.get_models():
            editor.create_model(model)
        editor.create_model(MigrationRecorder.Migration)
    with transaction.atomic(empty.alias):
        replace_rows(source, empty, known, stand_ins)
        _replace_table(MigrationRecorder.Migration, source, empty, {})


def _move_sequences_on(model: type[Model], target: BaseDatabaseWrapper) -> None:
    """Make PostgreSQL's next id for a table higher than any that was used.

    It uses `RESTART` because a rollback undoes that, and would not undo `setval`.
    """
    quoted, table = target.ops.quote_name, model._meta.db_table
    with target.cursor() as cursor:
        for sequence in target.introspection.get_sequences(cursor, table):
            name = quoted(sequence["name"])
            highest = f"SELECT max({quoted(sequence['column'])}) FROM {quoted(table)}"
            cursor.execute(f"SELECT greatest(({highest}) + 1, last_value + is_called::int) FROM {name}")
            cursor.execute(f"ALTER SEQUENCE {name} RESTART WITH {cursor.fetchone()[0]:d}")


def _replace_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, stand_ins: StandIns
) -> None:
    # In SQL, since saving through the models would stamp each row with the present time.
    fields, quoted = model._meta.concrete_fields, target.ops.quote_name
    table, columns = quoted(model._meta.db_table), ", ".join(quoted(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    values = (stand_ins.get((model._meta.db_table, field.attname), field.attname) for field in fields)
    stored = model._base_manager.using(source.alias).values_list(*values)
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with target.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
