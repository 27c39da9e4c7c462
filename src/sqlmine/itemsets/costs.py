"""Choosing among equivalent ways of counting, from the sizes of the data.

The constants are nanoseconds on one core, fitted to the benchmark's inputs; only ratios matter.
"""

import math
from typing import Any, NamedTuple

from sqlmine.inputs.encoding import WORD_BITS

_PAIR_IN_GRID = 20
_PAIR_IN_HASH_TABLE = 55
_TREE_STEP = 45
_BITMAP_ENTRY = 60
_BITMAP_WORD = 10
_PROJECTED_ENTRY = 25
_PROJECTED_WORD = 18
_STATEMENT = 4_000_000
_LARGEST_GRID_BITS = 24
_ENTRY_SCAN = 4
_GRID_CELL = 7
_LEVELS_LEFT = 4
_BASKETS_FOR_WIDE_BLOCKS = 16 * WORD_BITS
_WHOLE: dict[str, Any] = {"segments": None, "firsts": None}


class Sizes(NamedTuple):
    baskets: int
    entries: int
    pairs: int
    """Pairs of items within a basket, over all baskets."""
    longest: int
    weights: int
    segments: int
    codes: int
    """The highest code of a frequent item."""
    candidate_pairs: int

    @property
    def words(self) -> float:
        """The length of one itemset's bitmap."""
        per_segment = self.baskets / self.segments
        return per_segment / WORD_BITS + min(self.weights, per_segment)


def way_for_pairs(sizes: Sizes, *, is_last: bool) -> str:
    by_hash = sizes.pairs * _PAIR_IN_GRID
    # Bitmaps that later levels use too are not charged to this one.
    by_bitmap = sizes.candidate_pairs * (sizes.words * _BITMAP_WORD + 200) + is_last * (
        sizes.entries * _BITMAP_ENTRY + 2 * _STATEMENT
    )
    return "bitmap" if by_bitmap < by_hash else "hash"


def way_for_longer(
    sizes: Sizes, length: int, candidates: int, *, is_last: bool, has_bitmaps: bool
) -> str:
    levels_left = 1 if is_last else _LEVELS_LEFT
    masks = math.ceil(min(sizes.codes, math.sqrt(candidates) * 4 + 1) / WORD_BITS)
    on_bitmaps = 2 * candidates * sizes.words * _BITMAP_WORD * levels_left
    make_bitmaps = 0 if has_bitmaps else sizes.entries * _BITMAP_ENTRY + length * _STATEMENT
    project = (
        sizes.entries * (_PROJECTED_ENTRY + masks * _PROJECTED_WORD) + (length + 3) * _STATEMENT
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


def words_per_block(baskets_per_segment: float) -> int:
    """Wide rows spread a join's cost over more bits, but short bitmaps would be mostly padding."""
    return 8 if baskets_per_segment >= _BASKETS_FOR_WIDE_BLOCKS else 1


def pair_passes(
    sizes: Sizes | None, memory_limit: int | None
) -> tuple[int | None, list[dict[str, Any]]]:
    """The bits of a grid with a counter for every pair, and the ranges that each fit it.

    A pass covers some segments, or some first items of every pair. No bits means a hash table.
    """
    hashed: tuple[None, list[dict[str, Any]]] = (None, [_WHOLE | {"codes": None}])
    if sizes is None or memory_limit is None:
        return hashed
    # A counter takes up to 32 bytes in each thread.
    largest = min(_LARGEST_GRID_BITS, max(16, (memory_limit // 128).bit_length() - 1))
    side, segments = _bits(sizes.codes), _bits(sizes.segments) if sizes.segments > 1 else 0
    bits = min(2 * side + segments, largest)
    passes: list[dict[str, Any]]
    if 2 * side + segments <= largest:
        passes = [{}]
    elif segments and 2 * side + 3 <= largest:
        passes = [{"segments": span} for span in _spans(sizes.segments, largest - 2 * side)]
    elif side + segments + 3 <= largest:
        passes = [{"firsts": span} for span in _spans(sizes.codes, largest - side - segments)]
    else:
        return hashed
    saving = sizes.pairs * (_PAIR_IN_HASH_TABLE - _PAIR_IN_GRID)
    a_pass = sizes.entries * _ENTRY_SCAN + _STATEMENT / 4
    # The pairs of the commonest items alone fill a small grid, and are a third or more of all pairs.
    head = min(side - 1, (largest - segments) // 2, (_bits(sizes.pairs // 4) - segments) // 2)
    options: list[tuple[float, int | None, list[dict[str, Any]]]] = [
        (0, *hashed),
        (
            saving - len(passes) * (2**bits * _GRID_CELL + a_pass),
            bits,
            [_WHOLE | {"codes": sizes.codes} | each for each in passes],
        ),
    ]
    if head > 7:
        split: list[dict[str, Any]] = [
            {"codes": sizes.codes, "firsts": (1, 2**head - 3)},
            {"codes": None, "firsts": (2**head - 2, sizes.codes)},
        ]
        cells = 2 * head + segments
        options.append(
            (saving / 3 - 2**cells * _GRID_CELL - a_pass, cells, [_WHOLE | each for each in split])
        )
    return max(options, key=lambda option: option[0])[1:]


def _bits(values: int) -> int:
    """A group key also needs room for 0 and NULL."""
    return (values + 2).bit_length()


def _spans(last: int, bits: int) -> list[tuple[int, int]]:
    width = 2**bits - 3
    return [(first, min(first + width - 1, last)) for first in range(1, last + 1, width)]
