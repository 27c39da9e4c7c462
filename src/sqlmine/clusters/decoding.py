"""From numbered values back to the source's names, with a predicate for each cluster."""

from sqlmine.clusters.choice import Chosen
from sqlmine.clusters.table import Attribute, CodedTable
from sqlmine.engine import Phase, Run, Table
from sqlmine.sources.same_values import Apart, kept_apart
from sqlmine.sources.survey import FEW_VALUES
from sqlmine.sources.types import is_nested, is_text

DECODING = Phase("Decode", "Put the source's own column names and values back.")

# The more values a column has, the likelier that each names a person.
FLOOR = {
    "one_in": 100,
    "few_values": FEW_VALUES,
    "rows_of_few": 5,
    "many_values": 50,
    "rows_of_many": 25,
}


def decode(run: Run, table: CodedTable, chosen: Chosen | None) -> Table:
    run.begin(DECODING)
    if chosen is None:
        return run.step("clusters/decoding/no_clusters", name="clusters")
    return run.step(
        "clusters/decoding/clusters",
        chosen=chosen.clusters,
        regions=named_regions(run, table, chosen.sides, chosen.clusters),
        sides=chosen.sides,
        frequencies=chosen.frequencies,
        floor=FLOOR,
        domains=table.domains,
    )


def named_regions(run: Run, table: CodedTable, sides: Table, chosen: Table) -> Table:
    """The region and the predicate of each `candidate` in `chosen`."""
    ranges, listed = {}, {}
    lookalikes = {
        number for (number,) in run.fetch("clusters/decoding/lookalikes", domains=table.domains)
    }
    for attribute in table.attributes:
        column = run.sql.identifier(attribute.name)
        if attribute.bins:
            conditions = attribute.bins.conditions(run.sql, column, attribute.type)
            ranges[attribute.number] = run.sql.fragment(
                "clusters/decoding/range_conditions", conditions=conditions
            )
        else:
            listed[attribute.number] = run.sql.fragment(
                "clusters/decoding/compared", column=column, how=_comparison(attribute, lookalikes)
            )
    return run.step(
        "clusters/decoding/regions",
        chosen=chosen,
        sides=sides,
        domains=table.domains,
        ranges=ranges,
        listed=listed,
    )


def values_apart(run: Run, table: CodedTable, clusters: Table) -> Apart:
    """The clusters' values of which the table has another spelling too."""
    every = run.sql.fragment("clusters/decoding/every_value", domains=table.domains)
    return kept_apart(
        run, every, run.sql.fragment("clusters/decoding/known_values", clusters=clusters)
    )


def _comparison(attribute: Attribute, lookalikes: set[int]) -> str | None:
    if is_text(attribute.type) and attribute.number in lookalikes:
        return "exact"
    return "text" if is_nested(attribute.type) else None
