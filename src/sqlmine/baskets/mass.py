"""What supports are measured in: baskets, or their weight."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mass:
    """All that a template needs to know about weights."""

    column: str
    """What thresholds, confidences and ranks go by."""
    total: str
    """The column of a segment that has its whole mass."""
    extra: tuple[str, ...]
    """The columns that travel beside `count`."""

    @property
    def sums(self) -> tuple[str, ...]:
        return ("count", *self.extra)

    @property
    def bounds(self) -> tuple[str, ...]:
        """The columns of a dictionary, beside `rows`, that an item's mass cannot exceed."""
        return tuple(f"most_{column}" for column in self.extra)

    @property
    def is_count(self) -> bool:
        return not self.extra

    @property
    def minimum(self) -> str:
        """The column of a segment that has the mass that a frequent itemset needs."""
        return f"min_{self.column}"

    @property
    def beside_minimum(self) -> tuple[str, ...]:
        """The other totals and thresholds of a segment."""
        others = (f"min_{column}" for column in self.sums if column != self.column)
        return ("baskets", *self.extra, *others)


BY_COUNT = Mass("count", "baskets", ())
BY_WEIGHT = Mass("weight", "weight", ("weight",))
