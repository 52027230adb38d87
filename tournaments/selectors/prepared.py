"""Queries that every write repeats. Django takes ten times as long to compose one as a database to run it."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.db.models.query import ModelIterable, ValuesListIterable, get_related_populators

P = ParamSpec("P")
Row = TypeVar("Row")

# What stands for each argument while the SQL is composed. They fit the narrowest of integer columns.
STAND_INS = range(32_001, 32_010)


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Compose a query once, and run it at each call.

    `build` takes only ids, and does nothing with them but filter. It gives models, with no annotation,
    deferred field or prefetch, or else the tuples of `values_list`.
    """

    @cache
    def statement(count: int) -> _Statement:
        return _Statement(build(*STAND_INS[:count]))  # type: ignore[call-arg]

    @wraps(build)
    def read(*ids: P.args, **named: P.kwargs) -> list[Row]:
        # Django knows what to do with the rest, such as a number that is too large for the database.
        if named or not all(type(one) is int and abs(one) < 2**63 for one in ids):
            return list(build(*ids, **named))
        return statement(len(ids)).run(dict(zip(STAND_INS, ids, strict=False)))

    return read


class _Statement:
    """It is shared between threads, and each runs it on its own connection."""

    def __init__(self, rows: Any) -> None:
        self._model: Any = rows.model if rows._iterable_class is ModelIterable else None
        extras = (
            rows.query.annotation_select or rows.query.deferred_loading[0] or rows._prefetch_related_lookups
        )
        if extras if self._model else rows._iterable_class is not ValuesListIterable:
            raise TypeError("This query cannot be prepared.")
        self._compiler = compiler = rows.query.get_compiler(connection.alias)
        self._sql, self._parameters = compiler.as_sql()
        self._converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        if self._model:
            self._names = [field.attname for field in self._model._meta.concrete_fields]
            described = compiler.klass_info, compiler.select, connection.alias
            # The stubs are those of a later Django, where this takes one more argument.
            self._related = get_related_populators(*described)  # type: ignore[call-arg]

    def run(self, ids: dict[int, Any]) -> list[Any]:
        parameters = [ids.get(one, one) if isinstance(one, int) else one for one in self._parameters]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = self._compiler.apply_converters(cursor.fetchall(), self._converters)
        # Django selects more than was asked for when it needs them for the order.
        return [
            self._instance(row) if self._model else tuple(row[: self._compiler.col_count]) for row in rows
        ]

    def _instance(self, row: list[Any]) -> Any:
        instance = self._model.from_db(connection.alias, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, instance)
        return instance
