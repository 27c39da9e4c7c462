"""Keeping synthesis within bounds: a search for the best narrows, and one for all stops.

Work is measured in rows joined, so the same table always gets the same search.
"""

from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table

# These four are for the default limit on candidates, and follow it in proportion.
_BEST_WORK = 50_000_000
"""The rows that a search for the best aims to join, over all levels."""
_BEST_REGIONS = 1_000
_FEWEST_CANDIDATES, _MOST_CANDIDATES = 200, 20_000
_TOO_LITTLE_TO_COUNT = 500_000


class SearchBudget:
    def __init__(
        self, run: Run, summaries: Summaries, projections: Table, options: CactusOptions
    ) -> None:
        self._run = run
        self._options = options
        self._connections = summaries.connections
        self._levels = len(summaries.self_joins)
        self._spent = 0
        counts = run.fetch("clusters/synthesis/projection_counts", projections=projections)
        self._projections = {attribute: int(count) for attribute, count in counts}
        options.check_join(self._work(projections), "Connecting the projections")

    def narrow(
        self, regions: Table | None, reach: Table, earlier: list[int], attribute: int
    ) -> tuple[Table | None, int | None]:
        """The regions to go on with, and how many projections they meet; None for all."""
        if not self._options.best:
            if regions:
                self._check_join(self.shortlist(regions), reach, attribute)
            return regions, None
        candidates = self._affordable_candidates(regions)
        parents = len(earlier)
        if regions:
            most_regions = min(candidates // 2, self._options.within_limit(_BEST_REGIONS))
            regions = self._widest(regions, most_regions)
            parents += regions.rows or 0
        most = max(candidates // parents, 2)
        if self._projections.get(attribute, 0) <= most:
            return regions, None
        self._options.note_narrowing(self._run)
        return regions, most

    def shortlist(self, regions: Table) -> Table:
        if self._options.best:
            most = min(self._options.within_limit(_BEST_REGIONS), self._options.limits.clusters)
            return self._widest(regions, most)
        if (regions.rows or 0) > (most := self._options.limits.clusters):
            cause = f"There are at least {regions.rows:,} candidate clusters"
            raise self._options.too_many(cause, most, "clusters")
        return regions

    def spend_on(self, candidates: Table) -> None:
        work = self._work(candidates, unchecked=True)
        self._spent = work if self._options.best else self._spent + work
        self._options.check_join(self._spent, "Checking the candidate clusters")

    def _affordable_candidates(self, regions: Table | None) -> int:
        each = max(self._work(regions) // (regions.rows or 1), 1) if regions else 1
        bound = self._options.within_limit
        affordable = bound(_BEST_WORK) // self._levels // each
        return min(max(affordable, bound(_FEWEST_CANDIDATES)), bound(_MOST_CANDIDATES))

    def _widest(self, regions: Table, most: int) -> Table:
        if (regions.rows or 0) <= most:
            return regions
        self._options.note_narrowing(self._run)
        return self._run.step("clusters/synthesis/widest_regions", regions=regions, most=most)

    def _check_join(self, regions: Table, reach: Table, attribute: int) -> None:
        if (regions.rows or 0) * (reach.rows or 0) > _TOO_LITTLE_TO_COUNT:
            [(size,)] = self._run.peek(
                "clusters/synthesis/synthesis_size",
                regions=regions,
                reach=reach,
                attribute=attribute,
            )
            self._options.check_join(size, "Joining the projections into regions", held=True)

    def _work(self, sets: Table, *, unchecked: bool = False) -> int:
        at_most = (sets.rows or 0) * (self._connections.rows or 0)
        if at_most <= min(_TOO_LITTLE_TO_COUNT, self._options.most_joined):
            return at_most
        [(work,)] = self._run.fetch(
            "clusters/synthesis/member_connections",
            sets=sets,
            connections=self._connections,
            unchecked=unchecked,
        )
        return int(work)
