"""Labelling the rows of any table with their clusters."""

from collections.abc import Mapping
from typing import Any

from sqlmine.arguments import column_name, flag
from sqlmine.engine import Phase, Run, Table
from sqlmine.engine.trace import READ
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.results.result import Result
from sqlmine.sources.bins import Bins, note_local_bins
from sqlmine.sources.same_values import Apart, Values, match
from sqlmine.sources.source import Source
from sqlmine.wording import option

ASSIGNMENT = Phase("Assignment", "Give each row the cluster that fits it best.")

# How many times a value's share in a cluster outweighs its share in the table.
_TRUST = 9


class Assignment(Result):
    """The source's rows, in their order, and each one's cluster."""

    def __init__(self, run: Run, table: Table, columns: Mapping[str, str], labelled: int) -> None:
        summary = f"{plural(table.rows or 0, 'row')}, {labelled:,} with a cluster"
        super().__init__(run, table, columns, ["row_id"], summary=summary)


def assign(
    run: Run,
    clusters: Table,
    columns: Mapping[str, Bins | None],
    apart: Apart,
    source: Source,
    *,
    nearest: bool,
    name: str,
) -> Assignment:
    flag("nearest", nearest)
    run.begin(READ)
    opened = source.open(run)
    aliases = {column: f"c{at}" for at, column in enumerate(opened.types, 1)}
    if column_name("name", name).casefold() in {column.casefold() for column in aliases}:
        raise Error(
            f'{opened.label} already has a column "{name}"; pass another {option("name", ...)}.'
        )
    labels = {
        column: _label(run, aliases[opened.column(column)], opened.type_of(column), bins)
        for column, bins in columns.items()
    }
    every = opened.select({alias: column for column, alias in aliases.items()})
    rows = run.step("clusters/assignment/numbered_rows", source=every)
    run.begin(ASSIGNMENT)
    if not columns:
        return Assignment(
            run, rows, {**aliases, name: run.sql.fragment("clusters/assignment/no_label")}, 0
        )
    for column, bins in columns.items():
        if bins:
            _note_unreadable(run, rows, column, aliases[opened.column(column)], bins)
    note_local_bins(run, columns)
    cells: dict[str, Any] = {"rows": rows, "labels": labels, "clusters": clusters}
    cells["respelt"] = _respelt(run, cells, apart)
    found = run.step("clusters/assignment/contained", besides=None, **cells)
    if nearest:
        found = run.step("clusters/assignment/nearest", besides=found, trust=_TRUST, **cells)
    labelled = run.step("clusters/assignment/labelled", rows=rows, labels=found)
    return Assignment(run, labelled, {**aliases, name: "cluster"}, found.rows or 0)


def _note_unreadable(run: Run, rows: Table, column: str, alias: str, bins: Bins) -> None:
    unreadable = run.peek(
        "clusters/assignment/unreadable_amounts", rows=rows, column=alias, type=bins.type
    )
    wanted = "numbers as 1234.5" if bins.type == "double" else "dates as 2026-01-31"
    for count, example in unreadable:
        if count:
            run.note(
                f'"{column}" has {plural(count, "value")} that no range can hold, such as '
                f'"{example}"; each counts as missing. Write {wanted}.'
            )


def _respelt(run: Run, cells: Mapping[str, Any], apart: Apart) -> dict[str, Table]:
    """The columns that spell some of the clusters' values another way, and where to look them up."""
    known = run.sql.fragment("clusters/decoding/known_values", clusters=cells["clusters"])
    seen = run.sql.fragment(
        "clusters/assignment/seen_values", besides=None, respelt={}, known=known, **cells
    )
    matches = match(run, "The values", Values(seen), Values(known, apart=apart))
    if unknown := [
        column for (column,) in run.peek("clusters/assignment/strange_columns", matches=matches)
    ]:
        run.note(
            f"No value of {quoted_list(unknown)} is known to the clusters. Values are compared "
            "as text; check that they are spelt as in the table that was clustered."
        )
    respelt: dict[str, str] = dict(
        run.fetch("clusters/assignment/respelt_columns", matches=matches)
    )
    if respelt:
        run.note(
            f"Values of {quoted_list(respelt)} such as {quoted_list(respelt.values())} were "
            "matched with another spelling of the same value in the clusters."
        )
    return dict.fromkeys(respelt, matches)


def _label(run: Run, alias: str, sql_type: str, bins: Bins | None) -> str:
    if bins:
        return bins.label(run.sql, alias)
    return run.sql.fragment("sources/label", column=alias, type=sql_type)
