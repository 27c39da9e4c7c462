"""Level 2, where any two frequent items are a candidate and there is no subset to prune by."""

from sqlmine.baskets.ranges import between, remainder_is
from sqlmine.engine import Run, Table
from sqlmine.itemsets.counting.baskets import MeasuredBaskets
from sqlmine.itemsets.counting.pair_passes import Pass, plan_pairs
from sqlmine.itemsets.guard import Guard
from sqlmine.itemsets.level import JOIN, Candidates, Level, LevelSummary
from sqlmine.itemsets.search import Search


def related_pairs(search: Search, items: Level) -> Table | None:
    """An item and its own category are no candidate."""
    if search.ancestors is None:
        return None
    return search.run.step(
        "itemsets/counting/related",
        ancestors=search.ancestors,
        items=items.seeds,
        dictionary=search.codebook.dictionary,
    )


def join_items(
    run: Run, baskets: MeasuredBaskets, items: Level, related: Table | None
) -> Candidates:
    """Only bitmaps need the candidate pairs in a table."""
    run.begin(JOIN, 2)
    table = run.step(
        "itemsets/counting/candidate_pairs",
        name="join",
        level=2,
        items=items.seeds,
        related=related,
        mass=items.mass,
    )
    return Candidates(table, baskets.sizes.candidate_pairs if baskets.sizes else None)


def hash_pairs(
    guard: Guard, baskets: MeasuredBaskets, items: Level, related: Table | None
) -> tuple[Table, LevelSummary]:
    """Counted in passes, so that too many pairs are noticed long before all are stored."""
    run, unlisted = baskets.run, (related and related.rows) or 0
    pairs: list[Table] = []
    for each in plan_pairs(baskets, guard.search.request.limits.itemsets):
        pairs.append(_count_pass(baskets, each, items))
        guard.check_pairs_found(pairs, unlisted)
    frequent = run.step(
        "itemsets/counting/frequent_pairs",
        name="frequent",
        level=2,
        pairs=run.subquery("itemsets/counting/all_passes", passes=pairs, mass=items.mass)
        if len(pairs) > 1
        else pairs[0],
        items=items.seeds,
        related=related,
        mass=items.mass,
    )
    run.drop(*pairs)
    joined = baskets.sizes.candidate_pairs if baskets.sizes else None
    return frequent, LevelSummary.of(2, joined, joined and joined - unlisted, frequent.rows, "hash")


def _count_pass(baskets: MeasuredBaskets, each: Pass, items: Level) -> Table:
    run, coded = baskets.run, baskets.coded
    conditions = [between(run, "a", each.firsts)] if each.firsts else []
    conditions += remainder_is(run, "a", each.share, each.shares)
    counted = run.subquery(
        "itemsets/counting/pairs_in_grid" if each.grid else "itemsets/counting/pairs_by_hash",
        baskets=coded,
        rows=baskets.rows(each.segments),
        keys=["segment"] * coded.segmented,
        conditions=conditions,
        codes=each.grid and baskets.highest.code,
        last_first=each.firsts and each.firsts[1],
    )
    return run.step(
        "itemsets/counting/count_pairs",
        level=2,
        grid=each.grid,
        counted=counted,
        thresholds=items.thresholds,
        keys=["segment"] * coded.segmented,
        mass=items.mass,
    )
