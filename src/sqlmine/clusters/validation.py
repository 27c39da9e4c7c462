"""Phase 4: counting the regions' rows, to see which of them are clusters."""

from dataclasses import dataclass, replace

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
        uniform=options.uniform,
        min_share=options.min_share,
        shortens=options.shortens,
    )
    if not options.shortens:
        return _count(run, table, summaries, sides, options)
    # A row must match every side, so a maximal region may hold far fewer rows than a part of it.
    ordered = run.step(
        "clusters/validation/ordered_sides",
        sides=sides,
        pairs=summaries.pairs,
        copies=summaries.copies,
    )
    shorter = run.step("clusters/validation/shorter_regions", sides=ordered)
    sides = run.step("clusters/validation/shorter_sides", shorter=shorter, sides=ordered)
    counted = _count(run, table, summaries, sides, options)
    best = run.step("clusters/validation/shortened", shorter=shorter, clusters=counted.clusters)
    return replace(counted, clusters=best)


def _count(
    run: Run, table: CodedTable, summaries: Summaries, sides: Table, options: CactusOptions
) -> Validated:
    masks = run.step("clusters/validation/masks", sides=sides, domains=table.domains)
    matches = run.step(
        "clusters/validation/matches",
        masks=masks,
        tuples=table.tuples,
        carried=table.carried,
        domains=table.domains,
        attributes=sorted(summaries.self_joins),
    )
    clusters = run.step(
        "clusters/validation/validated",
        sides=sides,
        matches=matches,
        carried=table.carried,
        copies=summaries.copies,
        alpha=options.alpha,
        min_share=options.min_share,
    )
    return Validated(sides, matches, clusters)
