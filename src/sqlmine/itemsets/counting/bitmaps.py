"""Vertical counting: a bitmap of baskets for each itemset of one level."""

from dataclasses import dataclass, replace

from sqlmine.baskets.codes import CodedBaskets, masks_for
from sqlmine.baskets.planes import words_per_block
from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.counting.baskets import MeasuredBaskets


@dataclass(frozen=True)
class Bitmaps:
    table: Table
    length: int
    words: int
    baskets: CodedBaskets
    """Their copies and weight say what a bit stands for in a block."""

    @classmethod
    def of_items(cls, run: Run, baskets: MeasuredBaskets, items: Relation) -> "Bitmaps":
        """Over all baskets: best where each item is in many of them."""
        sizes = baskets.sizes
        words = words_per_block(sizes.baskets / sizes.segments / sizes.weights) if sizes else 1
        return cls._first(run, baskets.coded, items, 1, words)

    @classmethod
    def projected(
        cls, run: Run, baskets: MeasuredBaskets, pairs: Relation, triples: Relation
    ) -> "Bitmaps":
        """For pairs, each over only the baskets of its rarer item: short even on sparse data."""
        rooted = run.step("itemsets/counting/rooted_pairs", pairs=pairs, triples=triples)
        ((bits, roots),) = run.fetch("itemsets/counting/root_sizes", pairs=rooted)
        conditional = run.step(
            "itemsets/counting/conditional_baskets",
            baskets=baskets.coded,
            rows=baskets.rows(),
            pairs=rooted,
            masks=masks_for(bits),
            highest=baskets.highest,
        )
        by_root = replace(baskets.coded, table=conditional, merged=True, segmented=True)
        weights = baskets.sizes.weights if baskets.sizes else 1
        words = words_per_block((conditional.rows or 0) / roots / weights)
        bitmaps = cls._first(run, by_root, rooted, 2, words)
        run.drop(rooted, conditional)
        return bitmaps

    def next(self, run: Run, itemsets: Relation, children: Relation) -> "Bitmaps":
        table = run.step(
            "itemsets/counting/next_bitmaps",
            name="bitmaps",
            level=self.length + 1,
            itemsets=itemsets,
            children=children,
            bitmaps=self.table,
            words=self.words,
            baskets=self.baskets,
        )
        run.drop(self.table)
        return replace(self, table=table, length=self.length + 1)

    def count(self, run: Run, candidates: Relation) -> Relation:
        return run.subquery(
            "itemsets/counting/count_by_bitmap",
            candidates=candidates,
            bitmaps=self.table,
            words=self.words,
            baskets=self.baskets,
        )

    @classmethod
    def _first(
        cls, run: Run, baskets: CodedBaskets, itemsets: Relation, length: int, words: int
    ) -> "Bitmaps":
        table = run.step(
            "itemsets/counting/first_bitmaps",
            name="bitmaps",
            level=length,
            baskets=baskets,
            in_classes=bool(baskets.amounts or baskets.segmented),
            itemsets=itemsets,
            words=words,
        )
        return cls(table, length, words, baskets)
