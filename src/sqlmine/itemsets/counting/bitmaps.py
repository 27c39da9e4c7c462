"""Vertical counting: a bitmap of baskets for each itemset of one level."""

from dataclasses import dataclass, replace

from sqlmine.baskets.codes import CodedBaskets
from sqlmine.baskets.matching import words_per_block
from sqlmine.engine import Run, Table
from sqlmine.itemsets.counting.costs import Sizes


@dataclass(frozen=True)
class Bitmaps:
    table: Table
    length: int
    words: int
    amounts: list[str]
    """What a bit stands for in a block, if not one basket."""

    @classmethod
    def of_items(
        cls, run: Run, baskets: CodedBaskets, items: object, sizes: Sizes | None
    ) -> "Bitmaps":
        """Over all baskets: best where each item is in many of them."""
        words = words_per_block(sizes.baskets / sizes.segments / sizes.weights) if sizes else 1
        return cls._first(run, baskets, items, 1, words)

    @classmethod
    def projected(
        cls, run: Run, baskets: CodedBaskets, pairs: object, triples: object, sizes: Sizes
    ) -> "Bitmaps":
        """For pairs, each over only the baskets of its rarer item: short even on sparse data."""
        partners = run.step("itemsets/counting/partners", pairs=pairs, triples=triples)
        ((bits, roots),) = run.fetch("itemsets/counting/partner_sizes", partners=partners)
        projections = run.step(
            "itemsets/counting/projections",
            baskets=baskets,
            partners=partners,
            bits=bits,
            codes=sizes.codes,
            segments=sizes.segments,
        )
        by_root = replace(baskets, table=projections, merged=True, segmented=True)
        words = words_per_block((projections.rows or 0) / roots / sizes.weights)
        bitmaps = cls._first(run, by_root, partners, 2, words)
        run.drop(partners, projections)
        return bitmaps

    def next(self, run: Run, itemsets: object, children: object) -> "Bitmaps":
        table = run.step(
            "itemsets/counting/next_bitmaps",
            name="bitmaps",
            level=self.length + 1,
            itemsets=itemsets,
            children=children,
            bitmaps=self.table,
            words=self.words,
            amounts=self.amounts,
        )
        run.drop(self.table)
        return replace(self, table=table, length=self.length + 1)

    def count(self, run: Run, candidates: object) -> str:
        return run.sql.fragment(
            "itemsets/counting/count_by_bitmap",
            candidates=candidates,
            bitmaps=self.table,
            words=self.words,
            amounts=self.amounts,
        )

    @classmethod
    def _first(
        cls, run: Run, baskets: CodedBaskets, itemsets: object, length: int, words: int
    ) -> "Bitmaps":
        table = run.step(
            "itemsets/counting/first_bitmaps",
            name="bitmaps",
            level=length,
            baskets=baskets,
            itemsets=itemsets,
            words=words,
        )
        return cls(table, length, words, baskets.amounts)
