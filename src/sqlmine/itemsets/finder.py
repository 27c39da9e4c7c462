"""From a request to the itemsets that answer it, still in codes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlmine.baskets.codes import Encoded
from sqlmine.engine import Run, Table
from sqlmine.itemsets import condensed
from sqlmine.itemsets.bids import Bid
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.levels import Search
from sqlmine.itemsets.request import Request

# Up to this length, listing every frequent itemset is no dearer than finding closures.
_SHORT = 4


@dataclass(frozen=True)
class Found:
    chosen: str
    """A SELECT of (segment, codes, length, count[, weight])."""
    levels: list[Level]
    has_every_subset: bool
    """Whether the levels hold the true count of every subset of a chosen itemset."""


class Finder:
    def __init__(
        self,
        run: Run,
        request: Request,
        encoded: Encoded,
        constraints: Constraints,
        ancestors: str | None,
    ) -> None:
        self._run, self._request, self._constraints = run, request, constraints
        self._weighted = encoded.baskets.weighted
        self._wanted = constraints.codes(run, encoded.codebook.dictionary)
        # A cut must not change what is a generator, or what is closed or maximal.
        self._cuts_baskets = bool(constraints.include) and request.kind != "generators"
        cuts_items = constraints.exclude and request.kind in ("all", "generators")
        baskets = encoded.baskets
        if self._cuts_baskets:
            kept = run.step(
                "itemsets/baskets_with",
                baskets=baskets,
                wanted=self._wanted,
                constraints=constraints,
            )
            baskets = replace(baskets, table=kept)
        without = self._wanted if cuts_items else None
        self._search = Search(
            run, request, encoded, baskets, encoded.codebook.segments, ancestors, without
        )

    def find(self, item_counts: Table | None = None) -> Found:
        """`item_counts` spare a search for the `top_k` its first scan."""
        top_k = self._request.top_k
        if top_k is None or self._request.kind == "maximal":
            return self._of_kind(self._search)
        counts = item_counts or self._run.step("itemsets/item_counts", baskets=self._search.baskets)
        raise_thresholds = None if self._request.kind == "closed" else self._raise
        search = replace(self._search, item_counts=counts, raise_thresholds=raise_thresholds)
        # No threshold is given, so bid high and come down until enough itemsets turn up.
        bid, thresholds, short = self._opening_bid(counts, top_k), search.thresholds, None
        while True:
            thresholds = self._run.step(
                "itemsets/bid",
                segments=thresholds,
                short=short,
                share=bid.share,
                weighted=self._weighted,
            )
            found = self._of_kind(replace(search, thresholds=thresholds))
            short = self._short_segments(thresholds, found)
            if not short.rows:
                return found
            ((fewest,),) = self._run.fetch("itemsets/fewest_found", short=short)
            bid = bid.lowered(fewest / top_k)

    def _opening_bid(self, item_counts: Table, top_k: int) -> Bid:
        for (highest,) in self._run.fetch(
            "itemsets/highest_bid",
            item_counts=item_counts,
            segments=self._search.thresholds,
            items=top_k.bit_length(),
            weighted=self._weighted,
        ):
            return Bid.opening(highest)
        return Bid(Fraction(0))

    def _of_kind(self, search: Search) -> Found:
        kind, complete = self._request.kind, not self._cuts_baskets
        if kind in ("closed", "maximal") and (found := self._by_closures(search)):
            return found
        levels = replace(search, generators_only=kind == "generators").levels()
        if kind in ("closed", "maximal"):
            return Found(
                self._chosen(condensed.among_frequent(self._run, levels, kind)), levels, complete
            )
        return Found(self._chosen(self._listed(levels)), levels, complete)

    def _by_closures(self, search: Search) -> Found | None:
        """None where a closure can be an itemset that is not allowed: too long, or of a category."""
        run, most = self._run, self._request.max_length
        if search.ancestors or not run.engine.executes or (most is not None and most <= _SHORT):
            return None
        levels = replace(search, generators_only=True).levels()
        if len(levels) == most and levels[-1].seeds:
            return None
        closed = condensed.from_generators(
            run,
            levels,
            search.encoded.codebook.segments,
            self._request.kind,
            weighted=self._weighted,
        )
        if most is not None and run.fetch("itemsets/longest", itemsets=closed)[0][0] > most:
            return None
        return Found(self._choose(f"select * from {closed}"), levels, has_every_subset=False)

    def _raise(self, levels: list[Level], thresholds: Table) -> Table:
        return self._run.step(
            "itemsets/raised_bid",
            level=len(levels),
            thresholds=thresholds,
            chosen=self._chosen(self._listed(levels)),
            top_k=self._request.top_k,
            weighted=self._weighted,
        )

    def _short_segments(self, bid: Table, found: Found) -> Table:
        return self._run.step(
            "itemsets/short_segments",
            thresholds=bid,
            chosen=found.chosen,
            top_k=self._request.top_k,
            weighted=self._weighted,
        )

    def _listed(self, levels: list[Level]) -> dict[int, object]:
        condition = " where count < bound" if self._request.kind == "generators" else ""
        return {level.length: f"{level.frequent}{condition}" for level in levels}

    def _chosen(self, tables: Mapping[int, object]) -> str:
        return self._choose(
            self._run.sql.fragment("itemsets/union", levels=tables, weighted=self._weighted)
        )

    def _choose(self, found: str) -> str:
        if self._wanted is None and self._request.min_length == 1:
            return found
        return self._run.sql.fragment(
            "itemsets/chosen",
            found=found,
            wanted=self._wanted,
            constraints=self._constraints,
            min_length=self._request.min_length,
        )
