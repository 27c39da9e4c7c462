"""Labelling the rows of any table with their clusters or their segments."""

from collections.abc import Mapping
from typing import Any

from sqlmine.arguments import column_name, flag
from sqlmine.clusters.model import Model
from sqlmine.clusters.new_rows import Kinds, NewRows, kinds_of_rows, read_rows
from sqlmine.engine import Run, Table
from sqlmine.errors import plural
from sqlmine.results.result import Result
from sqlmine.sources.source import Source

# How many times a value's share in a cluster outweighs its share in the table.
_TRUST = 9


class Assignment(Result):
    """The source's rows, in their order, and each one's cluster or segment."""

    def __init__(
        self, run: Run, table: Table, columns: Mapping[str, str], labelled: int, noun: str
    ) -> None:
        summary = f"{plural(table.rows or 0, 'row')}, {labelled:,} with a {noun}"
        super().__init__(run, table, columns, ["row_id"], summary=summary)


def assign_clusters(
    run: Run, source: Source, clusters: Table, model: Model, *, nearest: bool, name: str
) -> Assignment:
    nearest = flag("nearest", nearest)
    new = read_rows(run, source, column_name("name", name))
    if not clusters:
        no_label = run.sql.fragment("clusters/assignment/no_label")
        return Assignment(run, new.rows, {**new.aliases, name: no_label}, 0, "cluster")
    kinds = kinds_of_rows(run, new, model, clusters)
    context: dict[str, Any] = {"spellings": kinds.spellings, "clusters": clusters}
    found = run.step("clusters/assignment/contained", cells=kinds.cells, **context)
    if nearest:
        outside = run.subquery(
            "clusters/assignment/cells", kinds=kinds.table, names=kinds.names, besides=found
        )
        found = run.step(
            "clusters/assignment/nearest", cells=outside, besides=found, trust=_TRUST, **context
        )
    return labelled(run, new, kinds, found, {name: "cluster"}, "cluster")


def labelled(
    run: Run, new: NewRows, kinds: Kinds, found: Table, added: Mapping[str, str], noun: str
) -> Assignment:
    """`found` has a `row_id` for each kind with a label; `added` names its other columns."""
    table = run.step(
        "clusters/assignment/labelled",
        rows=new.rows,
        kinds=kinds.table,
        labels=kinds.labels,
        found=found,
        added=list(added.values()),
    )
    [(count,)] = run.peek("clusters/assignment/labelled_count", rows=table, column=noun)
    return Assignment(run, table, {**new.aliases, **added}, count, noun)
