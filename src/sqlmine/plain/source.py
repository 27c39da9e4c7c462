"""The user's table, columns and condition, as the one SELECT names them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

import duckdb
from sqlglot import exp

from sqlmine.baskets.baskets import Baskets
from sqlmine.engine import Run
from sqlmine.engine.render import finish
from sqlmine.errors import Error
from sqlmine.plain.dialects import Dialect
from sqlmine.plain.files import markers_of, scan_of, type_fields
from sqlmine.plain.users_sql import UsersSql, indented
from sqlmine.sources.catalog import find_table, name_parts
from sqlmine.sources.file_names import looks_like_path
from sqlmine.sources.files import find_files
from sqlmine.sources.missing import Markers
from sqlmine.sources.names import expanded
from sqlmine.sources.opened import folded
from sqlmine.sources.source import Query, Source
from sqlmine.sources.text.header import CsvFormat
from sqlmine.sources.types import is_float, is_nested, is_text
from sqlmine.sources.where import named_in


@dataclass(frozen=True)
class Column:
    name: str
    public: str
    """Its name in the result. Both are SQL."""
    is_text: bool | None
    """Whether it may have a collation; None where no catalog says."""
    is_float: bool


@dataclass(frozen=True)
class Rows:
    """What the entries are selected from: one of `table`, `query` and `csv`."""

    whole: str
    """A SELECT of all its rows, for the engine that mined."""
    table: str | None = None
    query: str | None = None
    csv: str | None = None
    csv_format: CsvFormat | None = None
    names: frozenset[str] = frozenset()
    """The tables that it names, which no CTE may hide."""


@dataclass(frozen=True)
class PlainSource:
    rows: Rows
    where: str | None
    keys: list[Column]
    by: list[Column]
    item: Column
    markers: Mapping[str, Markers]
    """For fields of a CSV file, what stands for a missing value."""


def plain_source(run: Run, baskets: Baskets, item: str, target: Dialect) -> PlainSource:
    source, roles = baskets.source, baskets.roles
    rows = _rows(run, source, target)
    types = run.columns(rows.whole) if run.engine.has_catalog else None

    def column(typed: str) -> Column:
        name = typed if types is None else _stored_name(typed, types)
        held = "" if types is None else types[name]
        if is_nested(held) or held == "JSON":
            raise Error(f'Plain SQL cannot compare the {held} in "{name}"; cast it in a query.')
        public = typed if rows.csv else name
        may_be_collated = None if types is None else is_text(held) and not rows.csv
        return Column(_name(target, name), _name(target, public), may_be_collated, is_float(held))

    def as_stored(condition: exp.Expr) -> None:
        if rows.csv_format:
            type_fields(condition, rows.csv_format)
        spellings = {name.lower(): name for name in types or ()}
        for each in condition.find_all(exp.Column) if target.name != run.engine.dialect else ():
            if each.name.lower() in spellings and not each.find_ancestor(exp.Select):
                each.set("this", target.identifier(spellings[each.name.lower()]))

    where = None
    if source.where is not None:
        condition = UsersSql.parse("the where condition", source.where, run.engine.dialect)
        where = condition.written_for(target, as_stored)
        rows = replace(rows, names=rows.names | condition.tables())
    keys, by = (expanded(names, types or (), [item]) for names in (roles.keys, roles.by))
    markers = {}
    if rows.csv_format:
        used = [*keys, *by, item, *named_in(source.where, rows.csv_format.names)]
        found = markers_of(rows.csv_format, used)
        markers = {_name(target, _stored_name(name, types or {})): found[name] for name in found}
    return PlainSource(rows, where, [*map(column, keys)], [*map(column, by)], column(item), markers)


def refuse_foreign_files(source: Source, target: Dialect) -> None:
    """A check by the name alone, for use before the source is opened."""
    if isinstance(source.target, str) and looks_like_path(source.target):
        _require_duckdb(source.target, target.name)


def _rows(run: Run, source: Source, target: Dialect) -> Rows:
    given = source.target
    if isinstance(given, Query):
        return _query(run, str(given.sql).strip().rstrip(";"), target)
    if isinstance(given, duckdb.DuckDBPyRelation):
        return _query(run, _relation_query(run, given), target)
    if not isinstance(given, str | os.PathLike):
        raise Error(
            f"Plain SQL cannot read a {type(given).__name__}, which exists only in Python; "
            "store or register it under a name in the database, and mine that name."
        )
    name = os.fspath(given)
    is_path = not isinstance(given, str) or looks_like_path(name)
    files = find_files(name, run.engine.dialect) if is_path and "://" not in name else None
    is_table = not is_path or (files is None and run.engine.has_catalog)
    if is_table and (table := find_table(run, name)):
        parts = name_parts(finish(table))
        spelt = ".".join(_name(target, part) for part in parts)
        return Rows(f"select * from {table}", spelt, names=frozenset([parts[-1].casefold()]))
    if files is None and "://" not in name:
        raise Error(f"{name} is no longer there; mine it again.")
    _require_duckdb(name, target.name)
    _require_duckdb(name, run.engine.dialect)
    scan = scan_of(run, name, files, source.text)
    rows = Rows(f"select * from {scan.sql}", csv_format=scan.csv_format)
    return replace(rows, csv=scan.sql) if scan.csv_format else replace(rows, table=scan.sql)


def _query(run: Run, text: str, target: Dialect) -> Rows:
    query = UsersSql.parse("the query", text, run.engine.dialect)
    whole = "select * from " + run.sql.fragment("sources/query", query=text)
    written = indented(query.written_for(target), target.name)
    return Rows(whole, query=written, names=frozenset(query.tables()))


def _relation_query(run: Run, relation: duckdb.DuckDBPyRelation) -> str:
    """A relation's SQL stands for it only if all that it reads is in the catalog."""
    text = relation.sql_query()
    tree = UsersSql.parse("the relation", text, "duckdb").tree
    own = {cte.alias for cte in tree.find_all(exp.CTE)}
    read = [table for table in tree.find_all(exp.Table) if table.name not in own]
    names = [".".join(part.sql("duckdb") for part in table.parts) for table in read]
    if not read or not all(t.name and find_table(run, n) for t, n in zip(read, names, strict=True)):
        raise Error(
            "Plain SQL cannot read this relation, which reads more than tables and views; "
            "store it with its create method, and mine that table."
        )
    return text


def _require_duckdb(name: str, dialect: str) -> None:
    if dialect != "duckdb":
        raise Error(
            f"Plain SQL reads a file such as {name} only in DuckDB; load it into a table of "
            f"{dialect}, and name that table."
        )


def _stored_name(typed: str, types: dict[str, str]) -> str:
    alike = [typed] if typed in types else [name for name in types if folded(name) == folded(typed)]
    if len(alike) != 1:
        raise Error(f'Plain SQL finds no one column "{typed}" in the source; rename it in a view.')
    return alike[0]


def _name(target: Dialect, name: str) -> str:
    return target.write(target.identifier(name), original=name)
