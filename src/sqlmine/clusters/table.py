"""From a user's table to numbered values: which columns count, their bins, and their domains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.arguments import column_names
from sqlmine.engine import Run, Table
from sqlmine.errors import Error, quoted_list
from sqlmine.inputs.bins import BinCounts, Bins, find_bins, requested_bins
from sqlmine.inputs.opened import Opened, is_nested, is_number
from sqlmine.inputs.source import Source
from sqlmine.inputs.survey import FEW_VALUES, Facts, count_values, survey

_WORDS_OF_FREE_TEXT = 8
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
class Coded:
    """A table as the miners see it. With under two attributes there is nothing to mine."""

    attributes: Sequence[Attribute]
    domains: Table
    tuples: Table

    @property
    def numbers(self) -> list[int]:
        return [attribute.number for attribute in self.attributes]


def encode(run: Run, source: Source, columns: object, bins: BinCounts) -> Coded:
    opened = source.open(run)
    names = {f"c{at}": name for at, name in enumerate(_columns(opened, columns), 1)}
    types = {alias: opened.type_of(name) for alias, name in names.items()}
    requested = requested_bins(opened, names, bins)
    rows = run.step("clusters/rows", source=opened.select(names))
    counts = count_values(run, rows, types)
    facts = survey(run, counts, types, from_text=opened.from_text)
    if opened.from_text:
        _note_spoilt_numbers(run, counts, names, facts, requested)
    if columns is None:
        names = _worth_clustering(run, names, types, facts, requested)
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
    domains = run.step("clusters/domains", counts=counts, rows=rows, attributes=positions)
    tuples = run.step(
        "clusters/tuples", rows=rows, domains=domains, attributes=attributes, row_ids=True
    )
    run.drop(rows, counts)
    return Coded(attributes, domains, tuples)


def _columns(opened: Opened, columns: object) -> list[str]:
    names = list(
        opened.types if columns is None else map(opened.column, column_names("columns", columns))
    )
    if len(set(names)) < max(len(names), 2):
        raise Error(f"Clustering needs two or more different columns, not {quoted_list(names)}.")
    return names


def _note_spoilt_numbers(
    run: Run,
    counts: Table,
    names: Mapping[str, str],
    facts: Mapping[str, Facts],
    requested: Mapping[str, int],
) -> None:
    texts = {
        at: name
        for at, (alias, name) in enumerate(names.items(), 1)
        if facts[alias].kind is None and facts[alias].values > FEW_VALUES and alias not in requested
    }
    if not texts:
        return
    for at, value in run.fetch("clusters/spoilt_numbers", counts=counts, positions=list(texts)):
        run.note(
            f'"{texts[at]}" is read as text, because of values such as "{value}". To cut it into '
            "ranges, write its numbers as 1234.5 and leave its gaps empty."
        )


def _worth_clustering(
    run: Run,
    names: Mapping[str, str],
    types: Mapping[str, str],
    facts: Mapping[str, Facts],
    requested: Mapping[str, int],
) -> dict[str, str]:
    reasons = {
        alias: reason
        for alias in names
        if alias not in requested and (reason := _why_set_aside(types[alias], facts[alias]))
    }
    if reasons and any(column.filled for column in facts.values()):
        listing = ", ".join(f'"{names[alias]}" ({reason})' for alias, reason in reasons.items())
        run.note(f"Set aside: {listing}. To use such a column, name it in columns=.")
    return {alias: name for alias, name in names.items() if alias not in reasons}


def _why_set_aside(sql_type: str, column: Facts) -> str | None:
    if column.values < 2:
        return "constant" if column.values else "empty"
    if is_nested(sql_type) or sql_type == "BLOB":
        return "not single values"
    if column.kind == "whole" or (is_number(sql_type) and not column.is_continuous):
        return "like an id" if column.values >= 0.9 * column.filled else None
    if column.is_continuous:
        return None
    if column.values > FEW_VALUES and column.words >= _WORDS_OF_FREE_TEXT:
        return "free text"
    mostly_unique = column.values > max(FEW_VALUES, column.filled / 2)
    return "like an id" if mostly_unique or column.values == column.filled else None


def _binned(
    run: Run, rows: Table, types: Mapping[str, str], edges: Mapping[str, Bins]
) -> tuple[Table, dict[str, str]]:
    labels = {alias: bins.label(run.sql, alias) for alias, bins in edges.items()}
    binned = run.step("clusters/binned", rows=rows, columns={a: labels.get(a, a) for a in types})
    run.drop(rows)
    return binned, {**types, **dict.fromkeys(edges, "VARCHAR")}
