"""Counting each level's candidates in the way that suits the baskets."""

from dataclasses import replace

from sqlmine.baskets.matching import is_dense, walk
from sqlmine.baskets.planes import Planes
from sqlmine.engine import Relation, Table
from sqlmine.itemsets.counting.baskets import MeasuredBaskets
from sqlmine.itemsets.counting.bitmaps import Bitmaps
from sqlmine.itemsets.counting.pairs import hash_pairs, join_items, related_pairs
from sqlmine.itemsets.counting.sizes import way_for_longer, way_for_pairs
from sqlmine.itemsets.guard import Guard
from sqlmine.itemsets.level import COUNT, Candidates, Level, LevelSummary
from sqlmine.itemsets.search import Search


class Counter:
    """Counts the levels of one search in order, and keeps the bitmaps that they share."""

    def __init__(self, search: Search) -> None:
        self._search, self._run = search, search.run
        self._guard = Guard(search)
        self._baskets = MeasuredBaskets(search.run, search.baskets, search.thresholds)
        self._way = search.request.counting
        self._is_auto = self._way == "auto"
        self._bitmaps: Bitmaps | None = None
        self._planes: Planes | None = None

    def frequent_items(self) -> Level:
        search, run = self._search, self._run
        run.begin(COUNT, 1)
        counted: Relation | None = search.item_counts
        if counted is None:
            counted = run.subquery("itemsets/item_counts", baskets=search.baskets)
        frequent = run.step(
            "itemsets/frequent_items",
            name="frequent",
            level=1,
            counted=counted,
            thresholds=search.thresholds,
            excluded=search.excluded,
            mass=search.baskets.mass,
        )
        items = search.codebook.distinct_items
        return self._level(frequent, LevelSummary.of(1, items, items, frequent.rows, "hash"), None)

    def frequent_pairs(self, items: Level) -> Level:
        self._run.begin(COUNT, 2)
        self._baskets = MeasuredBaskets.of(self._search, items)
        self._guard = Guard(self._search, self._baskets.sizes)
        self._guard.check_pairs()
        related = related_pairs(self._search, items)
        if self._is_auto:
            self._way = way_for_pairs(self._baskets.sizes)
        if self._way != "bitmap":
            return self._level(*hash_pairs(self._guard, self._baskets, items, related), items)
        self._guard.check_join(items)
        return self.frequent(join_items(self._run, self._baskets, items, related), items)

    def frequent(self, candidates: Candidates, below: Level) -> Level:
        run, table, length = self._run, candidates.table, below.length + 1
        if not table:
            return replace(below, dead_end=LevelSummary.of(length, candidates.joined, 0, 0, "hash"))
        run.begin(COUNT, length)
        way, counted = self._count(table, below)
        frequent = run.step(
            "itemsets/count",
            name="frequent",
            level=length,
            counted=counted,
            candidates=table,
            parents=below.seeds,
            thresholds=below.thresholds,
            mass=below.mass,
        )
        run.drop(*(each for each in (table, counted) if isinstance(each, Table)))
        summary = LevelSummary.of(length, candidates.joined, table.rows, frequent.rows, way)
        return self._level(frequent, summary, below)

    def close(self) -> None:
        if self._planes:
            self._planes.close()
        self._drop_bitmaps()
        if self._baskets.coded is not self._search.baskets:
            self._run.drop(self._baskets.coded.table)

    def _level(self, frequent: Table, summary: LevelSummary, below: Level | None) -> Level:
        search = self._search
        thresholds = below.thresholds if below else search.thresholds
        level = Level(frequent, frequent, thresholds, search.baskets.mass, summary, below)
        self._guard.check_found(level)
        for narrow in search.narrowings:
            level = narrow(level)
        if below and search.goes_on(level):
            self._guard.check_join(level)
        return level

    def _count(self, candidates: Table, below: Level) -> tuple[str, Relation]:
        """The way taken, and the count of each candidate whose count is not implied."""
        unknown = self._run.subquery("itemsets/counting/not_implied", candidates=candidates)
        if (counts := self._on_planes(unknown, below)) is not None:
            return "bitmap", counts
        self._choose_way(candidates, below.length + 1)
        tree = [*(level.seeds for level in below.from_first()), unknown]
        return self._way, self._by_hash(tree) if self._way == "hash" else self._on_bitmaps(tree)

    def _choose_way(self, candidates: Table, length: int) -> None:
        # Bitmaps, once made, are the cheapest way up; only projecting at level 3 can beat them.
        if self._is_auto and (length == 3 or (length > 3 and self._bitmaps is None)):
            self._way = way_for_longer(self._baskets.sizes, candidates.rows)
            if self._way != "bitmap":
                self._drop_bitmaps()

    def _by_hash(self, tree: list[Relation]) -> Relation:
        baskets = self._baskets.coded
        matches = walk(self._run, tree, baskets, baskets.amounts)
        return self._run.subquery(
            "itemsets/counting/count_by_hash", matches=matches, baskets=baskets
        )

    def _on_bitmaps(self, tree: list[Relation]) -> Relation:
        """`tree` has the itemsets of each level, and then the candidates."""
        run, bitmaps = self._run, self._bitmaps
        if bitmaps is None and self._way == "projected":
            bitmaps = Bitmaps.projected(run, self._baskets, pairs=tree[1], triples=tree[2])
        elif bitmaps is None:
            bitmaps = Bitmaps.of_items(run, self._baskets, tree[0])
        while bitmaps.length < len(tree) - 1:
            bitmaps = bitmaps.next(run, tree[bitmaps.length], children=tree[bitmaps.length + 1])
        self._bitmaps = bitmaps
        return bitmaps.count(run, tree[-1])

    def _on_planes(self, candidates: Relation, below: Level) -> Table | None:
        """For dense baskets with many weights."""
        run, baskets, sizes = self._run, self._baskets.coded, self._baskets.sizes
        if not (self._is_auto and sizes and sizes.has_many_weights):
            return None
        wanted = run.step(
            "itemsets/counting/candidate_codes", candidates=candidates, parents=below.seeds
        )
        if self._planes is None and is_dense(run, wanted, baskets):
            self._planes = Planes.of(run, baskets, self._baskets.highest.code)
        counts = self._planes.counts(wanted) if self._planes else None
        run.drop(wanted)
        return counts

    def _drop_bitmaps(self) -> None:
        if self._bitmaps:
            self._run.drop(self._bitmaps.table)
            self._bitmaps = None
