"""Phase 2b: projections joined into maximal regions, one attribute at a time.

After each level the regions are maximal on the attributes so far, so a level never holds more
regions than the last one does.
"""

from dataclasses import dataclass
from typing import Any

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table

# A region holds many values, so it counts as this many of `Limits.candidates`.
_CANDIDATE_COST = 20
_BEST_REGIONS = 1_000
_BEST_MEETINGS = 20_000


def synthesize(run: Run, summaries: Summaries, projections: Table, options: Options) -> Table:
    order = list(summaries.self_joins)
    reach = run.step("clusters/reach", projections=projections, connections=summaries.connections)
    counts = dict(run.fetch("clusters/projection_counts", projections=projections))
    search = _Search(run, summaries, options, reach, counts)
    regions = no_regions(run)
    for level in range(2, len(order) + 1):
        candidates = search.candidates(regions, order[:level])
        run.drop(regions)
        regions = search.bounded(search.maximal(candidates, order[:level]))
    return regions


def no_regions(run: Run) -> Table:
    return run.step("clusters/no_regions", name="regions")


@dataclass(frozen=True)
class _Search:
    run: Run
    summaries: Summaries
    options: Options
    reach: Table
    projections: dict[int, int]
    """How many each attribute has."""

    def candidates(self, regions: Table, attributes: list[int]) -> Table:
        *earlier, attribute = attributes
        meeting: dict[str, Any] = {
            "regions": regions,
            "reach": self.reach,
            "attribute": attribute,
            "most": self._projections_to_meet(regions, attribute),
        }
        if (regions.rows or 0) * (self.reach.rows or 0) > self.options.most_joined:
            [(size,)] = self.run.fetch("clusters/synthesis_size", **meeting)
            self.options.check_join(size, "Joining the projections into regions")
        return self.run.step(
            "clusters/candidates",
            level=len(attributes),
            starters=earlier if self.options.subspace or len(earlier) == 1 else [],
            connections=self.summaries.connections,
            subspace=self.options.subspace,
            **meeting,
        )

    def maximal(self, candidates: Table, attributes: list[int]) -> Table:
        if (candidates.rows or 0) > (most := self.options.limits.candidates // _CANDIDATE_COST):
            cause = f"{len(attributes)} of the columns give {candidates.rows:,} regions to check"
            raise self.options.too_many(cause, most, "candidates")
        context: dict[str, Any] = {
            "level": len(attributes),
            "attributes": attributes,
            "twins": self.summaries.twins,
            "connections": self.summaries.connections,
        }
        while admitted := self.run.step("clusters/admitted", candidates=candidates, **context):
            grown = self.run.step(
                "clusters/grown", candidates=candidates, admitted=admitted, **context
            )
            self.run.drop(candidates, admitted)
            candidates = grown
        return candidates

    def bounded(self, regions: Table) -> Table:
        if self.options.best and (regions.rows or 0) > _BEST_REGIONS:
            self.options.note_narrowing(self.run)
            regions = self.run.step("clusters/widest_regions", regions=regions, most=_BEST_REGIONS)
        if (regions.rows or 0) > self.options.limits.clusters:
            cause = f"There are at least {regions.rows:,} candidate clusters"
            raise self.options.too_many(cause, self.options.limits.clusters, "clusters")
        return regions

    def _projections_to_meet(self, regions: Table, attribute: int) -> int | None:
        most = max(_BEST_MEETINGS // (regions.rows or 1), 1)
        if not self.options.best or self.projections.get(attribute, 0) <= most:
            return None
        self.options.note_narrowing(self.run)
        return most
