"""Phase 2b: projections joined into maximal regions, one attribute at a time.

After each level the regions are maximal on the attributes so far, so a level never holds more
regions than the last one does.
"""

from dataclasses import dataclass

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table

_BEST_REGIONS = 1_000
_BEST_MEETINGS = 20_000


def synthesize(run: Run, summaries: Summaries, projections: Table, options: Options) -> Table:
    order = list(summaries.self_joins)
    reach = run.step("clusters/reach", projections=projections, connections=summaries.connections)
    counts = dict(run.fetch("clusters/projection_counts", projections=projections))
    search = _Search(run, summaries, options, reach, counts)
    regions = None
    for level in range(2, len(order) + 1):
        earlier = regions
        regions = search.bounded(
            search.maximal(search.candidates(earlier, order[:level]), order[:level])
        )
        run.drop(*filter(None, [earlier]))
        if not regions and not options.subspace:
            break
    return no_regions(run) if regions is None else regions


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

    def candidates(self, regions: Table | None, attributes: list[int]) -> Table:
        *earlier, attribute = attributes
        starters = earlier if self.options.subspace or regions is None else []
        parents = self.run.sql.fragment(
            "clusters/parents", regions=regions, starters=starters, twins=self.summaries.twins
        )
        count = (regions.rows or 0 if regions else 0) + len(starters)
        meeting = {"parents": parents, "reach": self.reach, "attribute": attribute}
        most = self._projections_to_meet(count, attribute)
        if count * (self.reach.rows or 0) > self.options.most_joined:
            [(size,)] = self.run.fetch("clusters/synthesis_size", most=most, **meeting)
            self.options.check_join(size, "Joining the projections into regions")
        return self.run.step(
            "clusters/candidates",
            level=len(attributes),
            regions=regions,
            connections=self.summaries.connections,
            subspace=self.options.subspace,
            most=most,
            **meeting,
        )

    def maximal(self, candidates: Table, attributes: list[int]) -> Table:
        if (candidates.rows or 0) > self.options.limits.candidates // 20:
            raise self.options.too_many(
                f"The first {len(attributes)} columns give {candidates.rows:,} candidate clusters, "
                "over a twentieth of limits.candidates"
            )
        while True:
            regions = self.run.step(
                "clusters/regions",
                level=len(attributes),
                candidates=candidates,
                attributes=attributes,
                twins=self.summaries.twins,
                connections=self.summaries.connections,
            )
            self.run.drop(candidates)
            if not self.run.fetch("clusters/open_regions", regions=regions)[0][0]:
                return regions
            candidates = regions

    def bounded(self, regions: Table) -> Table:
        if self.options.best and (regions.rows or 0) > _BEST_REGIONS:
            self.options.note_narrowing(self.run)
            regions = self.run.step("clusters/widest_regions", regions=regions, most=_BEST_REGIONS)
        if (regions.rows or 0) > self.options.limits.clusters:
            raise self.options.too_many(
                f"There are at least {regions.rows:,} candidate clusters, over the "
                f"{self.options.limits.clusters:,} of limits.clusters"
            )
        return regions

    def _projections_to_meet(self, parents: int, attribute: int) -> int | None:
        most = max(_BEST_MEETINGS // parents, 1)
        if not self.options.best or self.projections.get(attribute, 0) <= most:
            return None
        self.options.note_narrowing(self.run)
        return most
