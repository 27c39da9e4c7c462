"""The most frequent itemsets: guess a high threshold, and come down until enough turn up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from sqlmine.engine import Phase, Run, Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.search import Found, Search

GUESS = Phase("Guess", "Try a threshold for the top itemsets, and lower it if too few pass.")
RAISE = Phase("Raise", "Lift the threshold to the last of the top itemsets found so far.")

# Small steps at first, where dense data gains itemsets fastest.
_HIGH_SHARES = tuple(Fraction(tenths, 10) for tenths in (9, 7, 5, 3))
_LOWEST_SHARE = Fraction(1, 10**12)
_ONE_IN = 30
_ROWS_WORTH_A_SAMPLE = 200_000
# An itemset in fewer baskets of a sample says too little about its support.
_FEWEST_IN_SAMPLE = 8


def most_frequent(search: Search, top_k: int, find: Callable[[Search], Found]) -> Found:
    """At least the `top_k` of each segment, where it has so many. `find` runs the level loop."""
    run, mass = search.run, search.baskets.mass
    run.begin(GUESS)
    if search.item_counts is None:
        counts = run.step("itemsets/item_counts", baskets=search.baskets)
        search = replace(search, item_counts=counts)
    sampled = _guess_by_sample(search, top_k, find)
    # Which itemsets are closed is known only when the last level has been counted.
    if search.request.kind != "closed":
        search = search.narrowed(partial(_raise_thresholds, search, top_k))
    guess, thresholds = sampled or _first_guess(search, top_k), search.thresholds
    short: Table | None = None
    while True:
        thresholds = run.step(
            "itemsets/top_k/guess" if short is None else "itemsets/top_k/lower_guess",
            thresholds=thresholds,
            short=short,
            share=guess.share,
            mass=mass,
        )
        found = find(replace(search, thresholds=thresholds))
        run.begin(GUESS)
        short = run.step(
            "itemsets/top_k/short_segments",
            thresholds=thresholds,
            itemsets=found.itemsets,
            top_k=top_k,
            mass=mass,
        )
        if not short.rows:
            return found
        ((fewest,),) = run.fetch("itemsets/top_k/fewest_found", short=short)
        guess = guess.lowered(fewest / top_k)


def _raise_thresholds(search: Search, top_k: int, level: Level) -> Level:
    if not search.goes_on(level):
        return level
    run = search.run
    run.begin(RAISE, level.length)
    thresholds = run.step(
        "itemsets/top_k/raised_thresholds",
        level=level.length,
        thresholds=level.thresholds,
        itemsets=search.found(level).itemsets,
        top_k=top_k,
        mass=level.mass,
    )
    seeds = run.step(
        "itemsets/top_k/contenders",
        level=level.length,
        frequent=level.seeds,
        thresholds=thresholds,
        mass=level.mass,
    )
    return replace(level, thresholds=thresholds, seeds=seeds)


@dataclass(frozen=True)
class _Guess:
    """A share of the baskets to try as the threshold. Any would do; good ones save searches."""

    share: Fraction
    was_near: bool = False

    def lowered(self, found: float) -> "_Guess":
        """After a search that `found` such a part of the itemsets."""
        if high := [share for share in _HIGH_SHARES if share < self.share]:
            return _Guess(high[0])
        if self.share < _LOWEST_SHARE:
            return _Guess(Fraction(0))
        # On sparse data itemsets grow a little faster than the threshold falls.
        is_near = found > 0.4 and not self.was_near
        kept = 0.9 * found if is_near else 1 / 3
        return _Guess(Fraction(f"{float(self.share) * kept:.2g}"), is_near)


def _first_guess(search: Search, top_k: int) -> _Guess:
    """A dry run has no counts to go by, and no second try."""
    rows = search.run.fetch(
        "itemsets/top_k/highest_share",
        item_counts=search.item_counts,
        segments=search.thresholds,
        items=top_k.bit_length(),
        mass=search.baskets.mass,
    )
    if not rows:
        return _Guess(Fraction(0))
    ((highest,),) = rows
    guess = _Guess(_HIGH_SHARES[0])
    while highest is not None and guess.share > highest:
        guess = guess.lowered(found=0)
    return guess


def _guess_by_sample(search: Search, top_k: int, find: Callable[[Search], Found]) -> _Guess | None:
    """The same search on a few of the baskets, in a run of its own that no script repeats."""
    baskets, rows = search.baskets, search.baskets.table.rows or 0
    if baskets.segmented or rows < _ROWS_WORTH_A_SAMPLE:
        return None
    with Run(search.run.engine) as run, suppress(LimitError):
        context: dict[str, Any] = {"one_in": _ONE_IN, "mass": baskets.mass}
        sample = replace(
            baskets, table=run.step("itemsets/top_k/sample", baskets=baskets, **context)
        )
        totals = run.step(
            "itemsets/top_k/sample_totals",
            baskets=sample,
            thresholds=search.thresholds,
            least=_FEWEST_IN_SAMPLE,
            **context,
        )
        small = replace(
            search,
            run=run,
            baskets=sample,
            codebook=replace(search.codebook, segments=totals),
            thresholds=totals,
            item_counts=None,
            grouped=None,
        )
        found = most_frequent(small, top_k, find).itemsets
        for count, support in run.peek(
            "itemsets/top_k/last_of_top", itemsets=found, totals=totals, top_k=top_k, **context
        ):
            margin = 2 * (max(1 - support, 0) / count) ** 0.5  # two standard errors
            return _Guess(Fraction(f"{support * (1 - margin):.3g}"))
    return None
