"""The sizes of the baskets, and the way of counting that suits them. Every way gives the same."""

from typing import NamedTuple

from sqlmine.baskets.codes import WORD_BITS

# Below these, making bitmaps takes longer than counting without them.
_FEW_PAIRS = 20_000
_FEW_CANDIDATES = 1000
_SHORT_BASKET = 8


class Sizes(NamedTuple):
    baskets: int
    entries: int
    pairs: int
    """Pairs of items within a basket, over all baskets."""
    longest: int
    weights: int
    """How many different ones the baskets have."""
    segments: int
    items: int
    """The most frequent items that a segment has."""
    candidate_pairs: int
    fewest_rows: int
    """A frequent pair is in at least so many rows of the baskets."""

    @property
    def mean_length(self) -> float:
        return self.entries / max(self.baskets, 1)

    @property
    def has_many_weights(self) -> bool:
        """A block of a bitmap has one weight, so its words would be mostly empty."""
        return self.weights > WORD_BITS

    @property
    def is_dense(self) -> bool:
        """Whether the bitmaps of all candidate pairs have fewer words than baskets have pairs."""
        per_segment = self.baskets / self.segments
        words = per_segment / WORD_BITS + min(self.weights, per_segment)
        return self.candidate_pairs * words < self.pairs


def way_for_pairs(sizes: Sizes | None) -> str:
    """A dry run has no sizes."""
    if sizes is None or sizes.pairs < _FEW_PAIRS or sizes.mean_length < _SHORT_BASKET:
        return "hash"
    return "bitmap" if sizes.is_dense else "hash"


def way_for_longer(sizes: Sizes | None, candidates: int | None) -> str:
    if sizes is None or candidates is None:
        return "bitmap"
    if sizes.pairs < _FEW_PAIRS:
        return "hash" if candidates < _FEW_CANDIDATES else "bitmap"
    # Projecting pays by merging baskets, and dense ones of many items are all different.
    return "bitmap" if sizes.is_dense and sizes.items > WORD_BITS else "projected"
