"""Counting given itemsets on bitmaps, with exact sums of weights and values."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlmine.baskets.codes import WORD_BITS, CodedBaskets, masks_if_few
from sqlmine.baskets.ranges import remainder_is
from sqlmine.engine import Run, Table

_BLOCKS_A_STATEMENT = 500_000
_BASKETS_FOR_WIDE_BLOCKS = 3 * WORD_BITS


def words_per_block(baskets_per_segment: float) -> int:
    """Wide rows spread a join's cost over more bits, but short bitmaps would be mostly padding."""
    return 8 if baskets_per_segment >= _BASKETS_FOR_WIDE_BLOCKS else 1


@dataclass(frozen=True)
class Planes:
    """A bitmap for each item, and for each binary digit of the baskets' copies, weights and values."""

    run: Run
    items: Table
    planes: Table
    blocks: int
    """In the bitmap of one item, about."""
    context: Mapping[str, Any]
    """What the templates need to know of the words and the amounts."""

    @classmethod
    def of(
        cls, run: Run, baskets: CodedBaskets, last_code: int, value: str | None = None
    ) -> "Planes":
        """For itemsets of the items up to `last_code`."""
        masks = masks_if_few(last_code, baskets.table.rows)
        alike: dict[str, Any] = {
            "masks": masks,
            "keys": [mask.name for mask in masks] or ["sorted"],
        }
        positions = run.step("baskets/matching/positions", baskets=baskets, value=value, **alike)
        ((per_segment,),) = run.peek("baskets/matching/positions_per_segment", positions=positions)
        words = words_per_block(per_segment)
        context: dict[str, Any] = {
            "words": words,
            "amounts": [*baskets.mass.sums, *["value"] * bool(value)],
            "mass": baskets.mass,
            "value": value,
            **(_type_of_sums(run, baskets, value) if value else {}),
        }
        items = run.step("baskets/matching/item_bitmaps", positions=positions, words=words)
        planes = run.step(
            "baskets/matching/planes", baskets=baskets, positions=positions, **alike, **context
        )
        run.drop(positions)
        return cls(run, items, planes, math.ceil(per_segment / words / WORD_BITS), context)

    def counts(self, wanted: Table) -> Table:
        """Each (id, segment, codes) of `wanted` with its amounts."""
        run = self.run
        cells = (wanted.rows or 1) * self.blocks
        shares = min(self.blocks, math.ceil(cells / _BLOCKS_A_STATEMENT))
        sums = run.step(
            "baskets/matching/sums",
            parts=[{"conditions": remainder_is(run, "block", at, shares)} for at in range(shares)],
            wanted=wanted,
            bitmaps=self.items,
            planes=self.planes,
            **self.context,
        )
        counts = run.step(
            "baskets/matching/totals", name="counts", wanted=wanted, sums=sums, **self.context
        )
        run.drop(sums)
        return counts

    def close(self) -> None:
        self.run.drop(self.items, self.planes)


def _type_of_sums(run: Run, baskets: CodedBaskets, value: str) -> dict[str, Any]:
    sums = run.sql.fragment("baskets/matching/value_type", baskets=baskets, value=value)
    value_type = run.columns(sums)["value"]
    decimals = re.search(r", ?(\d+)\)", value_type)
    return {"value_type": value_type, "decimals": int(decimals[1]) if decimals else 0}
