"""Stopping a search that would pass a limit, before it spends the time and memory."""

import math
from dataclasses import dataclass

from sqlmine.engine import Run, Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.counting.costs import Sizes
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.request import Request

# Pairs are counted without being stored, so many more of them are bearable.
_PAIRS_PER_CANDIDATE = 10
_FEW_CANDIDATES = 20_000
# Baskets of ordinary sizes hold far fewer pairs than this for each of their items.
_PAIRS_AN_ENTRY = 100


@dataclass
class Guard:
    run: Run
    request: Request
    generators_only: bool
    prunes_families: bool
    """Whether an itemset can be frequent and still not be listed."""
    _sizes: Sizes | None = None

    def check_pairs(self, sizes: Sizes) -> None:
        self._sizes = sizes
        most = _PAIRS_PER_CANDIDATE * self.request.limits.candidates
        pairs = math.comb(min(sizes.longest, sizes.codes), 2)
        if pairs > most:
            raise self._error("candidates", f"One basket alone holds {pairs:,} pairs")
        # A search for the top itemsets counts the pairs again at every threshold that it tries.
        pairs = min(sizes.pairs, sizes.candidate_pairs)
        if self.request.top_k and pairs > most and sizes.pairs > _PAIRS_AN_ENTRY * sizes.entries:
            cause = f"baskets hold up to {sizes.longest:,} frequent items"
            raise self._error("candidates", f"There are {pairs:,} pairs to count", cause)

    def check_pairs_found(self, pairs: list[Table], related: Table | None) -> None:
        """`related` pairs are counted, but not listed."""
        found = sum(table.rows or 0 for table in pairs) - ((related and related.rows) or 0)
        if found > self.request.limits.itemsets:
            raise self._error("itemsets", f"There are at least {found:,} frequent pairs")

    def check_found(self, levels: list[Level]) -> None:
        found = sum(level.frequent.rows or 0 for level in levels)
        if found > self.request.limits.itemsets:
            raise self._error("itemsets", f"There are {found:,} itemsets by length {len(levels)}")

    def check_growth(self, levels: list[Level]) -> None:
        last, limits = levels[-1], self.request.limits
        if math.comb(last.seeds.rows or 0, 2) <= min(_FEW_CANDIDATES, limits.candidates):
            return
        ((joined, certain, baskets),) = self.run.peek(
            "itemsets/growth", level=last.length, frequent=last.seeds
        )
        room = min(certain, (self.request.max_length or last.length + certain) - last.length + 1)
        at_least = sum(math.comb(certain, added) for added in range(1, min(room, 64) + 1))
        if at_least > limits.itemsets and not self.prunes_families:
            cause = f"{baskets:,} baskets share the same {certain + last.length - 1:,} items"
            raise self._error(
                "itemsets", f"There would be over {limits.itemsets:,} itemsets", cause
            )
        if joined > limits.candidates:
            raise self._error(
                "candidates", f"Level {last.length + 1} would have {joined:,} candidates"
            )

    def _error(self, limit: str, finding: str, cause: str | None = None) -> LimitError:
        ways_out = ["raise min_support or min_count", "set a lower max_length"]
        if self.request.kind == "all" and not self.request.top_k:
            ways_out.append('ask for kind="closed" or top_k')
        sizes = self._sizes
        if sizes and sizes.longest > max(20, 10 * sizes.entries / max(sizes.baskets, 1)):
            giants = f"a few giant baskets hold up to {sizes.longest:,} frequent items"
            cause = f"{cause}, and {giants}" if cause else giants
            ways_out.append("leave the longest baskets out")
        if sizes and sizes.segments > 1:
            ways_out.append("give min_count as a floor for small segments")
        return LimitError(
            f"{finding}, past the limit of {getattr(self.request.limits, limit):,} {limit}, because "
            f"{cause or 'the threshold is low for items that occur together so often'}; "
            f"{', '.join(ways_out)}, or pass limits=Limits({limit}=...)."
        )
