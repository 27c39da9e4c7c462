"""The level loop of Apriori."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlmine.baskets.codes import CodedBaskets, Encoded
from sqlmine.engine import Run, Table
from sqlmine.itemsets.counting.counter import Counter
from sqlmine.itemsets.guard import Guard
from sqlmine.itemsets.level import Level, LevelSummary
from sqlmine.itemsets.request import Request


@dataclass(frozen=True)
class Search:
    """One climb through the levels."""

    run: Run
    request: Request
    encoded: Encoded
    baskets: CodedBaskets
    thresholds: Table
    ancestors: str | None = None
    without: Table | None = None
    """The items to leave out from the start."""
    generators_only: bool = False
    item_counts: Table | None = None
    """Kept where several climbs start from the same baskets."""
    raise_thresholds: Callable[[list[Level], Table], Table] | None = None

    def levels(self) -> list[Level]:
        climbed: list[Level] = []
        counter = Counter(self.run, self.request, self.baskets, climbed)
        guard = Guard(
            self.run, self.request, self.generators_only, prunes_families=self._cuts_short
        )
        level = self._frequent_items()
        related = self._related(level)
        while True:
            level = self._with_seeds(level, climbed)
            climbed.append(level)
            guard.check_found(climbed)
            if not level.seeds or level.length == self.request.max_length:
                break
            if level.length == 1 and counter.hashes_pairs(guard):
                level = counter.frequent_pairs(related, guard)
                continue
            guard.check_growth(climbed)
            joined = self._join(level)
            if not joined:
                break
            candidates = self._prune(joined, level, related if level.length == 1 else None)
            level = counter.frequent(joined, candidates)
            self.run.drop(joined, candidates)
        counter.close()
        return climbed

    def _frequent_items(self) -> Level:
        frequent = self.run.step(
            "itemsets/frequent_items",
            name="frequent",
            level=1,
            counted=self.run.sql.fragment("itemsets/item_counts", baskets=self.baskets)
            if self.item_counts is None
            else f"select * from {self.item_counts}",
            baskets=self.baskets,
            thresholds=self.thresholds,
            without=self.without,
        )
        items = self.encoded.distinct_items
        summary = LevelSummary.of(1, items, items, frequent.rows, "hash")
        return Level(1, frequent, frequent, self.thresholds, summary)

    def _join(self, level: Level) -> Table:
        return self.run.step("itemsets/join", level=level.length + 1, frequent=level.seeds)

    def _prune(self, joined: Table, level: Level, related: Table | None) -> Table:
        return self.run.step(
            "itemsets/prune",
            level=level.length + 1,
            joined=joined,
            frequent=level.seeds,
            related=related,
        )

    def _with_seeds(self, level: Level, below: list[Level]) -> Level:
        """Narrow the itemsets that grow further, where not all frequent ones should."""
        if self.raise_thresholds:
            thresholds = self.raise_thresholds([*below, level], level.thresholds)
            level = replace(level, thresholds=thresholds)
        elif not self.generators_only:
            return level
        seeds = self.run.step(
            "itemsets/seeds",
            level=level.length,
            frequent=level.frequent,
            thresholds=level.thresholds,
            weighted=self.baskets.weighted,
            generators=self.generators_only,
        )
        return replace(level, seeds=seeds)

    def _related(self, items: Level) -> Table | None:
        if self.ancestors is None:
            return None
        return self.run.step(
            "itemsets/related",
            ancestors=self.ancestors,
            items=items.frequent,
            dictionary=self.encoded.codebook.dictionary,
        )

    @property
    def _cuts_short(self) -> bool:
        return self.ancestors is not None or self.raise_thresholds is not None
