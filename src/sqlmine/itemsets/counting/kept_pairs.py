"""The counts of all pairs of the commonest items, which prepared baskets keep for any threshold."""

from dataclasses import dataclass
from functools import partial

from sqlmine.baskets.codes import Grouped, trim
from sqlmine.engine import Phase, Run, Table
from sqlmine.itemsets.counting.baskets import MeasuredBaskets
from sqlmine.itemsets.counting.pair_passes import count_pass, plan_pairs
from sqlmine.itemsets.search import Search

KEEP = Phase("Keep pairs", "Count all pairs of the commonest items, for this and later thresholds.")

# So many counters, over all segments, are a grid that stays quick to fill and to read.
_COUNTER_BITS = 22
# Where baskets are long, fewer items are taken: a high threshold would never count so many pairs.
_PAIRS_AN_ENTRY = 8
_FEWEST_BITS = 5


@dataclass(frozen=True)
class KeptPairs:
    tables: list[Table]
    """One row: (segment, a, b, count), and any weight."""
    last_code: int
    """They have every pair of the items up to this one."""

    @classmethod
    def of(cls, search: Search) -> "KeptPairs":
        """Merged baskets are few, and quicker to count again."""
        grouped, run = search.grouped, search.run
        if grouped and grouped.keeper and run.engine.executes and not search.baskets.merged:
            return grouped.keeper.derived(run, "pairs", partial(_count, grouped))
        return cls([], 0)


def _count(grouped: Grouped, run: Run) -> KeptPairs:
    run.begin(KEEP)
    segment_bits = ((grouped.segments.rows or 1) - 1).bit_length()
    for bits in range((_COUNTER_BITS - segment_bits) // 2, _FEWEST_BITS, -2):
        last_code = 2**bits - 3
        if run.peek(
            "itemsets/counting/few_pairs",
            baskets=grouped.baskets,
            last_code=last_code,
            an_entry=_PAIRS_AN_ENTRY,
        ):
            return KeptPairs(_every_pair(run, grouped, last_code), last_code)
    return KeptPairs([], 0)


def _every_pair(run: Run, grouped: Grouped, last_code: int) -> list[Table]:
    cutoffs = run.step(
        "itemsets/counting/commonest",
        segments=grouped.segments,
        last_code=last_code,
        mass=grouped.baskets.mass,
    )
    items = run.subquery("itemsets/counting/up_to", items=grouped.item_counts, last_code=last_code)
    baskets = MeasuredBaskets.measure(
        run, trim(run, grouped.baskets, cutoffs), cutoffs, items, cutoffs
    )
    tables = [count_pass(baskets, each, cutoffs) for each in plan_pairs(baskets, 2**_COUNTER_BITS)]
    run.drop(baskets.coded.table)
    return tables
