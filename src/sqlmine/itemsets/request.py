"""What the user asked of Apriori, checked."""

from dataclasses import dataclass

from sqlmine.arguments import Number, choice, optional_whole_number, share, whole_number
from sqlmine.baskets.codes import Threshold
from sqlmine.errors import Error
from sqlmine.limits import Limits

KINDS = ("all", "closed", "maximal", "generators")
WAYS_OF_COUNTING = ("auto", "hash", "bitmap", "projected")


@dataclass(frozen=True)
class Request:
    threshold: Threshold
    min_length: int
    max_length: int | None
    kind: str
    top_k: int | None
    counting: str
    limits: Limits

    def __post_init__(self) -> None:
        whole_number("min_length", self.min_length)
        optional_whole_number("max_length", self.max_length)
        choice("kind", self.kind, KINDS)
        choice("counting", self.counting, WAYS_OF_COUNTING)
        if self.max_length is not None and self.min_length > self.max_length:
            raise Error(f"min_length {self.min_length} is above max_length {self.max_length}.")
        if not isinstance(self.limits, Limits):
            raise Error(f"limits must be a sqlmine.Limits, not {self.limits!r}.")

    def settings(self) -> dict[str, object]:
        support, count = self.threshold.support, self.threshold.count
        return {
            "min_support": support and float(support),
            "min_count": count if count > 1 or not (support or self.top_k) else None,
            "min_length": self.min_length,
            "max_length": self.max_length,
            "kind": self.kind,
            "top_k": self.top_k,
        }

    def check_dry_run(self) -> None:
        if self.max_length is None:
            raise Error("A dry run needs max_length: only the data says when the levels end.")
        if self.counting == "projected":
            raise Error("Projected counting is sized from the data; a dry run needs another way.")


def threshold_of(
    min_support: Number | None,
    min_count: int | None,
    *,
    segmented: bool,
    kind: str,
    top_k: int | None,
) -> Threshold:
    optional_whole_number("top_k", top_k)
    if min_support is None and min_count is None:
        if top_k is None:
            raise Error(
                "Give min_support (a share of the baskets), min_count (a number), or top_k."
            )
        if kind == "maximal":
            raise Error(
                "What is maximal depends on a threshold; give min_support or min_count too."
            )
    if min_support is not None and min_count is not None and not segmented:
        raise Error("Give min_support or min_count, not both; together they apply only with by.")
    advice = "for a number of baskets, use min_count"
    return Threshold(
        None if min_support is None else share("min_support", min_support, advice=advice),
        optional_whole_number("min_count", min_count) or 1,
    )
