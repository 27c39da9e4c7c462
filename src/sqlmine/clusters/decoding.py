"""From numbered values back to the source's names, with a predicate for each cluster."""

from sqlmine.clusters.table import Attribute, Coded
from sqlmine.clusters.validation import Validated
from sqlmine.engine import Run, Table
from sqlmine.inputs.types import is_nested, is_text


def decode(run: Run, table: Coded, validated: Validated) -> Table:
    ranges, listed = {}, {}
    lookalikes = {number for (number,) in run.fetch("clusters/lookalikes", domains=table.domains)}
    for attribute in table.attributes:
        column = run.sql.identifier(attribute.name)
        if attribute.bins:
            conditions = attribute.bins.conditions(run.sql, column)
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
        profiles=_with_rivals(run, table, validated.profiles),
        domains=table.domains,
        ranges=ranges,
        listed=listed,
    )


def _with_rivals(run: Run, table: Coded, profiles: Table) -> Table:
    rivals = run.step("clusters/rival_spellings", domains=table.domains)
    if not rivals:
        return profiles
    return run.step("clusters/profiles_with_rivals", profiles=profiles, rivals=rivals)


def _comparison(attribute: Attribute, lookalikes: set[int]) -> str | None:
    if is_text(attribute.type) and attribute.number in lookalikes:
        return "exact"
    return "text" if is_nested(attribute.type) else None
