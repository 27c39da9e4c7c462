"""Phase 3: projections joined into maximal regions, one attribute at a time.

After each level the regions are maximal on the attributes so far, so a level never holds more
regions than the last one does.
"""

from typing import Any

from sqlmine.clusters.budget import SearchBudget
from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.summaries import Summaries, unconnected
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Phase, Run, Table

SYNTHESIS = Phase("Synthesis", "Join the projections into regions, one more column at each level.")


def synthesize(
    run: Run, table: CodedTable, summaries: Summaries, projections: Table, options: CactusOptions
) -> Table | None:
    if not options.subspace and unconnected(table, summaries):
        return None
    run.begin(SYNTHESIS)
    order = list(summaries.self_joins)
    budget = SearchBudget(run, summaries, projections, options)
    reach = run.step(
        "clusters/synthesis/reach", projections=projections, connections=summaries.connections
    )
    regions = None
    for level in range(2, len(order) + 1):
        run.begin(SYNTHESIS, level)
        *earlier, attribute = order[:level]
        parents, most = budget.narrow(regions, reach, earlier, attribute)
        candidates = run.step(
            "clusters/synthesis/candidates",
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
        run.drop(*(done for done in (regions, parents) if done is not None))
        regions = _maximal(run, summaries, budget, candidates, order[:level])
    return budget.shortlist(regions) if regions else None


def _maximal(
    run: Run, summaries: Summaries, budget: SearchBudget, candidates: Table, attributes: list[int]
) -> Table:
    context: dict[str, Any] = {
        "level": len(attributes),
        "attributes": attributes,
        "twins": summaries.twins,
        "connections": summaries.connections,
    }
    while True:
        budget.spend_on(candidates)
        admitted = run.step("clusters/synthesis/admitted", candidates=candidates, **context)
        if not admitted:
            return candidates
        grown = run.step(
            "clusters/synthesis/grown",
            candidates=candidates,
            admitted=admitted,
            row_ids=True,
            **context,
        )
        run.drop(candidates, admitted)
        candidates = grown
