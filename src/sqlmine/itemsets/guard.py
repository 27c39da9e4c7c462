"""Stopping a search that would pass a limit, before it spends the time and memory."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlmine.engine import Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.counting.sizes import Sizes
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.search import Search
from sqlmine.wording import limit_setting, option

# Pairs are counted without being stored, so many more of them are bearable.
_PAIRS_PER_CANDIDATE = 10
_FEW_CANDIDATES = 20_000
# Baskets of ordinary sizes hold far fewer pairs than this for each of their items.
_PAIRS_AN_ENTRY = 100


@dataclass(frozen=True)
class Guard:
    search: Search
    sizes: Sizes | None = None

    def check_pairs(self) -> None:
        request, sizes = self.search.request, self.sizes
        if sizes is None:
            return
        most = _PAIRS_PER_CANDIDATE * request.limits.candidates
        pairs = math.comb(sizes.longest, 2)
        if pairs > most:
            raise self._error("candidates", f"One basket alone holds {pairs:,} pairs")
        # A search for the top itemsets counts the pairs again at every threshold that it tries.
        pairs = min(sizes.pairs, sizes.candidate_pairs)
        if request.top_k and pairs > most and sizes.pairs > _PAIRS_AN_ENTRY * sizes.entries:
            cause = f"baskets hold up to {sizes.longest:,} frequent items"
            raise self._error("candidates", f"There are {pairs:,} pairs to count", cause)

    def check_pairs_found(self, pairs: Sequence[Table], unlisted: int) -> None:
        found = sum(table.rows or 0 for table in pairs) - unlisted
        if found > self.search.request.limits.itemsets:
            raise self._error("itemsets", f"There are at least {found:,} frequent pairs")

    def check_found(self, level: Level) -> None:
        found = sum(table.rows or 0 for table in level.tables().values())
        if found > self.search.request.limits.itemsets:
            raise self._error("itemsets", f"There are {found:,} itemsets by length {level.length}")

    def check_join(self, level: Level) -> None:
        search, limits = self.search, self.search.request.limits
        if math.comb(level.seeds.rows or 0, 2) <= min(_FEW_CANDIDATES, limits.candidates):
            return
        ((joined, certain, baskets),) = search.run.peek(
            "itemsets/growth", level=level.length, frequent=level.seeds
        )
        longest = search.request.max_length or level.length + certain
        room = min(certain, longest - level.length + 1, 64)
        at_least = sum(math.comb(certain, added) for added in range(1, room + 1))
        lists_all_frequent = not (search.narrowings or search.ancestors)
        if at_least > limits.itemsets and lists_all_frequent:
            cause = f"{baskets:,} baskets share the same {certain + level.length - 1:,} items"
            raise self._error(
                "itemsets", f"There would be over {limits.itemsets:,} itemsets", cause
            )
        if joined > limits.candidates:
            raise self._error(
                "candidates", f"Level {level.length + 1} would have {joined:,} candidates"
            )

    def _error(self, limit: str, finding: str, cause: str | None = None) -> LimitError:
        request, sizes = self.search.request, self.sizes
        ways_out = list(request.ways_out or self._ways_out_of_apriori())
        if sizes and sizes.longest > max(20, 10 * sizes.mean_length):
            giants = f"a few giant baskets hold up to {sizes.longest:,} frequent items"
            cause = f"{cause}, and {giants}" if cause else giants
            ways_out.append("leave the longest baskets out")
        return LimitError(
            f"{finding}, past the limit of {getattr(request.limits, limit):,} {limit}, because "
            f"{cause or 'the threshold is low for items that occur together so often'}; "
            f"{', '.join(ways_out)}, or pass {limit_setting(limit)}."
        )

    def _ways_out_of_apriori(self) -> Iterator[str]:
        request = self.search.request
        yield f"raise {option('min_support')} or {option('min_count')}"
        yield f"set a lower {option('max_length')}"
        if request.kind == "all" and not request.top_k:
            yield f"ask for {option('kind', 'closed')} or {option('top_k')}"
        if self.sizes and self.sizes.segments > 1:
            yield f"give {option('min_count')} as a floor for small segments"
