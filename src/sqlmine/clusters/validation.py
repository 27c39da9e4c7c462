"""Phase 4: counting the regions' rows, to see which of them are clusters."""

from dataclasses import dataclass

from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.summaries import Summaries
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Phase, Run, Table

VALIDATION = Phase("Validation", "Count each region's rows, and keep the regions that are dense.")


@dataclass(frozen=True)
class Validated:
    sides: Table
    matches: Table
    """Which rows are in which candidates."""
    clusters: Table
    """Every candidate that is dense, ranked."""


def validate(
    run: Run, table: CodedTable, summaries: Summaries, regions: Table, options: CactusOptions
) -> Validated:
    run.begin(VALIDATION)
    sides = run.step(
        "clusters/validation/sides",
        regions=regions,
        twins=summaries.twins,
        domains=table.domains,
        min_share=options.min_share,
    )
    masks = run.step("clusters/validation/masks", sides=sides, domains=table.domains)
    matches = run.step(
        "clusters/validation/matches",
        masks=masks,
        tuples=table.tuples,
        domains=table.domains,
        attributes=sorted(summaries.self_joins),
    )
    clusters = run.step(
        "clusters/validation/validated",
        sides=sides,
        matches=matches,
        alpha=options.alpha,
        uniform=options.uniform,
        min_share=options.min_share,
    )
    return Validated(sides, matches, clusters)
