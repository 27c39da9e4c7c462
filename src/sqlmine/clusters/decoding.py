"""From numbered values back to the source's names, with a predicate for each cluster."""

from sqlmine.clusters.table import Attribute, Coded
from sqlmine.clusters.validation import Validated
from sqlmine.engine import Run, Table
from sqlmine.sources.same_values import Apart, kept_apart
from sqlmine.sources.survey import FEW_VALUES
from sqlmine.sources.types import is_nested, is_text

# A value that no region shows is kept only if it is in one row of so many, and in so many rows.
# The more values a column has, the likelier that each names a person; past the last, none is kept.
_FLOOR = {"one_in": 100, "rows_by_values": {FEW_VALUES: 5, 50: 25}}


def decode(run: Run, table: Coded, validated: Validated) -> Table:
    ranges, listed = {}, {}
    lookalikes = {number for (number,) in run.fetch("clusters/lookalikes", domains=table.domains)}
    for attribute in table.attributes:
        column = run.sql.identifier(attribute.name)
        if attribute.bins:
            conditions = attribute.bins.conditions(run.sql, column, attribute.type)
            ranges[attribute.number] = run.sql.fragment(
                "clusters/range_conditions", conditions=conditions
            )
        else:
            listed[attribute.number] = run.sql.fragment(
                "clusters/compared", column=column, how=_comparison(attribute, lookalikes)
            )
    return run.step(
        "clusters/clusters",
        chosen=validated.chosen,
        sides=validated.sides,
        profiles=validated.profiles,
        floor=_FLOOR,
        domains=table.domains,
        ranges=ranges,
        listed=listed,
    )


def values_apart(run: Run, table: Coded, clusters: Table) -> Apart:
    """The clusters' values of which the table has another spelling too."""
    every = f"select name as scope, label as value from {table.domains}"
    return kept_apart(run, every, run.sql.fragment("clusters/known_values", clusters=clusters))


def _comparison(attribute: Attribute, lookalikes: set[int]) -> str | None:
    if is_text(attribute.type) and attribute.number in lookalikes:
        return "exact"
    return "text" if is_nested(attribute.type) else None
