"""A first `min_support`: the lowest round one that gives few enough itemsets to look through.

Item counts cannot tell: the same counts give no pairs in one source and millions of itemsets in
another. So the most frequent itemsets are really found, by the search that `top_k` uses.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlmine.baskets.codes import Encoded
from sqlmine.engine import Run, Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.finder import Finder
from sqlmine.itemsets.request import Request

_MOST_ITEMSETS = 1000
_FEWEST_BASKETS = 5
_TINY_SOURCE = 50
"""With fewer baskets than this, two are enough."""


@dataclass(frozen=True)
class Suggestion:
    min_support: float
    min_count: int
    itemsets: int
    """Of two or more items."""


def suggest(
    run: Run, encoded: Encoded, item_counts: Table, ancestors: str | None, baskets: int
) -> Suggestion | None:
    """For the largest segment, which has so many `baskets`."""
    least = 2 if baskets < _TINY_SOURCE else _FEWEST_BASKETS
    try:
        counts = _top_counts(run, *_largest(run, encoded, item_counts, least), ancestors, least)
    except LimitError:
        run.note("No min_support is suggested: the search for one grew too large. Try max_length.")
        return None
    if not counts:
        run.note(
            f"No min_support is suggested: no two items are together in {least} baskets. "
            "Check the basket key, or mine categories with a taxonomy."
        )
        return None
    needed = counts[-1] + 1 if len(counts) > _MOST_ITEMSETS else least
    if needed > counts[0]:
        run.note(
            f"Over {_MOST_ITEMSETS:,} itemsets tie for the highest count, so no min_support is "
            'suggested. Try kind="closed", or exclude the items that always occur together.'
        )
        return None
    support = _round_above(Fraction(needed - 1, baskets), highest=Fraction(counts[0], baskets))
    min_count = math.ceil(support * baskets)
    return Suggestion(float(support), min_count, sum(count >= min_count for count in counts))


def _largest(run: Run, encoded: Encoded, item_counts: Table, least: int) -> tuple[Encoded, Table]:
    """The largest segment, as if there were no other."""
    baskets, codebook = encoded.baskets, encoded.codebook
    largest = run.step("itemsets/profile/largest_segment", segments=codebook.segments, least=least)

    def cut(table: Table, *columns: str) -> Table:
        if not baskets.segmented:
            return table
        return run.step(
            "itemsets/profile/of_largest_segment", table=table, columns=columns, largest=largest
        )

    alone = replace(
        encoded,
        baskets=replace(
            baskets, table=cut(baskets.table, "items", *baskets.amounts), segmented=False
        ),
        codebook=replace(
            codebook, segments=largest, dictionary=cut(codebook.dictionary, "value", "code")
        ),
    )
    return alone, cut(item_counts, "item", "count")


def _top_counts(
    run: Run, encoded: Encoded, item_counts: Table, ancestors: str | None, least: int
) -> list[int]:
    top = _MOST_ITEMSETS + 1
    request = Request.of(min_count=least, min_length=2, top_k=top)
    anything = Constraints.of(None, None, encoded.codebook.item_type)
    found = Finder(run, request, encoded, anything, ancestors).find(item_counts)
    return [
        count for (count,) in run.peek("itemsets/profile/top_counts", chosen=found.chosen, top=top)
    ]


def _round_above(share: Fraction, highest: Fraction) -> Fraction:
    """With one digit, or two from 0.1 on; with more where that would leave no itemset."""
    scale = 10 ** max(2, -math.floor(math.log10(share)))
    while (rounded := Fraction(math.floor(share * scale) + 1, scale)) > highest:
        scale *= 10
    return rounded
