"""The shares to try as thresholds for the `top_k` itemsets. Any would do; these save climbs."""

from dataclasses import dataclass
from fractions import Fraction

# Small steps at first, where dense data gains itemsets fastest.
_HIGH_BIDS = tuple(Fraction(tenths, 10) for tenths in (9, 7, 5, 3))
_LOWEST_BID = Fraction(1, 10**12)


@dataclass(frozen=True)
class Bid:
    share: Fraction
    was_near: bool = False

    @classmethod
    def opening(cls, highest: float | None) -> "Bid":
        bid = cls(_HIGH_BIDS[0])
        while highest is not None and bid.share > highest:
            bid = bid.lowered(found=0)
        return bid

    def lowered(self, found: float) -> "Bid":
        """After a climb that `found` such a part of the itemsets."""
        if high := [share for share in _HIGH_BIDS if share < self.share]:
            return Bid(high[0])
        if self.share < _LOWEST_BID:
            return Bid(Fraction(0))
        # On sparse data itemsets grow a little faster than the threshold falls.
        is_near = found > 0.4 and not self.was_near
        kept = 0.9 * found if is_near else 1 / 3
        return Bid(Fraction(f"{float(self.share) * kept:.2g}"), is_near)
