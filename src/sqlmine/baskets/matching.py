"""Finding the baskets that hold given itemsets, by walking their prefix tree, or on bitmaps."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.baskets.codes import WORD_BITS, Codebook, CodedBaskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import recoded
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.ranges import remainder_is
from sqlmine.engine import Relation, Run, Subquery, Table

_FEW_BASKETS = 5000
# In the time of one step of a walk, bitmaps test this many baskets for an item.
_BITS_A_STEP = 16
# Making the bitmaps takes as long as this many steps for each item of each basket.
_STEPS_AN_ENTRY = 24
_BLOCKS_A_STATEMENT = 500_000
_BASKETS_FOR_WIDE_BLOCKS = 3 * WORD_BITS


def count_itemsets(
    run: Run, itemsets: Relation, baskets: CodedBaskets, longest: int | None = None
) -> Table:
    """The count, and any weight, of each (segment, codes), codes descending.

    A dry run must know the `longest` of them.
    """
    return _counts(
        run, run.step("baskets/matching/wanted", itemsets=itemsets), baskets, None, longest
    )


def value_sums(
    run: Run, entries: Entries, codebook: Codebook, itemsets: Relation, longest: int | None = None
) -> Table:
    """As `count_itemsets`, with each itemset's `value` in place of its weight.

    The entries must be grouped.
    """
    wanted = run.step("baskets/matching/wanted", itemsets=itemsets)
    used = run.step("baskets/matching/used_items", dictionary=codebook.dictionary, wanted=wanted)
    value, column = ("baskets", "value") if entries.one_row_each else ("items", "amounts")
    table = recoded(run, entries, replace(codebook, dictionary=used), [column])
    baskets = CodedBaskets(table, merged=False, mass=BY_COUNT, segmented=bool(entries.by))
    sums = _counts(run, wanted, baskets, value, longest)
    run.drop(table)
    return sums


def words_per_block(baskets_per_segment: float) -> int:
    """Wide rows spread a join's cost over more bits, but short bitmaps would be mostly padding."""
    return 8 if baskets_per_segment >= _BASKETS_FOR_WIDE_BLOCKS else 1


def walk(
    run: Run,
    levels: Sequence[Relation],
    baskets: Relation,
    carried: Sequence[str],
    *,
    valued: bool = False,
) -> Subquery:
    """Rows of (node, items, carried...): each leaf of the tree with each basket that holds it."""
    # Cutting branches without leaves takes longer to plan than it saves on few baskets.
    is_small = isinstance(baskets, CodedBaskets) and 0 < (baskets.table.rows or 0) < _FEW_BASKETS
    return run.subquery(
        "baskets/matching/walk",
        levels=levels,
        baskets=baskets,
        carried=carried,
        valued=valued,
        is_small=is_small,
    )


@dataclass(frozen=True)
class PrefixTree:
    run: Run
    table: Table
    depths: Sequence[int]
    """The lengths that the given itemsets have."""

    @classmethod
    def of(cls, run: Run, itemsets: Relation, longest: int | None = None) -> "PrefixTree":
        """From rows of (segment, codes), codes descending. A dry run must know the `longest`."""
        prefixes = run.step("baskets/matching/prefixes", itemsets=itemsets)
        table = run.step("baskets/matching/tree", prefixes=prefixes)
        run.drop(prefixes)
        depths = [depth for (depth,) in run.fetch("baskets/matching/depths", tree=table)]
        most = 1 if run.engine.executes else longest or 1
        return cls(run, table, depths or range(1, most + 1))

    def matches(
        self, depth: int, baskets: Relation, carried: Sequence[str], *, valued: bool = False
    ) -> Subquery:
        levels = [
            self.run.subquery(
                "baskets/matching/nodes", tree=self.table, depth=at, are_leaves=at == depth
            )
            for at in range(1, depth + 1)
        ]
        return walk(self.run, levels, baskets, carried, valued=valued)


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
    def of(cls, run: Run, baskets: CodedBaskets, value: str | None = None) -> "Planes":
        positions = run.step("baskets/matching/positions", baskets=baskets, value=value)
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
            "baskets/matching/planes", baskets=baskets, positions=positions, **context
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


def _counts(
    run: Run, wanted: Table, baskets: CodedBaskets, value: str | None, longest: int | None
) -> Table:
    """With `value`, also the sum of the "items" that match, or of the whole "baskets"."""
    if is_dense(run, wanted, baskets):
        planes = Planes.of(run, baskets, value)
        counts = planes.counts(wanted)
        planes.close()
    else:
        counts = _count_by_walking(run, wanted, baskets, value, longest)
    run.drop(wanted)
    return counts


def is_dense(run: Run, wanted: Table, baskets: CodedBaskets) -> bool:
    """Whether bitmaps find these itemsets sooner than a walk."""
    return any(
        steps > cells / _BITS_A_STEP + entries * _STEPS_AN_ENTRY
        for entries, steps, cells in run.peek(
            "baskets/matching/density", wanted=wanted, baskets=baskets
        )
    )


def _count_by_walking(
    run: Run, wanted: Table, baskets: CodedBaskets, value: str | None, longest: int | None
) -> Table:
    tree = PrefixTree.of(run, wanted, longest)
    carried = baskets.amounts + ["value"] * (value == "baskets")
    parts = [
        {"depth": depth, "matches": tree.matches(depth, baskets, carried, valued=value == "items")}
        for depth in tree.depths
    ]
    counts = run.step(
        "baskets/matching/counts", parts=parts, tree=tree.table, baskets=baskets, value=value
    )
    run.drop(tree.table)
    return counts


def _type_of_sums(run: Run, baskets: CodedBaskets, value: str) -> dict[str, Any]:
    sums = run.sql.fragment("baskets/matching/value_type", baskets=baskets, value=value)
    value_type = run.columns(sums)["value"]
    decimals = re.search(r", ?(\d+)\)", value_type)
    return {"value_type": value_type, "decimals": int(decimals[1]) if decimals else 0}
