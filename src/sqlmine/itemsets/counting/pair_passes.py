"""Cutting the count of pairs into passes: in a grid of every pair's counter, or a hash table."""

import math
from dataclasses import dataclass, replace

from sqlmine.baskets.ranges import between, remainder_is
from sqlmine.engine import Table
from sqlmine.itemsets.counting.baskets import Highest, MeasuredBaskets
from sqlmine.itemsets.counting.sizes import Sizes

# A grid counts a pair in a third of the time, but each of its counters must be cleared and read.
_COUNTERS_A_PAIR = 2
_PAIRS_WORTH_A_GRID = 50_000
_LARGEST_GRID_BITS = 24
_FEWEST_HEAD_BITS = 8
_BYTES_A_COUNTER = 128  # up to 32 in each of a few threads
_PAIRS_A_PASS = 2_000_000
_MOST_PASSES = 64

Span = tuple[int, int]


@dataclass(frozen=True)
class Pass:
    """The pairs of some segments, or those with some first items; by default, all pairs."""

    grid: int | None = None
    """The bits of the grid; None for a hash table."""
    segments: Span | None = None
    firsts: Span | None = None
    share: int = 0
    shares: int = 1


def plan_pairs(baskets: MeasuredBaskets, most_itemsets: int) -> list[Pass]:
    sizes, memory = baskets.sizes, baskets.run.engine.memory_limit()
    if sizes is None:
        return [Pass()]
    shares = _shares(sizes, most_itemsets)
    passes = [Pass()]
    # An engine without a memory limit of its own is a cluster, which has no grids.
    if memory is not None and sizes.pairs >= _PAIRS_WORTH_A_GRID:
        largest = min(_LARGEST_GRID_BITS, max(16, (memory // _BYTES_A_COUNTER).bit_length() - 1))
        passes = (
            _in_grids(sizes, baskets.highest, largest)
            or (shares == 1 and _by_segments(sizes, baskets.highest))
            or _commonest_in_a_grid(sizes, baskets.highest, largest)
            or passes
        )
    # A later first item has more pairs for the same work, so a limit is met soonest from the end.
    return [part for each in reversed(passes) for part in _cut(each, shares)]


def after(passes: list[Pass], last_code: int, baskets: MeasuredBaskets) -> list[Pass]:
    """What is left of the passes, once the pairs of the items up to `last_code` are counted."""
    if not last_code:
        return passes
    spans = ((each, each.firsts or (1, baskets.highest.code)) for each in passes)
    return [
        replace(each, firsts=(max(first, last_code + 1), last))
        for each, (first, last) in spans
        if last > last_code
    ]


def count_pass(baskets: MeasuredBaskets, each: Pass, thresholds: Table) -> Table:
    run, coded = baskets.run, baskets.coded
    conditions = [between(run, "a", each.firsts)] if each.firsts else []
    conditions += remainder_is(run, "a", each.share, each.shares)
    counted = run.subquery(
        "itemsets/counting/pairs_in_grid" if each.grid else "itemsets/counting/pairs_by_hash",
        baskets=coded,
        rows=baskets.rows(each.segments),
        keys=["segment"] * coded.segmented,
        conditions=conditions,
        codes=each.grid and baskets.highest.code,
        small_weights=each.grid and baskets.has_small_weights,
        last_first=each.firsts and each.firsts[1],
    )
    return run.step(
        "itemsets/counting/count_pairs",
        level=2,
        grid=each.grid,
        counted=counted,
        thresholds=thresholds,
        keys=["segment"] * coded.segmented,
        mass=coded.mass,
    )


def _in_grids(sizes: Sizes, highest: Highest, largest: int) -> list[Pass]:
    """One grid, or one for a few segments or first items at a time, unless mostly empty."""
    side, segments = _bits(highest.code), _segment_bits(highest)
    bits = min(2 * side + segments, largest)
    if 2 * side + segments <= largest:
        passes = [Pass(bits)]
    elif segments and 2 * side + 3 <= largest:
        spans = _spans(highest.segment, _values(largest - 2 * side))
        passes = [Pass(bits, segments=span) for span in spans]
    elif side + segments + 3 <= largest:
        spans = _spans(highest.code, _values(largest - side - segments))
        passes = [Pass(bits, firsts=span) for span in spans]
    else:
        return []
    return passes if len(passes) * 2**bits <= _COUNTERS_A_PAIR * sizes.pairs else []


def _by_segments(sizes: Sizes, highest: Highest) -> list[Pass]:
    """A few segments at a time, if their hash table then stays in the CPU's cache."""
    count = min(sizes.pairs // _PAIRS_A_PASS + 1, _MOST_PASSES)
    if not 1 < count <= highest.segment:
        return []
    spans = _spans(highest.segment, math.ceil(highest.segment / count))
    return [Pass(segments=span) for span in spans]


def _commonest_in_a_grid(sizes: Sizes, highest: Highest, largest: int) -> list[Pass]:
    """The pairs of the commonest items fill a small grid, and are a third or more of all pairs."""
    segments = _segment_bits(highest)
    head = min(_bits(highest.code) - 1, (min(largest, _bits(sizes.pairs // 4)) - segments) // 2)
    if head < _FEWEST_HEAD_BITS:
        return []
    last = min(highest.code, _values(head))
    return [Pass(2 * head + segments, firsts=(1, last)), Pass(firsts=(last + 1, highest.code))]


def _shares(sizes: Sizes, most_itemsets: int) -> int:
    """One, unless there may be more frequent pairs than the limit allows."""
    at_most = min(sizes.candidate_pairs, sizes.pairs // sizes.fewest_rows)
    if at_most <= most_itemsets:
        return 1
    return min(math.ceil(at_most / max(most_itemsets // 2, _PAIRS_A_PASS)), _MOST_PASSES)


def _cut(whole: Pass, shares: int) -> list[Pass]:
    """A grid bounds its own rows; a hash table takes a share of the first items at a time."""
    if whole.grid:
        return [whole]
    return [replace(whole, share=share, shares=shares) for share in range(shares)]


def _segment_bits(highest: Highest) -> int:
    return _bits(highest.segment) if highest.segment > 1 else 0


def _bits(values: int) -> int:
    """A group key also needs room for 0 and NULL."""
    return (values + 2).bit_length()


def _values(bits: int) -> int:
    return int(2**bits - 3)


def _spans(last: int, width: int) -> list[Span]:
    return [(first, min(first + width - 1, last)) for first in range(1, last + 1, width)]
