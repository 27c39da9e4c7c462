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


BY_COUNT = Mass("count", "baskets", ())
BY_WEIGHT = Mass("weight", "weight", ("weight",))
