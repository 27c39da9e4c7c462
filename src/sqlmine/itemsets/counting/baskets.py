"""The baskets as counting reads them, once the frequent items are known."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlmine.baskets.codes import CodedBaskets, Mask, masks_if_few, narrowed
from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.counting.sizes import Sizes
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.search import Search

# A table of so many rows is one row group, which one thread scans, yet is worth two threads.
_WORTH_HALVING = range(10_001, 200_000)
_WORTH_MERGING = 20_000


class Highest(NamedTuple):
    segment: int
    code: int


@dataclass(frozen=True)
class MeasuredBaskets:
    run: Run
    coded: CodedBaskets
    cutoffs: Relation
    """One row: (segment, last_code). No basket holds a higher code."""
    sizes: Sizes | None = None
    """None in a dry run."""

    @classmethod
    def of(cls, search: Search, items: Level) -> "MeasuredBaskets":
        run, baskets = search.run, search.baskets
        cutoffs: Relation = items.thresholds
        if search.request.top_k:  # whose threshold was not known when they were first trimmed
            cutoffs = run.subquery("itemsets/counting/last_codes", items=items.seeds)
            baskets = narrowed(run, baskets, cutoffs, _masks_to_merge_by(run, baskets, cutoffs))
        return cls.measure(run, baskets, cutoffs, items.seeds, items.thresholds)

    @classmethod
    def measure(
        cls, run: Run, baskets: CodedBaskets, cutoffs: Relation, items: Relation, thresholds: Table
    ) -> "MeasuredBaskets":
        rows = run.peek(
            "itemsets/counting/basket_sizes", baskets=baskets, items=items, thresholds=thresholds
        )
        return cls(run, baskets, cutoffs, Sizes(*map(int, rows[0])) if rows else None)

    @cached_property
    def highest(self) -> Highest:
        """Fetched only for SQL that has these written into it, since its script must check them."""
        (row,) = self.run.fetch("itemsets/counting/highest_codes", cutoffs=self.cutoffs)
        return Highest(*row)

    @cached_property
    def has_small_weights(self) -> bool:
        """Whether each row's weight fits in 64 bits, which are quicker to add up than 128."""
        if self.coded.mass.is_count or self.coded.merged:
            return False
        return not self.run.fetch("itemsets/counting/large_weight", baskets=self.coded)

    def rows(self, segments: tuple[int, int] | None = None) -> Relation:
        """All baskets or those of some segments, in two halves where that gets them two threads."""
        if segments:
            return self.run.subquery(
                "itemsets/counting/some_segments",
                baskets=self.coded,
                first=segments[0],
                middle=sum(segments) // 2,
                last=segments[1],
            )
        if self.run.engine.keeps_row_order and self.sizes and self.sizes.baskets in _WORTH_HALVING:
            return self.run.subquery("itemsets/counting/halves", baskets=self.coded)
        return self.coded


def _masks_to_merge_by(run: Run, baskets: CodedBaskets, cutoffs: Relation) -> list[Mask]:
    if (baskets.table.rows or 0) < _WORTH_MERGING:
        return []
    ((_, codes),) = run.fetch("itemsets/counting/highest_codes", cutoffs=cutoffs)
    return masks_if_few(codes, baskets.table.rows)
