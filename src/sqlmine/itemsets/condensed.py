"""Closed and maximal itemsets."""

from itertools import pairwise

from sqlmine.engine import Run, Table
from sqlmine.itemsets.level import Level


def among_frequent(run: Run, levels: list[Level], kind: str) -> dict[int, Table]:
    """From levels that list every frequent itemset: drop those that a longer one stands for."""
    kept = {
        level.length: run.step(
            "itemsets/unextended",
            name=kind,
            level=level.length,
            frequent=level.frequent,
            longer=longer.frequent,
            kind=kind,
        )
        for level, longer in pairwise(levels)
    }
    return kept | {levels[-1].length: levels[-1].frequent}


def from_generators(
    run: Run, levels: list[Level], segments: Table, kind: str, *, weighted: bool
) -> Table:
    """From levels that grew only generators: every closed itemset is the closure of one.

    This reads no basket, and on dense data the generators are a small part of all itemsets.
    """
    closures = []
    extensions: Table | None = None
    for length, generators in enumerate([segments, *(level.seeds for level in levels)]):
        if length and not generators:
            break
        shorter = extensions
        extensions = run.step(
            "itemsets/extensions",
            level=length,
            generators=generators,
            shorter=shorter,
            longer=levels[length].frequent if length < len(levels) else None,
        )
        closures.append(
            run.step(
                "itemsets/closures",
                level=length,
                generators=generators,
                extensions=extensions,
                kind=kind,
                weighted=weighted,
            )
        )
        if shorter is not None:
            run.drop(shorter)
    distinct = run.step(
        "itemsets/distinct_closures", name=kind, closures=closures, weighted=weighted
    )
    run.drop(*closures)
    return distinct
