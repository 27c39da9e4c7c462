"""Planning the count of pairs: in a grid with a counter for every pair, or in a hash table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.itemsets.counting import costs
from sqlmine.itemsets.counting.costs import Sizes

_LARGEST_GRID_BITS = 24
_FEWEST_HEAD_BITS = 8
_PAIRS_A_PASS = 2_000_000
_MOST_PASSES = 64
_BYTES_A_CELL = 128  # up to 32 in each of a few threads


@dataclass(frozen=True)
class PairPlan:
    grid: int | None
    """The bits of the grid; None for a hash table."""
    passes: list[dict[str, Any]]
    saving: float = 0
    """Nanoseconds, against one pass into a hash table."""


def plan_pairs(sizes: Sizes | None, memory_limit: int | None, most_itemsets: int) -> PairPlan:
    hashed = PairPlan(None, [_pass(None)])
    if sizes is None:
        return hashed
    plans = [hashed]
    shares = _shares(sizes, most_itemsets)
    if memory_limit is not None:
        cells = (memory_limit // _BYTES_A_CELL).bit_length() - 1
        plans += [_by_segments(sizes)] if shares == 1 else []
        plans += _grid_plans(sizes, min(_LARGEST_GRID_BITS, max(16, cells)))
    best = max(plans, key=lambda plan: plan.saving)
    # A later first item has more pairs for the same work, so a limit is met soonest from the end.
    passes = [part for each in reversed(best.passes) for part in _cut(each, shares)]
    return replace(best, passes=passes)


def _shares(sizes: Sizes, most_itemsets: int) -> int:
    """One, unless there may be more frequent pairs than the limit allows."""
    at_most = min(sizes.candidate_pairs, sizes.pairs // sizes.fewest_rows)
    if at_most <= most_itemsets:
        return 1
    return min(math.ceil(at_most / max(most_itemsets // 2, _PAIRS_A_PASS)), _MOST_PASSES)


def _cut(whole: dict[str, Any], shares: int) -> list[dict[str, Any]]:
    """A grid bounds its own rows; a hash table takes a share of the first items at a time."""
    if whole["codes"] is not None:
        return [whole]
    return [whole | {"share": share, "shares": shares} for share in range(shares)]


def _by_segments(sizes: Sizes) -> PairPlan:
    """A few segments at a time, whose hash table stays in the CPU's cache."""
    count = min(sizes.segments, _MOST_PASSES, sizes.pairs // _PAIRS_A_PASS + 1)
    spans = _spans(sizes.segments, math.ceil(sizes.segments / count))
    fitting = min(1, (len(spans) - 1) * _PAIRS_A_PASS / max(sizes.pairs, 1))
    gain = fitting * sizes.pairs * (costs.PAIR_IN_HASH_TABLE - costs.PAIR_IN_CACHE)
    passes = [_pass(None, segments=span) for span in spans]
    return PairPlan(None, passes, gain - len(spans) * costs.STATEMENT)


def _grid_plans(sizes: Sizes, largest: int) -> Iterator[PairPlan]:
    codes = sizes.codes
    side, segments = _bits(codes), _bits(sizes.segments) if sizes.segments > 1 else 0

    def plan(bits: int, passes: list[dict[str, Any]], share: float = 1) -> PairPlan:
        gain = share * sizes.pairs * (costs.PAIR_IN_HASH_TABLE - costs.PAIR_IN_GRID)
        a_pass = 2**bits * costs.GRID_CELL + sizes.entries * costs.ENTRY_SCAN + costs.STATEMENT / 4
        return PairPlan(
            bits, passes, gain - a_pass * sum(each["codes"] is not None for each in passes)
        )

    if 2 * side + segments <= largest:
        yield plan(2 * side + segments, [_pass(codes)])
    elif segments and 2 * side + 3 <= largest:
        yield plan(
            largest,
            [
                _pass(codes, segments=span)
                for span in _spans(sizes.segments, _values(largest - 2 * side))
            ],
        )
    elif side + segments + 3 <= largest:
        yield plan(
            largest,
            [
                _pass(codes, firsts=span)
                for span in _spans(codes, _values(largest - side - segments))
            ],
        )
    # The pairs of the commonest items alone fill a small grid, and are a third or more of all pairs.
    head = min(side - 1, (min(largest, _bits(sizes.pairs // 4)) - segments) // 2)
    if head >= _FEWEST_HEAD_BITS:
        last = min(codes, _values(head))
        yield plan(
            2 * head + segments,
            [_pass(codes, firsts=(1, last)), _pass(None, firsts=(last + 1, codes))],
            1 / 3,
        )


def _pass(
    codes: int | None,
    *,
    segments: tuple[int, int] | None = None,
    firsts: tuple[int, int] | None = None,
) -> dict[str, Any]:
    """Over some segments, or the pairs with some first items. With `codes`, it can use the grid."""
    return {"codes": codes, "segments": segments, "firsts": firsts, "share": 0, "shares": 1}


def _bits(values: int) -> int:
    """A group key also needs room for 0 and NULL."""
    return (values + 2).bit_length()


def _values(bits: int) -> int:
    return int(2**bits - 3)


def _spans(last: int, width: int) -> list[tuple[int, int]]:
    return [(first, min(first + width - 1, last)) for first in range(1, last + 1, width)]
