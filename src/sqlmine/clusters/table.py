"""From a user's table to numbered values: the columns' bins, their domains, and the rows as codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.clusters.columns import (
    named_columns,
    note_spoilt_numbers,
    refuse_nested_times,
    worth_clustering,
)
from sqlmine.engine import Phase, Run, Table
from sqlmine.sources.bins import BinCounts, Bins, find_bins, requested_bins
from sqlmine.sources.source import Source
from sqlmine.sources.survey import count_values, survey

ENCODING = Phase("Encoding", "Cut numbers and dates into ranges, and number every value.")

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
    columns: Sequence[str]
    """The names of the columns of `tuples`."""

    @property
    def numbers(self) -> list[int]:
        return [attribute.number for attribute in self.attributes]


def encode(run: Run, source: Source, columns: object, bins: BinCounts) -> CodedTable:
    opened = source.open(run)
    names = {f"c{at}": name for at, name in enumerate(named_columns(opened, columns), 1)}
    types = {alias: opened.type_of(name) for alias, name in names.items()}
    requested = requested_bins(opened, names, bins)
    rows = run.step("clusters/table/rows", source=opened.select(names))
    run.begin(ENCODING)
    counts = count_values(run, rows, types)
    facts = survey(run, counts, types, from_text=opened.from_text)
    if opened.from_text:
        note_spoilt_numbers(run, counts, names, facts, requested)
    if columns is None:
        names = worth_clustering(run, names, types, facts, requested)
    refuse_nested_times(names, types)
    edges = find_bins(run, opened, rows, names, bins, facts)
    if edges:
        rows, types = _binned(run, rows, {alias: types[alias] for alias in names}, edges)
        counts = count_values(run, rows, types)
    full = {alias for alias in names if facts[alias].filled == rows.rows and alias not in edges}
    attributes = [
        Attribute(at, name, alias, opened.type_of(name), edges.get(alias), alias not in full)
        for at, (alias, name) in enumerate(names.items(), 1)
    ]
    positions = {list(types).index(attribute.alias) + 1: attribute for attribute in attributes}
    domains = run.step("clusters/table/domains", counts=counts, rows=rows, attributes=positions)
    tuples = run.step(
        "clusters/table/tuples", rows=rows, domains=domains, attributes=attributes, row_ids=True
    )
    run.drop(rows, counts)
    return CodedTable(attributes, domains, tuples, [f"a{each.number}" for each in attributes])


def _binned(
    run: Run, rows: Table, types: Mapping[str, str], edges: Mapping[str, Bins]
) -> tuple[Table, dict[str, str]]:
    labels = {alias: bins.label(run.sql, alias) for alias, bins in edges.items()}
    binned = run.step(
        "clusters/table/binned", rows=rows, columns={a: labels.get(a, a) for a in types}
    )
    run.drop(rows)
    return binned, {**types, **dict.fromkeys(edges, "VARCHAR")}
