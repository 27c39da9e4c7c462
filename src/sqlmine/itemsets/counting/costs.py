"""Choosing among equivalent ways of counting, from the sizes of the data.

The constants are nanoseconds on one core, fitted to the benchmark's inputs; only ratios matter.
"""

import math
from typing import NamedTuple

from sqlmine.baskets.codes import WORD_BITS

PAIR_IN_GRID = 20
PAIR_IN_CACHE = 30
PAIR_IN_HASH_TABLE = 55
_TREE_STEP = 45
_BITMAP_ENTRY = 60
_BITMAP_WORD = 10
_PROJECTED_ENTRY = 25
_PROJECTED_WORD = 18
STATEMENT = 4_000_000
ENTRY_SCAN = 4
GRID_CELL = 12
_LEVELS_LEFT = 4


class Sizes(NamedTuple):
    baskets: int
    entries: int
    pairs: int
    """Pairs of items within a basket, over all baskets."""
    longest: int
    weights: int
    segments: int
    codes: int
    """No basket holds a higher code."""
    candidate_pairs: int
    fewest_rows: int
    """A frequent pair is in at least so many rows of the baskets."""

    @property
    def words(self) -> float:
        """The length of one itemset's bitmap."""
        per_segment = self.baskets / self.segments
        return per_segment / WORD_BITS + min(self.weights, per_segment)


def way_for_pairs(sizes: Sizes, *, is_last: bool) -> str:
    by_hash = sizes.pairs * PAIR_IN_GRID
    # Bitmaps that later levels use too are not charged to this one.
    by_bitmap = sizes.candidate_pairs * (sizes.words * _BITMAP_WORD + 200) + is_last * (
        sizes.entries * _BITMAP_ENTRY + 2 * STATEMENT
    )
    return "bitmap" if by_bitmap < by_hash else "hash"


def way_for_longer(
    sizes: Sizes, length: int, candidates: int, *, is_last: bool, has_bitmaps: bool
) -> str:
    levels_left = 1 if is_last else _LEVELS_LEFT
    masks = math.ceil(min(sizes.codes, math.sqrt(candidates / sizes.segments) * 4 + 1) / WORD_BITS)
    on_bitmaps = 2 * candidates * sizes.words * _BITMAP_WORD * levels_left
    make_bitmaps = 0 if has_bitmaps else sizes.entries * _BITMAP_ENTRY + length * STATEMENT
    project = (
        sizes.entries * (_PROJECTED_ENTRY + masks * _PROJECTED_WORD) + (length + 3) * STATEMENT
    )
    # A projected bitmap covers only the baskets of one item, and merging shrinks those severalfold.
    density = sizes.entries / max(sizes.baskets * sizes.codes, 1)
    costs = {
        "hash": sizes.pairs
        * (length - 1)
        * _TREE_STEP
        * levels_left
        * (1 + density * sizes.longest),
        "bitmap": make_bitmaps + on_bitmaps,
        "projected": project + on_bitmaps * density / 3,
    }
    return min(costs, key=costs.__getitem__)
