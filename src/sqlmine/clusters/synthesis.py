"""Phase 2b: projections joined into maximal regions, one attribute at a time.

After each level the regions are maximal on the attributes so far, so a level never holds more
regions than the last one does.
"""

from typing import Any

from sqlmine.clusters.effort import Effort
from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table


def synthesize(run: Run, summaries: Summaries, projections: Table, options: Options) -> Table:
    order = list(summaries.self_joins)
    effort = Effort(run, summaries, projections, options)
    reach = run.step("clusters/reach", projections=projections, connections=summaries.connections)
    regions = no_regions(run)
    for level in range(2, len(order) + 1):
        *earlier, attribute = order[:level]
        parents, most = effort.narrow(regions, reach, earlier, attribute)
        candidates = run.step(
            "clusters/candidates",
            level=level,
            row_ids=True,
            regions=parents,
            reach=reach,
            attribute=attribute,
            most=most,
            starters=earlier if options.subspace or level == 2 else [],
            subspace=options.subspace,
            connections=summaries.connections,
        )
        run.drop(regions, parents)
        regions = _maximal(run, summaries, effort, candidates, order[:level])
    return effort.shortlist(regions)


def no_regions(run: Run) -> Table:
    return run.step("clusters/no_regions", name="regions")


def _maximal(
    run: Run, summaries: Summaries, effort: Effort, candidates: Table, attributes: list[int]
) -> Table:
    context: dict[str, Any] = {
        "level": len(attributes),
        "attributes": attributes,
        "twins": summaries.twins,
        "connections": summaries.connections,
    }
    while True:
        effort.spend_on(candidates)
        admitted = run.step("clusters/admitted", candidates=candidates, **context)
        if not admitted:
            return candidates
        grown = run.step(
            "clusters/grown", candidates=candidates, admitted=admitted, row_ids=True, **context
        )
        run.drop(candidates, admitted)
        candidates = grown
