"""What the user asked of Apriori, checked."""

from dataclasses import dataclass

from sqlmine.arguments import Number, choice, optional_whole_number, share, whole_number
from sqlmine.baskets.customers import customer_floor
from sqlmine.baskets.guess import Threshold
from sqlmine.errors import Error
from sqlmine.limits import Limits
from sqlmine.wording import option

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
    min_customers: int | None
    ways_out: tuple[str, ...] = ()
    """What to advise at a limit, where the user's call has other options than `apriori`."""

    @classmethod
    def of(
        cls,
        *,
        segmented: bool = False,
        has_customers: bool = False,
        min_customers: int | None = None,
        min_support: Number | None = None,
        min_count: int | None = None,
        min_length: int = 1,
        max_length: int | None = None,
        kind: str = "all",
        top_k: int | None = None,
        counting: str = "auto",
        limits: Limits | None = None,
        dry_run: bool = False,
    ) -> "Request":
        top_k, kind = optional_whole_number("top_k", top_k), choice("kind", kind, KINDS)
        if min_support is None and min_count is None:
            _allow_no_threshold(kind, top_k)
        threshold = _threshold(min_support, min_count, segmented=segmented)
        shortest = whole_number("min_length", min_length)
        longest = optional_whole_number("max_length", max_length)
        if longest is not None and shortest > longest:
            raise Error(
                f"{option('min_length')} {shortest} is above {option('max_length')} {longest}."
            )
        counting = choice("counting", counting, WAYS_OF_COUNTING)
        if dry_run:
            _allow_dry_run(longest, counting)
        customers = customer_floor(min_customers, has_customers=has_customers)
        if customers and (top_k or kind == "maximal"):
            raise Error(
                f"{option('min_customers')} drops itemsets after the search, so what is left "
                f"would not be the {'most frequent' if top_k else 'maximal'} ones; leave out "
                f"{option('top_k') if top_k else option('kind')}, or {option('filter')} the "
                "result by its customers."
            )
        return cls(threshold, shortest, longest, kind, top_k, counting, _limits(limits), customers)

    def settings(self) -> dict[str, object]:
        support, count = self.threshold.support, self.threshold.count
        return {
            "min_support": support and float(support),
            "min_count": count if count > 1 or not (support or self.top_k) else None,
            "min_customers": self.min_customers,
            "min_length": self.min_length,
            "max_length": self.max_length,
            "kind": self.kind,
            "top_k": self.top_k,
        }


def _threshold(min_support: Number | None, min_count: int | None, *, segmented: bool) -> Threshold:
    if min_support is not None and min_count is not None and not segmented:
        raise Error(
            f"Give {option('min_support')} or {option('min_count')}, not both; "
            f"together they apply only with {option('by')}."
        )
    advice = f"for a number of baskets, use {option('min_count')}"
    return Threshold(
        None if min_support is None else share("min_support", min_support, advice=advice),
        optional_whole_number("min_count", min_count) or 1,
    )


def _allow_no_threshold(kind: str, top_k: int | None) -> None:
    support, count = option("min_support"), option("min_count")
    if top_k is None:
        raise Error(
            f"Give {support} (a share of the baskets), {count} (a number), or {option('top_k')}."
        )
    if kind == "maximal":
        raise Error(f"What is maximal depends on a threshold; give {support} or {count} too.")


def _allow_dry_run(max_length: int | None, counting: str) -> None:
    if max_length is None:
        raise Error(
            f"A dry run needs {option('max_length')}: only the data says when the levels end."
        )
    if counting == "projected":
        raise Error("Projected counting is sized from the data; a dry run needs another way.")


def _limits(limits: object) -> Limits:
    limits = limits or Limits()
    if not isinstance(limits, Limits):
        raise Error(f"{option('limits')} must be a sqlmine.Limits, not {limits!r}.")
    return limits
