"""A short region for each segment, and how well it matches."""

from typing import Any

from sqlmine.clusters.decoding import DECODING, named_regions
from sqlmine.clusters.segments.em import Sample
from sqlmine.clusters.segments.labelling import Partition, coded_cells
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Phase, Relation, Run, Table

DESCRIPTION = Phase("Description", "Find a few conditions that pick out each segment's rows.")

_MOST_SIDES = 3
_BREVITY: dict[str, Any] = {"most_values": 10, "price_of_value": 0.005, "least_rise": 0.02}


def describe(run: Run, table: CodedTable, sample: Sample, parts: Partition) -> tuple[Table, Table]:
    """The segments as users see them, and how many of each one's rows have each value."""
    run.begin(DESCRIPTION)
    frequencies = run.step(
        "clusters/segments/value_frequencies",
        members=parts.members,
        tuples=table.tuples,
        columns=table.columns,
    )
    sides = _next_sides(run, sample, parts, None, 1)
    for level in range(2, _MOST_SIDES + 1):
        if not sides:
            break
        sides = _next_sides(run, sample, parts, sides, level)
    run.begin(DECODING)
    segments = run.step(
        "clusters/segments/segments",
        segments=parts.segments,
        regions=named_regions(run, table, sides, parts.segments),
        inside=_in_regions(run, coded_cells(run, table), sides),
        members=parts.members,
        tuples=table.tuples,
        total=table.rows,
    )
    return segments, frequencies


def _next_sides(
    run: Run, sample: Sample, parts: Partition, sides: Table | None, level: int
) -> Table:
    return run.step(
        "clusters/segments/next_sides",
        level=level,
        sides=sides,
        inside=None if sides is None else _in_regions(run, sample.cells, sides),
        sample=sample.rows,
        cells=sample.cells,
        members=parts.members,
        spellings=parts.spellings,
        **_BREVITY,
    )


def _in_regions(run: Run, cells: Relation, sides: Table) -> Relation:
    return run.subquery("clusters/segments/in_regions", cells=cells, sides=sides)
