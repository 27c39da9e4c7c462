"""A first `min_support`: the lowest round one that gives few enough itemsets to look through.

Item counts cannot tell: the same counts give no pairs in one source and millions of itemsets in
another. So the most frequent itemsets are really found, by the search that `top_k` uses.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlmine.baskets.codes import Codebook, CodedBaskets
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.apriori import of_kind
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.request import Request
from sqlmine.itemsets.search import Search
from sqlmine.itemsets.top_k import most_frequent
from sqlmine.wording import option

SUGGEST = Phase("Suggest", "Take the largest segment, whose top itemsets suggest a threshold.")

MOST_ITEMSETS = 1000
_TOP = MOST_ITEMSETS + 1
_FEWEST_BASKETS = 5
_TINY_SOURCE = 50
"""With fewer baskets than this, two are enough."""


@dataclass(frozen=True)
class Suggestion:
    min_support: float
    min_count: int
    itemsets: int
    """Of two or more items."""
    fewest_baskets: int
    """No threshold below this many baskets is suggested."""


def suggest(
    run: Run,
    coded: CodedBaskets,
    codebook: Codebook,
    item_counts: Table,
    ancestors: Relation | None,
    baskets: int,
) -> Suggestion | None:
    """For the largest segment, which has so many `baskets`."""
    least = 2 if baskets < _TINY_SOURCE else _FEWEST_BASKETS
    request = Request.of(min_count=least, min_length=2, top_k=_TOP)
    anything = Constraints.of(None, None, codebook.item_type)
    search = Search.of(run, request, coded, codebook, anything, ancestors)
    suggested = f"{option('min_support')} is suggested"
    try:
        counts = _top_counts(_in_largest_segment(search, item_counts))
    except LimitError:
        run.note(f"No {suggested}: the search for one grew too large. Try {option('max_length')}.")
        return None
    if not counts:
        run.note(
            f"No {suggested}: no two items are together in {least} baskets. "
            "Check the basket key, or mine categories with a taxonomy."
        )
        return None
    needed = counts[-1] + 1 if len(counts) > MOST_ITEMSETS else least
    if needed > counts[0]:
        run.note(
            f"Over {MOST_ITEMSETS:,} itemsets tie for the highest count, so no {suggested}. "
            f"Try {option('kind', 'closed')}, or exclude the items that always occur together."
        )
        return None
    support = _round_above(Fraction(needed - 1, baskets), highest=Fraction(counts[0], baskets))
    min_count = math.ceil(support * baskets)
    itemsets = sum(count >= min_count for count in counts)
    return Suggestion(float(support), min_count, itemsets, least)


def _in_largest_segment(search: Search, item_counts: Table) -> Search:
    """The same search, as if there were no other segment."""
    run, baskets, codebook = search.run, search.baskets, search.codebook
    run.begin(SUGGEST)
    largest = run.step(
        "itemsets/profile/largest_segment",
        segments=codebook.segments,
        least=search.request.threshold.count,
    )

    def cut(table: Table, *columns: str) -> Table:
        if not baskets.segmented:
            return table
        return run.step(
            "itemsets/profile/of_largest_segment", table=table, columns=columns, largest=largest
        )

    return replace(
        search,
        baskets=replace(
            baskets, table=cut(baskets.table, "items", *baskets.amounts), segmented=False
        ),
        codebook=replace(
            codebook, segments=largest, dictionary=cut(codebook.dictionary, "value", "code")
        ),
        thresholds=largest,
        item_counts=cut(item_counts, "item", "count"),
        grouped=None if baskets.segmented else search.grouped,
    )


def _top_counts(search: Search) -> list[int]:
    found = most_frequent(search, _TOP, of_kind)
    rows = search.run.peek("itemsets/profile/top_counts", itemsets=found.itemsets, top=_TOP)
    return [count for (count,) in rows]


def _round_above(share: Fraction, highest: Fraction) -> Fraction:
    """With one digit, or two from 0.1 on; with more where that would leave no itemset."""
    scale = 10 ** max(2, -math.floor(math.log10(share)))
    while (rounded := Fraction(math.floor(share * scale) + 1, scale)) > highest:
        scale *= 10
    return rounded
