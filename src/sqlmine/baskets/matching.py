"""Finding the baskets that hold given itemsets, by a walk, by projection or on bitmaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.baskets.codes import WORD_BITS, Codebook, CodedBaskets, masks_for
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import recoded
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.planes import Planes
from sqlmine.engine import Relation, Run, Subquery, Table

_FEW_BASKETS = 5000
# In the time of one step of a walk, bitmaps test this many baskets for an item.
_BITS_A_STEP = 16
# Making the bitmaps takes as long as this many steps for each item of each basket.
_STEPS_AN_ENTRY = 24
# Projecting takes more statements than a walk, which few baskets do not repay.
_BASKETS_WORTH_PROJECTING = 20_000
# Beyond so many comparisons for each basket, a walk is sooner done.
_COMPARISONS_A_BASKET = 200
_COMMONEST = masks_for(WORD_BITS)[0]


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
    value, column = ("baskets", "value") if entries.one_row_each else ("items", "amounts")
    if codebook.grouped:
        return _counts(
            run, wanted, replace(codebook.grouped.baskets, mass=BY_COUNT), value, longest
        )
    table = recoded(run, entries, codebook, [column])
    baskets = CodedBaskets(table, merged=False, mass=BY_COUNT, segmented=bool(entries.by))
    sums = _counts(run, wanted, baskets, value, longest)
    run.drop(table)
    return sums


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


def _counts(
    run: Run, wanted: Table, baskets: CodedBaskets, value: str | None, longest: int | None
) -> Table:
    """With `value`, also the sum of the "items" that match, or of the whole "baskets"."""
    if is_dense(run, wanted, baskets):
        ((last_code,),) = run.fetch("baskets/matching/highest_wanted", wanted=wanted)
        planes = Planes.of(run, baskets, last_code, value)
        counts = planes.counts(wanted)
        planes.close()
    elif run.engine.executes and (baskets.table.rows or 0) >= _BASKETS_WORTH_PROJECTING:
        counts = _count_by_projecting(run, wanted, baskets, value)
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


def _count_by_projecting(
    run: Run, wanted: Table, baskets: CodedBaskets, value: str | None
) -> Table:
    """On sparse data, most itemsets are one item with a few of the commonest. The rest walk."""
    context: dict[str, Any] = {"mask": _COMMONEST, "value": value}
    rooted = context["rooted"] = run.step("baskets/matching/rooted", wanted=wanted, **context)
    projections = run.step("baskets/matching/projections", baskets=baskets, **context)
    ((cells,),) = run.peek("baskets/matching/projected_cells", projections=projections, **context)
    if cells > _COMPARISONS_A_BASKET * (baskets.table.rows or 0):
        counts = _count_by_walking(run, wanted, baskets, value, None)
    else:
        others = run.step("baskets/matching/unrooted", wanted=wanted, rooted=rooted)
        counts = run.step(
            "baskets/matching/projected_counts",
            name="counts",
            projections=projections,
            walked=_count_by_walking(run, others, baskets, value, None) if others else None,
            mass=baskets.mass,
            **context,
        )
    run.drop(rooted, projections)
    return counts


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
