"""Support counting: by hashing each basket's subsets, or on bitmaps."""

from sqlmine.baskets.codes import WORD_BITS, CodedBaskets, trim
from sqlmine.baskets.matching import Planes, is_dense, walk
from sqlmine.engine import Run, Table
from sqlmine.itemsets.counting import costs
from sqlmine.itemsets.counting.bitmaps import Bitmaps
from sqlmine.itemsets.counting.costs import Sizes
from sqlmine.itemsets.counting.pair_passes import plan_pairs
from sqlmine.itemsets.guard import Guard
from sqlmine.itemsets.level import Level, LevelSummary
from sqlmine.itemsets.request import Request


class Counter:
    """Counts the level above the last of `levels`, a list that the level loop keeps extending."""

    def __init__(
        self, run: Run, request: Request, baskets: CodedBaskets, levels: list[Level]
    ) -> None:
        self._run = run
        self._request = request
        self._baskets = self._given = baskets
        self._levels = levels
        self._sizes: Sizes | None = None
        self._bitmaps: Bitmaps | None = None
        self._planes: Planes | None = None
        self._way = request.counting

    def hashes_pairs(self, guard: Guard) -> bool:
        """Choose the way for level 2. Hashed pairs need no table of candidates."""
        self._measure()
        if self._sizes:
            guard.check_pairs(self._sizes)
        if self._request.counting == "auto" and self._sizes:
            self._way = costs.way_for_pairs(self._sizes, is_last=self._request.max_length == 2)
        return self._way != "bitmap"

    def frequent_pairs(self, related: Table | None, guard: Guard) -> Level:
        """Counted in passes, so that too many pairs are noticed long before all are stored."""
        run, items, sizes = self._run, self._levels[0], self._sizes
        plan = plan_pairs(sizes, run.engine.memory_limit(), self._request.limits.itemsets)
        pairs: list[Table] = []
        for each in plan.passes:
            counted_pairs = run.step(
                "itemsets/counting/count_pairs",
                level=2,
                grid=plan.grid,
                baskets=self._baskets,
                thresholds=items.thresholds,
                **each,
            )
            pairs.append(counted_pairs)
            guard.check_pairs_found(pairs, related)
        frequent = run.step(
            "itemsets/counting/frequent_pairs",
            name="frequent",
            level=2,
            pairs=pairs,
            items=items.seeds,
            related=related,
            weighted=self._baskets.weighted,
        )
        run.drop(*pairs)
        joined = sizes.candidate_pairs if sizes else None
        counted = joined and joined - ((related and related.rows) or 0)
        return self._level(frequent, joined, counted, "hash")

    def frequent(self, joined: Table, candidates: Table) -> Level:
        last = self._levels[-1]
        if counts := self._on_planes(candidates):
            way, counted = "bitmap", f"select id, count, weight from {counts}"
        elif (way := self._choose(candidates) if candidates else "hash") == "hash":
            counted = self._by_hash(candidates)
        else:
            counted = self._by_bitmap(candidates, way)
        frequent = self._run.step(
            "itemsets/eliminate",
            name="frequent",
            level=last.length + 1,
            counted=counted,
            candidates=candidates,
            parents=last.seeds,
            thresholds=last.thresholds,
            weighted=self._baskets.weighted,
        )
        if counts:
            self._run.drop(counts)
        return self._level(frequent, joined.rows, candidates.rows, way)

    def close(self) -> None:
        if self._planes:
            self._planes.close()
        if self._bitmaps:
            self._run.drop(self._bitmaps.table)
        if self._baskets is not self._given:
            self._run.drop(self._baskets.table)

    def _choose(self, candidates: Table) -> str:
        length = len(self._levels) + 1
        # Bitmaps, once made, are the cheapest way up; only projecting at level 3 can beat them.
        if self._request.counting != "auto" or length == 2 or (self._bitmaps and length > 3):
            return self._way
        if self._sizes is None or candidates.rows is None:
            self._way = "bitmap"
        else:
            self._way = costs.way_for_longer(
                self._sizes,
                length,
                candidates.rows,
                is_last=length == self._request.max_length,
                has_bitmaps=bool(self._bitmaps),
            )
        if self._bitmaps and self._way != "bitmap":
            self._run.drop(self._bitmaps.table)
            self._bitmaps = None
        return self._way

    def _on_planes(self, candidates: Table) -> Table | None:
        """For dense baskets with many weights, since a block of `Bitmaps` has only one."""
        run, sizes = self._run, self._sizes
        if self._request.counting != "auto" or not (candidates and sizes):
            return None
        if sizes.weights <= WORD_BITS:
            return None
        wanted = run.step(
            "itemsets/candidate_codes", candidates=candidates, parents=self._levels[-1].seeds
        )
        if self._planes is None and is_dense(run, wanted, self._baskets):
            self._planes = Planes.of(run, self._baskets)
        counts = self._planes.counts(wanted) if self._planes else None
        run.drop(wanted)
        return counts

    def _by_hash(self, candidates: Table) -> str:
        matches = walk(self._run, self._tree(candidates), self._baskets, self._baskets.amounts)
        return self._run.sql.fragment(
            "itemsets/counting/count_by_hash", matches=matches, baskets=self._baskets
        )

    def _by_bitmap(self, candidates: Table, way: str) -> str:
        tables = self._tree(candidates)
        if self._bitmaps is None and way == "projected" and self._sizes:
            self._bitmaps = Bitmaps.projected(
                self._run, self._baskets, tables[1], tables[2], self._sizes
            )
        elif self._bitmaps is None:
            self._bitmaps = Bitmaps.of_items(self._run, self._baskets, tables[0], self._sizes)
        while self._bitmaps.length < len(self._levels):
            at = self._bitmaps.length
            self._bitmaps = self._bitmaps.next(self._run, tables[at], children=tables[at + 1])
        return self._bitmaps.count(self._run, tables[-1])

    def _tree(self, candidates: Table) -> list[object]:
        """Every level, up to the candidates whose count is not known already."""
        unknown = f"(select * from {candidates} where not is_implied)"
        return [
            *(level.seeds for level in self._levels),
            candidates if self._baskets.weighted else unknown,
        ]

    def _measure(self) -> None:
        items = self._levels[0].seeds
        cutoffs: object = self._levels[0].thresholds
        # Here the threshold was not known, or not a count, when the baskets were first trimmed.
        if self._request.top_k or self._baskets.weighted:
            cutoffs = f"(select segment, max(item) as last_code from {items} group by segment)"
            self._baskets = trim(self._run, self._baskets, cutoffs)
        for row in self._run.fetch(
            "itemsets/counting/basket_sizes",
            baskets=self._baskets,
            items=items,
            cutoffs=cutoffs,
            thresholds=self._levels[0].thresholds,
        ):
            self._sizes = Sizes(*map(int, row))

    def _level(self, frequent: Table, joined: int | None, counted: int | None, way: str) -> Level:
        last = self._levels[-1]
        summary = LevelSummary.of(last.length + 1, joined, counted, frequent.rows, way)
        return Level(last.length + 1, frequent, frequent, last.thresholds, summary)
