"""What the user asked of `affinities`, checked."""

from dataclasses import dataclass, replace

from sqlmine.arguments import (
    Number,
    choice,
    exact,
    flag,
    optional_whole_number,
    share,
    whole_number,
)
from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.customers import customer_floor
from sqlmine.errors import Error
from sqlmine.itemsets.request import Request
from sqlmine.limits import Limits
from sqlmine.wording import either, option

MAX_LENGTH, MIN_RATIO, MIN_COUNT, MIN_CUSTOMERS, MAX_P = 3, 1.5, 10, 10, 0.05
"""The defaults."""
_LONGEST = 20


@dataclass(frozen=True)
class AffinityRequest:
    top: int | None
    apart: bool
    max_length: int
    min_ratio: float
    min_count: int
    min_customers: int | None
    max_p: float
    across: str | None
    within: str | None
    counting: Request
    """What is asked of Apriori, which counts the sets."""

    @classmethod
    def of(
        cls,
        baskets: Baskets,
        *,
        top: int | None,
        apart: bool,
        max_length: int,
        min_ratio: Number,
        min_count: int,
        min_customers: int | None,
        max_p: Number,
        across: str | None,
        within: str | None,
        limits: Limits | None,
    ) -> "AffinityRequest":
        if baskets.roles.weight is not None:
            raise Error(
                "Affinities are tested on numbers of baskets, which weights are not; "
                f"leave out {option('weight')}."
            )
        if across is not None and within is not None:
            raise Error(f"Give {option('across')} or {option('within')}, not both.")
        longest = whole_number("max_length", max_length, least=2)
        if longest > _LONGEST:
            raise Error(f"{option('max_length')} must be at most {_LONGEST}, not {longest}.")
        if (ratio := exact("min_ratio", min_ratio)) < 1:
            raise Error(
                f"{option('min_ratio')} must be at least 1, not {min_ratio}; with "
                f"{option('apart', True)}, 2 means half of what is expected."
            )
        has_customers = baskets.roles.customer is not None
        if has_customers and min_customers is None:
            min_customers = MIN_CUSTOMERS
        top, apart = optional_whole_number("top", top), flag("apart", apart)
        longest = 2 if apart else longest
        return cls(
            top,
            apart,
            longest,
            float(ratio),
            whole_number("min_count", min_count),
            customer_floor(min_customers, has_customers=has_customers),
            float(share("max_p", max_p)),
            _level("across", across, baskets),
            _level("within", within, baskets),
            replace(Request.of(min_count=1, limits=limits), ways_out=_ways_out(top, longest)),
        )

    @classmethod
    def usual(cls) -> "AffinityRequest":
        """All the sets that pass the default floors."""
        floors = (MAX_LENGTH, MIN_RATIO, MIN_COUNT, None, MAX_P)
        return cls(None, False, *floors, None, None, Request.of(min_count=1))

    @property
    def level(self) -> str | None:
        """The level of the taxonomy that sets must span, or stay inside."""
        return self.across or self.within

    def settings(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "counting"}


def _ways_out(top: int | None, longest: int) -> tuple[str, ...]:
    fewer = f"set {'a lower ' * bool(top)}{option('top')}"
    shorter = [f"set a lower {option('max_length')}"] * (longest > 2)
    return (fewer, *shorter, f"raise {option('min_count')}")


def _level(name: str, level: object, baskets: Baskets) -> str | None:
    if level is None:
        return None
    taxonomy = baskets.taxonomy
    if taxonomy is None:
        raise Error(
            f"{option(name)} needs the items' categories; give them with "
            f"{either('with_taxonomy', '--taxonomy')}."
        )
    first = 0 if taxonomy.at is None else taxonomy.levels.index(taxonomy.at) + 1
    if not taxonomy.levels[first:]:
        raise Error(
            f"{option(name)} needs a level of the taxonomy that is wider than {option('at')}."
        )
    return choice(name, level, taxonomy.levels[first:])
