"""Level 2, where any two frequent items are a candidate and there is no subset to prune by."""

from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.counting.baskets import MeasuredBaskets
from sqlmine.itemsets.counting.kept_pairs import KeptPairs
from sqlmine.itemsets.counting.pair_passes import after, count_pass, plan_pairs
from sqlmine.itemsets.guard import Guard
from sqlmine.itemsets.level import COUNT, JOIN, Candidates, Level, LevelSummary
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
    kept = KeptPairs.of(guard.search)
    run.begin(COUNT, 2)
    pairs = [_frequent_among(run, kept.tables, items)] if kept.tables else []
    guard.check_pairs_found(pairs, unlisted)
    passes = plan_pairs(baskets, guard.search.request.limits.itemsets)
    for each in after(passes, kept.last_code, baskets):
        pairs.append(count_pass(baskets, each, items.thresholds))
        guard.check_pairs_found(pairs, unlisted)
    frequent = run.step(
        "itemsets/counting/frequent_pairs",
        name="frequent",
        level=2,
        pairs=_together(run, pairs, items),
        items=items.seeds,
        related=related,
        mass=items.mass,
    )
    run.drop(*pairs)
    joined = baskets.sizes.candidate_pairs if baskets.sizes else None
    return frequent, LevelSummary.of(2, joined, joined and joined - unlisted, frequent.rows, "hash")


def _frequent_among(run: Run, counted: list[Table], items: Level) -> Table:
    return run.step(
        "itemsets/counting/kept_pairs",
        level=2,
        counted=_together(run, counted, items),
        thresholds=items.thresholds,
        mass=items.mass,
    )


def _together(run: Run, passes: list[Table], items: Level) -> Relation:
    if len(passes) == 1:
        return passes[0]
    return run.subquery("itemsets/counting/all_passes", passes=passes, mass=items.mass)
