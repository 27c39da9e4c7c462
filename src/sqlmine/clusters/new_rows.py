"""A table to be labelled: its rows, the different kinds among them, and how they spell their values."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.clusters.model import Model
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.engine.trace import READ
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.sources.bins import Bins, note_local_bins
from sqlmine.sources.opened import Opened
from sqlmine.sources.same_values import Values, match
from sqlmine.sources.source import Source
from sqlmine.wording import option

ASSIGNMENT = Phase("Assignment", "Give each row the group that fits it best.")


@dataclass(frozen=True)
class NewRows:
    opened: Opened
    rows: Table
    aliases: Mapping[str, str]
    """The name in `rows` of each of the source's columns."""

    def has_column(self, name: str) -> bool:
        return name.casefold() in {column.casefold() for column in self.aliases}


@dataclass(frozen=True)
class Kinds:
    """Rows that are alike in the model's columns get one label, so each kind is judged once."""

    table: Table
    labels: Mapping[str, str]
    """For each column of `table`, the expression on the rows that it holds."""
    names: Mapping[str, str]
    """For each column of `table`, the model's name for it."""
    cells: Relation
    """(row_id, attribute, value): the values of each kind, as text."""
    spellings: Table
    """(scope, value, known): the saved value, if any, that each of those stands for."""


def read_rows(run: Run, source: Source, name: str) -> NewRows:
    """`name` is that of the column to be added."""
    run.begin(READ)
    opened = source.open(run)
    aliases = {column: f"c{at}" for at, column in enumerate(opened.types, 1)}
    if name.casefold() in {column.casefold() for column in aliases}:
        raise Error(
            f'{opened.label} already has a column "{name}"; pass another {option("name", ...)}.'
        )
    every = opened.select({alias: column for column, alias in aliases.items()})
    return NewRows(opened, run.step("clusters/assignment/numbered_rows", source=every), aliases)


def kinds_of_rows(run: Run, new: NewRows, model: Model, groups: Table) -> Kinds:
    """`groups` are the clusters or the segments, with their saved values."""
    run.begin(ASSIGNMENT)
    names, labels = {}, {}
    for at, (column, bins) in enumerate(model.columns.items(), 1):
        alias = new.aliases[new.opened.column(column)]
        names[f"v{at}"] = column
        labels[f"v{at}"] = _label(run, alias, new.opened.type_of(column), bins)
        if bins:
            _note_unreadable(run, new.rows, column, alias, bins)
    note_local_bins(run, model.columns)
    kinds = run.step("clusters/assignment/kinds", rows=new.rows, labels=labels)
    cells = run.subquery("clusters/assignment/cells", kinds=kinds, names=names)
    known = run.sql.fragment("clusters/decoding/known_values", clusters=groups)
    seen = run.sql.fragment("clusters/assignment/seen_values", cells=cells, known=known)
    spellings = match(run, "The values", Values(seen), Values(known, apart=model.apart))
    _note_spellings(run, spellings)
    return Kinds(kinds, labels, names, cells, spellings)


def _note_unreadable(run: Run, rows: Table, column: str, alias: str, bins: Bins) -> None:
    unreadable = run.peek(
        "clusters/assignment/unreadable_amounts", rows=rows, column=alias, bins=bins
    )
    wanted = "numbers as 1234.5" if bins.type == "double" else "dates as 2026-01-31"
    for count, example in unreadable:
        if count:
            run.note(
                f'"{column}" has {plural(count, "value")} that no range can hold, such as '
                f'"{example}"; each counts as missing. Write {wanted}.'
            )


def _note_spellings(run: Run, spellings: Table) -> None:
    if unknown := run.peek("clusters/assignment/strange_columns", matches=spellings):
        run.note(
            f"No value of {quoted_list(column for (column,) in unknown)} is one that was saved. "
            "Values are compared as text; check that they are spelt as in the table that was mined."
        )
    respelt: dict[str, str] = dict(
        run.peek("clusters/assignment/respelt_columns", matches=spellings)
    )
    if respelt:
        run.note(
            f"Values of {quoted_list(respelt)} such as {quoted_list(respelt.values())} were "
            "matched with another spelling of the same value."
        )


def _label(run: Run, alias: str, sql_type: str, bins: Bins | None) -> str:
    if bins:
        return bins.label(run.sql, alias)
    return run.sql.fragment("sources/label", column=alias, type=sql_type)
