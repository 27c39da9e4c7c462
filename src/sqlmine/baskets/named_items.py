"""Items that a user names in an argument, to be found among items of any type."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from io import IOBase
from os import PathLike
from typing import Any
from uuid import UUID

import duckdb

from sqlmine.baskets.item_columns import Column
from sqlmine.engine import Relation, Run, Subquery, Table, engine_for
from sqlmine.engine.trace import READ
from sqlmine.errors import Error
from sqlmine.sources.same_values import Values, match, match_exactly
from sqlmine.sources.source import Query, Source
from sqlmine.sources.types import is_float, is_integer, is_label, is_nested, is_number, is_text
from sqlmine.wording import option

_ONE_VALUE = (str, bytes, int, float, Decimal, date, time, timedelta, UUID, Column)


class _Written(str):
    """The text of a value that was not given as text, and that the data may spell another way."""


@dataclass(frozen=True)
class NamedItems:
    texts: tuple[str, ...]
    item_type: str

    @classmethod
    def of(cls, name: str, values: object, item_type: str) -> "NamedItems":
        """From what `read_items` returns."""
        named = values if isinstance(values, list | tuple) else [values]
        if any(isinstance(value, Column) for value in named):
            raise Error(f"{option(name)} takes single items here, not a whole Column.")
        if any(map(_is_missing, named)):
            raise Error(f"{option(name)} names None or NaN, which is never an item.")
        return cls(tuple(dict.fromkeys(_text(value, item_type) for value in named)), item_type)

    def __bool__(self) -> bool:
        return bool(self.texts)

    def among(self, run: Run, rows: Relation, column: str) -> Table:
        """One row for each name: (value, known), the name and its item in a column of `rows`.

        Text that names an item of text must be that very text.
        """
        known = Values.of(run, rows, column, self.item_type)
        names = run.sql.fragment("sources/values/of_names", texts=self.texts)
        exact = [
            text
            for text in self.texts
            if is_text(self.item_type) and not isinstance(text, _Written)
        ]
        if len(exact) == len(self.texts):
            return match_exactly(run, Subquery(names), known)
        return match(run, "The items", Values(names, apart={"": exact} if exact else {}), known)


def unknown_items(run: Run, matches: Table, items: Relation, column: str) -> dict[str, list[str]]:
    """The names that `among` did not find, each with the nearest in a column of `items`."""
    rows = run.peek(
        "itemsets/constraints/unknown_items", matches=matches, items=items, column=column
    )
    nearest: dict[str, list[str]] = {name: [] for name, _ in rows}
    for name, item in rows:
        if item:
            nearest[name].append(item)
    return nearest


def did_you_mean(items: Sequence[str]) -> str:
    offered = " or ".join(f'"{item}"' for item in dict.fromkeys(items))
    return f" Did you mean {offered}?" if items else ""


def read_items(run: Run, name: str, given: Any) -> Any:
    """An argument as one value, or as a list or tuple of values, which can be read again."""
    if given is None or _is_one_value(given):
        return given
    if isinstance(given, Query | PathLike | duckdb.DuckDBPyRelation) or _is_spark_frame(given):
        return _read_column(run, name, given)
    if hasattr(type(given), "relation"):
        return read_items(run, name, given.relation)
    if hasattr(type(given), "columns") or hasattr(type(given), "read_next_batch"):
        return _read_frame(run, name, given)
    if hasattr(given, "to_pylist"):
        return flat_items(name, [value for value in given.to_pylist() if not _is_missing(value)])
    if hasattr(given, "dtype") and getattr(given, "ndim", 1) == 1:
        return flat_items(name, [value for value in given if not _is_missing(value)])
    if hasattr(given, "__arrow_c_stream__"):
        return _read_frame(run, name, given)
    is_listing = isinstance(given, Collection | Iterator) and not hasattr(given, "dtype")
    if not is_listing or isinstance(given, Mapping | IOBase | bytearray):
        raise _not_items(name, f"a {type(given).__name__}")
    values = flat_items(name, list(given))
    return tuple(values) if isinstance(given, tuple) else values


def _is_spark_frame(given: object) -> bool:
    return hasattr(type(given), "sparkSession")


def _read_frame(run: Run, name: str, frame: object) -> list[Any]:
    """A frame lives in Python, so DuckDB reads it wherever the baskets are, even for a dry run."""
    with Run(engine_for(None)) as reading:
        items = _read_column(reading, name, frame)
    run.trace.inputs.extend(reading.trace.inputs)
    run.trace.files.extend(reading.trace.files)
    run.trace.listings.extend(reading.trace.listings)
    return items


def _read_column(run: Run, name: str, source: object) -> list[Any]:
    if not run.engine.executes:
        raise Error(f"A dry run reads no rows; give {option(name)} as a list of items.")
    run.begin(READ)
    try:
        opened = Source.of(source, con=run.engine.con).open(run)
    except Error as failure:
        raise Error(
            f"The items of {option(name)} cannot be read on the baskets' connection: {failure}"
        ) from failure.__cause__
    if len(opened.types) != 1:
        raise _not_items(name, f"{len(opened.types)} columns")
    ((column, held),) = opened.types.items()
    if is_nested(held):
        raise _not_items(name, f"a column of {held}")
    rows = run.fetch(
        "baskets/listed_items",
        rows=opened.select({"item": column}),
        as_text=None if is_integer(held) else held,
    )
    items = sorted(item for (item,) in rows)
    return items if is_integer(held) or is_label(held) else list(map(_Written, items))


def flat_items(name: str, values: list[Any]) -> list[Any]:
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


def _text(value: object, item_type: str) -> str:
    if isinstance(value, Enum):
        return _text(value.value, item_type)
    if isinstance(value, str):
        return value if isinstance(value, _Written) else str(value)
    if isinstance(value, bytes):  # as DuckDB writes a BLOB
        shown = set(range(32, 127)) - set(b"\\'\"")
        return "".join(chr(byte) if byte in shown else f"\\x{byte:02X}" for byte in value)
    if isinstance(value, float | Decimal) and is_number(item_type) and not is_float(item_type):
        return _Written(f"{Decimal(str(value)):f}")  # such items have no exponent
    return _Written(str(value).removesuffix(".0") if isinstance(value, float) else value)


def _not_items(name: str, found: str) -> Error:
    return Error(
        f"{option(name)} must be one value, a flat list of values, or one column of a source, "
        f"not {found}."
    )
