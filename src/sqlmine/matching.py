"""Finding the baskets that hold given itemsets, by walking their prefix tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.engine import Run, Table
from sqlmine.inputs.encoding import CodedBaskets, Coding
from sqlmine.inputs.entries import Entries
from sqlmine.inputs.keyed import keyed_baskets

_FEW_BASKETS = 5000


def walk(
    run: Run,
    levels: Sequence[object],
    baskets: object,
    carried: Sequence[str],
    *,
    valued: bool = False,
) -> str:
    """A SELECT of (node, items, carried...): each leaf of the tree with each basket that holds it."""
    # Cutting branches without leaves takes longer to plan than it saves on few baskets.
    is_small = isinstance(baskets, CodedBaskets) and 0 < (baskets.table.rows or 0) < _FEW_BASKETS
    return run.sql.fragment(
        "matching/walk",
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
    def of(cls, run: Run, itemsets: str, longest: int | None = None) -> "PrefixTree":
        """From a SELECT of (segment, codes), codes descending. A dry run must know the `longest`."""
        prefixes = run.step("matching/prefixes", itemsets=itemsets)
        table = run.step("matching/tree", prefixes=prefixes)
        run.drop(prefixes)
        depths = [depth for (depth,) in run.fetch("matching/depths", tree=table)]
        most = 1 if run.engine.executes else longest or 1
        return cls(run, table, depths or range(1, most + 1))

    def matches(
        self, depth: int, baskets: object, carried: Sequence[str], *, valued: bool = False
    ) -> str:
        levels = [
            f"(select * from {self.table} where depth = {at}{' and is_wanted' * (at == depth)}) as nodes"
            for at in range(1, depth + 1)
        ]
        return walk(self.run, levels, baskets, carried, valued=valued)

    def counts(self, baskets: CodedBaskets, value: str | None = None) -> Table:
        """One row: (segment, codes, count[, weight]).

        With `value`, also the sum of the "items" that match, or of the whole "baskets".
        """
        carried = baskets.amounts + ["value"] * (value == "baskets")
        parts = [
            {
                "depth": depth,
                "matches": self.matches(depth, baskets, carried, valued=value == "items"),
            }
            for depth in self.depths
        ]
        counts = self.run.step(
            "matching/counts", parts=parts, tree=self.table, baskets=baskets, value=value
        )
        self.run.drop(self.table)
        return counts


def value_sums(
    run: Run, entries: Entries, coding: Coding, itemsets: str, longest: int | None = None
) -> Table:
    """One row for each (segment, codes) of `itemsets`, with its count and its value."""
    tree = PrefixTree.of(run, itemsets, longest)
    used = run.step("matching/used_items", dictionary=coding.dictionary, tree=tree.table)
    baskets = keyed_baskets(run, entries, replace(coding, dictionary=used), valued=True)
    sums = tree.counts(baskets, "baskets" if entries.one_row_each else "items")
    run.drop(baskets.table)
    return sums
