"""A first `min_support`: the lowest round one that gives few enough itemsets to look through.

Item counts cannot tell: the same counts give no pairs in one source and millions of itemsets in
another. So the most frequent itemsets are really found, by the search that `top_k` uses.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlmine.engine import Run, Table
from sqlmine.errors import LimitError
from sqlmine.inputs.encoding import Threshold, encode
from sqlmine.inputs.entries import Entries
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.finder import Finder
from sqlmine.itemsets.request import Request
from sqlmine.limits import Limits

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
    run: Run, entries: Entries, holdings: Table, segments: Table, baskets: int
) -> Suggestion | None:
    """For the largest segment, which has so many `baskets`."""
    least = 2 if baskets < _TINY_SOURCE else _FEWEST_BASKETS
    sql = run.sql.fragment(
        "profile/largest_segment", entries=entries, holdings=holdings, segments=segments
    )
    plain = replace(entries, sql=sql, by={}, by_types={}, weighted=False, value_type=None)
    try:
        counts = _top_counts(run, plain, least)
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


def _top_counts(run: Run, entries: Entries, least: int) -> list[int]:
    top = _MOST_ITEMSETS + 1
    request = Request(Threshold(None, least), 2, None, "all", top, "auto", Limits())
    encoded = encode(run, entries, request.threshold)
    anything = Constraints.of(None, None, entries.item_type)
    found = Finder(run, request, encoded, anything, entries.ancestors).find()
    return [count for (count,) in run.fetch("profile/top_counts", chosen=found.chosen, top=top)]


def _round_above(share: Fraction, highest: Fraction) -> Fraction:
    """With one digit, or two from 0.1 on; with more where that would leave no itemset."""
    scale = 10 ** max(2, -math.floor(math.log10(share)))
    while (rounded := Fraction(math.floor(share * scale) + 1, scale)) > highest:
        scale *= 10
    return rounded
