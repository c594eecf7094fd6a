"""Queries whose SQL is built once. Building it takes the ORM ten times as long as the database takes to answer.

They are for what every page and socket asks, and only for that.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet
from django.db.models.query import get_related_populators

from games.database import adapted

P = ParamSpec("P")
Row = TypeVar("Row")

# Each length of list needs a statement of its own.
LONGEST_LIST = 2
STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda number: 2_000_000_000 + number,
    str: lambda number: f"stand-in {number}",
    datetime: lambda number: datetime(1900, 1, 1, tzinfo=UTC) + timedelta(days=number),
}


class prepared(Generic[P, Row]):
    """Decorates a function that returns a queryset of models, or of `values_list` rows. It then returns a list.

    The function is called once, with stand-ins, so it must put its arguments into the query as they are. Each is an
    int, a str, a datetime, or a short list of those. Given anything else, the query is built afresh.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., QuerySet[Any, Row]] = build
        self._statements: dict[object, _Statement] = {}

    def __call__(self, *arguments: P.args, **by_name: P.kwargs) -> list[Row]:
        values = list(_flattened(arguments))
        is_short = all(len(each) <= LONGEST_LIST for each in arguments if isinstance(each, list))
        if by_name or not (values and is_short) or not all(type(value) in STAND_INS for value in values):
            return list(self._build(*arguments, **by_name))
        shape = tuple(tuple(map(type, each)) if isinstance(each, list) else type(each) for each in arguments)
        if shape not in self._statements:
            numbers = count()
            stand_ins = [_stand_in_for(each, numbers) for each in arguments]
            try:
                self._statements[shape] = _Statement(self._build(*stand_ins), list(_flattened(stand_ins)))
            except EmptyResultSet:
                return []  # It asks for what is in an empty list.
        return self._statements[shape].run(values)

    def first(self, *arguments: P.args, **by_name: P.kwargs) -> Row | None:
        """Return the query's first row, if it has one."""
        return next(iter(self(*arguments, **by_name)), None)


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any], stand_ins: Sequence[object]) -> None:
        self._gives_models = queryset.query.default_cols
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        self._converters = self._compiler.get_converters([column for column, *_ in self._compiler.select])
        self._stand_ins = adapted(connection, stand_ins)
        if not set(self._stand_ins) <= set(self._parameters):
            raise ValueError("A prepared query must use each of its arguments as it is.")
        if self._gives_models:
            model_info = self._compiler.klass_info
            self._model = model_info["model"]
            self._names = [self._compiler.select[index][0].target.attname for index in model_info["select_fields"]]
            self._related = get_related_populators(model_info, self._compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def run(self, values: Sequence[object]) -> list[Any]:
        replacements = dict(zip(self._stand_ins, adapted(connection, values), strict=True))
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [replacements.get(each, each) for each in self._parameters])
            rows = self._compiler.apply_converters(cursor.fetchall(), self._converters)
        return list(map(self._model_from if self._gives_models else tuple, rows))

    def _model_from(self, row: Sequence[Any]) -> Any:
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, instance)
        return instance


def _stand_in_for(argument: object, numbers: Iterator[int]) -> object:
    if isinstance(argument, list):
        return [_stand_in_for(each, numbers) for each in argument]
    return STAND_INS[type(argument)](next(numbers))


def _flattened(arguments: Sequence[object]) -> Iterator[object]:
    for argument in arguments:
        yield from argument if isinstance(argument, list) else [argument]
