"""Items that a user names in an argument, to be found among items of any type."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from io import IOBase
from os import PathLike
from typing import Any
from uuid import UUID

import duckdb

from sqlmine.engine import Run, Table, engine_for
from sqlmine.engine.duckdb.errors import plain_errors
from sqlmine.engine.render import Renderer, renderer
from sqlmine.errors import Error
from sqlmine.sources.same_values import Values, match
from sqlmine.sources.source import Query, Source
from sqlmine.sources.types import is_integer, is_nested

_ONE_VALUE = (str, bytes, int, float, Decimal, date, time, timedelta, UUID)


@dataclass(frozen=True)
class NamedItems:
    texts: tuple[str, ...]
    item_type: str

    @classmethod
    def of(cls, name: str, values: object, item_type: str) -> "NamedItems":
        """From what `read_items` returns."""
        named = values if isinstance(values, list | tuple) else [values]
        if any(map(_is_missing, named)):
            raise Error(f"{name} names None or NaN, which is never an item.")
        return cls(tuple(dict.fromkeys(map(_text, named))), item_type)

    def __bool__(self) -> bool:
        return bool(self.texts)

    def among(self, run: Run, rows: object, column: str) -> Table:
        """One row for each name: (value, known), the name and its item in a SELECT's column."""
        names = Values(run.sql.fragment("sources/values/of_names", texts=self.texts))
        return match(run, "The items", names, Values.of(run, rows, column, self.item_type))


def read_items(run: Run, name: str, given: Any) -> Any:
    """An argument as one value, or as a list or tuple of values, which can be read again."""
    if given is None or _is_one_value(given):
        return given
    if isinstance(given, Query | PathLike):
        return _read_column(run, name, given)
    if isinstance(given, duckdb.DuckDBPyRelation):
        return _read_relation(name, given)
    if hasattr(type(given), "relation"):
        return read_items(run, name, given.relation)
    if hasattr(type(given), "columns") or hasattr(type(given), "read_next_batch"):
        return _read_frame(name, given)
    if hasattr(given, "to_pylist"):
        return _flat(name, [value for value in given.to_pylist() if not _is_missing(value)])
    if hasattr(given, "dtype") and getattr(given, "ndim", 1) == 1:
        return _flat(name, [value for value in given if not _is_missing(value)])
    if hasattr(given, "__arrow_c_stream__"):
        return _read_frame(name, given)
    is_listing = isinstance(given, Collection | Iterator) and not hasattr(given, "dtype")
    if not is_listing or isinstance(given, Mapping | IOBase | bytearray):
        raise _not_items(name, f"a {type(given).__name__}")
    values = _flat(name, list(given))
    return tuple(values) if isinstance(given, tuple) else values


def _read_frame(name: str, frame: Any) -> list[Any]:
    """A frame is read where it lives, which need not be where the baskets are."""
    session = frame.sparkSession if hasattr(type(frame), "sparkSession") else None
    with Run(engine_for(session)) as run:
        return _read_column(run, name, frame)


def _read_column(run: Run, name: str, source: object) -> list[Any]:
    if not run.engine.executes:
        raise Error(f"A dry run reads no rows; give {name} as a list of items.")
    opened = Source.of(source).open(run)
    item = _only_column(run.sql, name, opened.types)
    rows = opened.select({"item": next(iter(opened.types))})
    return _in_order(run.fetch("baskets/listed_items", rows=rows, item=item))


def _read_relation(name: str, relation: duckdb.DuckDBPyRelation) -> list[Any]:
    """A relation does not tell its connection, so it has to read itself."""
    with plain_errors():
        types = dict(enumerate(map(str, relation.types)))
        item = _only_column(renderer("duckdb"), name, types)
        return _in_order(relation.project("#1 as item").project(item).fetchall())


def _only_column(sql: Renderer, name: str, types: Mapping[Any, str]) -> str:
    """An expression for `item` that loses nothing on its way to Python."""
    if len(types) != 1:
        raise _not_items(name, f"{len(types)} columns")
    (held,) = types.values()
    if is_nested(held):
        raise _not_items(name, f"a column of {held}")
    if is_integer(held):
        return "item"
    text = sql.fragment("sources/label", column="item", type=held)
    return f"nullif({text}, 'nan')" if held in ("DOUBLE", "FLOAT") else text


def _in_order(rows: list[tuple[Any, ...]]) -> list[Any]:
    return sorted({item for (item,) in rows if item is not None})


def _flat(name: str, values: list[Any]) -> list[Any]:
    for value in values:
        if not (_is_one_value(value) or _is_missing(value)):
            raise _not_items(name, f"a collection that holds a {type(value).__name__}")
    return values


def _is_one_value(value: object) -> bool:
    if isinstance(value, Enum):
        return _is_one_value(value.value)
    is_numpy_scalar = any(kind.__name__ == "generic" for kind in type(value).__mro__)
    return isinstance(value, _ONE_VALUE) or (is_numpy_scalar and not isinstance(value, Collection))


def _is_missing(value: Any) -> bool:
    if value is None or type(value).__name__ == "NAType":
        return True
    return _is_one_value(value) and bool(value != value)


def _text(value: object) -> str:
    if isinstance(value, Enum):
        return _text(value.value)
    if isinstance(value, bytes):  # as DuckDB writes a BLOB
        shown = set(range(32, 127)) - set(b"\\'\"")
        return "".join(chr(byte) if byte in shown else f"\\x{byte:02X}" for byte in value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _not_items(name: str, found: str) -> Error:
    return Error(
        f"{name} must be one value, a flat list of values, or one column of a source, not {found}."
    )
