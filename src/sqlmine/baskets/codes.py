"""Baskets of small integers, which are all that mining sees.

Within a segment the item with the most rows is 1, the next 2, and so on.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlmine.baskets.mass import Mass
from sqlmine.engine import Relation, Run, Table
from sqlmine.engine.keeper import Keeper

WORD_BITS = 64
# Up to this many items, a basket is built as bit masks: faster than a list, and equal baskets merge.
_MOST_ITEMS_IN_MASKS = 3 * WORD_BITS
# More masks than one take longer to plan than they save on few rows.
_ROWS_A_BIT = 1000


@dataclass(frozen=True)
class CodedBaskets(Relation):
    """One row: (segment, items), and the `amounts`."""

    table: Table
    merged: bool
    """Equal baskets are one row, with their number in `copies`."""
    mass: Mass
    segmented: bool

    def __str__(self) -> str:
        return self.table.name

    @property
    def amounts(self) -> list[str]:
        return [*["copies"] * self.merged, *self.mass.extra]


@dataclass(frozen=True)
class Grouped:
    """Baskets that were grouped once, with all that belongs to them, for several uses."""

    baskets: CodedBaskets
    """Each is a row, with its keys, any customer, and any `value` or `amounts` of its items."""
    segments: Table
    dictionary: Table
    item_counts: Table
    as_entries: str
    """A SELECT of the entries that they stand for."""
    keeper: Keeper | None = None
    """For prepared baskets, whose tables no result may count on."""


@dataclass(frozen=True)
class Codebook:
    """What the numbers of segments and the codes of items stand for."""

    segments: Table
    """One row: (segment, the by columns); from `encode`, with totals and thresholds."""
    dictionary: Table
    """One row: (segment, value, code); a rare item has no code."""
    item_type: str
    by_types: Mapping[str, str]
    distinct_items: int | None = None
    grouped: Grouped | None = None
    """Stored baskets that have the same codes."""


class Mask(NamedTuple):
    """A word with a bit for each of the codes from `first` to `last`."""

    name: str
    first: int
    last: int


def masks_for(codes: int) -> list[Mask]:
    codes = max(codes, 1)
    return [
        Mask(f"mask_{at}", first, min(first + WORD_BITS - 1, codes))
        for at, first in enumerate(range(1, codes + 1, WORD_BITS))
    ]


def masks_if_few(codes: int | None, rows: int | None) -> list[Mask]:
    """No masks where lists are the better way to build baskets from so many rows."""
    most = min(_MOST_ITEMS_IN_MASKS, max(WORD_BITS, (rows or 0) // _ROWS_A_BIT))
    return masks_for(codes) if codes is not None and codes <= most else []


def trim(
    run: Run, baskets: CodedBaskets, cutoffs: Relation, *, deduplicate: bool = False
) -> CodedBaskets:
    """Keep the items up to each segment's `last_code`."""
    table = run.step("baskets/baskets", baskets=baskets, cutoffs=cutoffs, deduplicate=deduplicate)
    return replace(baskets, table=table)


def narrowed(run: Run, baskets: CodedBaskets, cutoffs: Relation, masks: list[Mask]) -> CodedBaskets:
    """As `trim`; but with the `masks` of the codes that are left, equal baskets become one."""
    if not masks:
        return trim(run, baskets, cutoffs)
    table = run.step(
        "baskets/grouped/merged",
        name="baskets",
        baskets=baskets,
        cutoffs=cutoffs,
        masks=masks,
        codes=masks[-1].last,
    )
    return replace(baskets, table=table, merged=True)
