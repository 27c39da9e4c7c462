"""From a user's table to numbered values: the columns' bins, their domains, and the rows as codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.clusters.columns import (
    named_columns,
    note_spoilt_numbers,
    refuse_nested_times,
    worth_clustering,
)
from sqlmine.clusters.rereading import is_cheaper_to_reread
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import Error
from sqlmine.sources.bins import BinCounts, Bins, find_bins, note_doubtful_dates, requested_bins
from sqlmine.sources.opened import Opened
from sqlmine.sources.source import Source
from sqlmine.sources.survey import count_values, survey
from sqlmine.wording import option

ENCODING = Phase("Encode", "Cut numbers and dates into ranges, and number every value.")

_WEIGHT = ("weight",)
_ROWS_WORTH_MERGING = 100_000
_FITS_BIGINT = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER")


@dataclass(frozen=True)
class Attribute:
    number: int
    name: str
    alias: str
    type: str
    bins: Bins | None
    has_nulls: bool

    @property
    def coded_type(self) -> str:
        """The type of what is numbered: a range is text."""
        return "VARCHAR" if self.bins else self.type

    @property
    def is_integer(self) -> bool:
        return self.coded_type in _FITS_BIGINT


@dataclass(frozen=True)
class CodedTable:
    """A table as the miners see it. With under two attributes there is nothing to mine."""

    attributes: Sequence[Attribute]
    domains: Table
    tuples: Table
    carried: Sequence[str]
    """The columns of `tuples` beside the attributes: a `weight`, if equal rows were merged."""
    rows: int
    """How many rows the tuples stand for."""

    @property
    def numbers(self) -> list[int]:
        return [attribute.number for attribute in self.attributes]

    @property
    def columns(self) -> list[str]:
        """The names of the attributes in `tuples`."""
        return [f"a{number}" for number in self.numbers]

    @property
    def bins(self) -> dict[str, Bins | None]:
        return {attribute.name: attribute.bins for attribute in self.attributes}


def encode(
    run: Run,
    source: Source,
    columns: object,
    bins: BinCounts,
    *,
    always_merged: bool = False,
    weight: str | None = None,
) -> CodedTable:
    """Equal rows become one where that saves work, or with `always_merged`."""
    opened = source.open(run)
    weight = None if weight is None else opened.column(weight)
    names = {f"c{at}": name for at, name in enumerate(named_columns(opened, columns, weight), 1)}
    types = {alias: opened.type_of(name) for alias, name in names.items()}
    requested = requested_bins(opened, names, bins)
    carried = () if weight is None else _WEIGHT
    rows = _read(run, opened, names, weight)

    run.begin(ENCODING)
    counts = count_values(run, rows, types)
    facts = survey(run, counts, types, names, from_text=opened.is_untyped)
    if opened.is_untyped:
        note_spoilt_numbers(run, counts, names, facts, requested)
    if columns is None:
        note_doubtful_dates(run, names, facts)
        names = worth_clustering(run, names, types, facts, requested, weight is not None)
    refuse_nested_times(names, types)
    edges = find_bins(run, opened, rows, names, bins, facts, carried=carried)
    size = rows.rows if isinstance(rows, Table) else _total(run, rows, ())
    full = {alias for alias in names if facts[alias].filled == size and alias not in edges}
    attributes = [
        Attribute(at, name, alias, opened.type_of(name), edges.get(alias), alias not in full)
        for at, (alias, name) in enumerate(names.items(), 1)
    ]

    if edges:
        rows = _binned(run, rows, attributes, carried)
        types = {attribute.alias: attribute.coded_type for attribute in attributes}
    if edges or carried:
        counts = count_values(run, rows, types, carried=carried)
    positions = {list(types).index(attribute.alias) + 1: attribute for attribute in attributes}
    total = _total(run, rows, carried) if carried else size
    table = _numbered(run, rows, counts, positions, carried, total or 0)
    if attributes and (always_merged or _repeats_much(run, table)):
        table = _merged(run, table)
    if attributes and not isinstance(rows, Table):
        _check_scans_agree(run, table)
    return table


def require_two_columns(table: CodedTable, verb: str) -> None:
    if not table.tuples:
        raise Error(f"There are no rows to {verb}; check the source and {option('where', ...)}.")
    if len(table.attributes) < 2 or not table.domains:
        raise Error(
            f"Fewer than two columns are left to {verb}; "
            f"name the ones to use in {option('columns', ...)}."
        )


def _read(run: Run, opened: Opened, names: Mapping[str, str], weight: str | None) -> Relation:
    if weight is None:
        source = opened.select(names)
        if is_cheaper_to_reread(run, opened, source, len(names)):
            return source
        return run.step("clusters/table/rows", source=source)
    source = opened.select({**names, "weight": weight}, numbers=["weight"])
    rows = run.step("clusters/table/rows", source=source)
    run.check("clusters/table/bad_weights", rows=rows, name=weight)
    counted = run.step("clusters/table/weighted_rows", rows=rows, columns=names)
    run.drop(rows)
    return counted


def _total(run: Run, rows: Relation, carried: Sequence[str]) -> int:
    return int(run.fetch("clusters/table/total", rows=rows, carried=carried)[0][0])


def _binned(
    run: Run, rows: Relation, attributes: Sequence[Attribute], carried: Sequence[str]
) -> Relation:
    labels = {a.alias: a.bins.label(run.sql, a.alias) if a.bins else a.alias for a in attributes}
    if not isinstance(rows, Table):
        return run.subquery("clusters/table/binned", rows=rows, columns=labels, carried=carried)
    binned = run.step("clusters/table/binned", rows=rows, columns=labels, carried=carried)
    run.drop(rows)
    return binned


def _numbered(
    run: Run,
    rows: Relation,
    counts: Table,
    positions: Mapping[int, Attribute],
    carried: Sequence[str],
    total: int,
) -> CodedTable:
    attributes = list(positions.values())
    domains = run.step("clusters/table/domains", counts=counts, total=total, attributes=positions)
    tuples = run.step(
        "clusters/table/tuples",
        rows=rows,
        domains=domains,
        attributes=attributes,
        carried=carried,
        row_ids=True,
    )
    run.drop(*(done for done in (rows, counts) if isinstance(done, Table)))
    return CodedTable(attributes, domains, tuples, carried, total)


def _repeats_much(run: Run, table: CodedTable) -> bool:
    if table.rows < _ROWS_WORTH_MERGING:
        return False
    [(different,)] = run.peek(
        "clusters/table/different_rows", tuples=table.tuples, columns=table.columns
    )
    return bool(2 * different < table.rows)


def _merged(run: Run, table: CodedTable) -> CodedTable:
    merged = run.step(
        "clusters/table/merged",
        tuples=table.tuples,
        columns=table.columns,
        carried=table.carried,
        row_ids=True,
    )
    run.drop(table.tuples)
    return replace(table, tuples=merged, carried=_WEIGHT)


def _check_scans_agree(run: Run, table: CodedTable) -> None:
    scans = run.subquery(
        "clusters/table/checksums",
        tuples=table.tuples,
        columns=table.columns,
        carried=table.carried,
        domains=table.domains,
        total=table.rows,
    )
    run.check("baskets/source_changed", scans=scans)
