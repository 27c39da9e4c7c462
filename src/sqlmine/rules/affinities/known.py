"""The findings among sets that are already counted, as those of a result are.

No basket is read. The items' totals give the mean and the variance of the baskets' sizes, which is
all that the model of chance needs for a single band. The items stand for their own codes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.constraints import Constraints
from sqlmine.rules.affinities.judge import Judge
from sqlmine.rules.affinities.model import Chance
from sqlmine.rules.affinities.request import MAX_LENGTH, AffinityRequest
from sqlmine.sources.types import UNKNOWN


@dataclass(frozen=True)
class _KnownCounts(Chance):
    sets: Table

    def _count_in_bands(self, sets: Relation, length: int) -> Relation:
        if length == 1:
            return self.run.subquery("rules/affinities/known/singles", items=self.band_items)
        return self.run.subquery("rules/affinities/known/counts", sets=self.sets, length=length)


def findings_among(
    run: Run, sets: Relation, totals: Relation, by: Sequence[str], *, is_table: bool
) -> Relation:
    """Rows of (segment, codes, strength, id), as `affinities` judges by default.

    `sets` has (the by columns, items, count, baskets, id), for two to `MAX_LENGTH` items. A set
    without an `id` is known only as a part of others. `totals` are those of `count_items`.
    """
    model, request = _model(run, sets, totals, by, is_table=is_table), AffinityRequest.usual()
    anything = Constraints.of(None, None, UNKNOWN)
    judge = Judge(run, request, model.families, anything, None, None, None, None)

    def passing(tested: Table, length: int) -> Table:
        listed = run.step("rules/affinities/known/listed", tested=tested)
        return judge.passing(listed, length)

    counts = run.subquery("rules/affinities/known/counts", sets=model.sets, length=2)
    pairs = model.expected_pairs(counts, ("id", "count"))
    if not is_table:
        pairs = run.subquery("rules/affinities/known/in_own_baskets", pairs=pairs, model=model)
    tested = judge.tested(pairs, 2)
    found = passing(tested, 2)
    for length in range(3, MAX_LENGTH + 1):
        promising = run.step(
            "rules/affinities/known/promising", sets=model.sets, shorter=tested, length=length
        )
        tested = judge.tested(model.expected_longer(promising, length), length)
        longer = run.subquery(
            "rules/affinities/known/sure_kits", sets=passing(tested, length), promising=promising
        )
        found = run.step("rules/affinities/with_longer", shorter=found, longer=longer)
    return run.subquery("rules/affinities/known/findings", found=found, sets=model.sets)


def _model(
    run: Run, sets: Relation, totals: Relation, by: Sequence[str], *, is_table: bool
) -> _KnownCounts:
    segments = run.step("rules/affinities/known/segments", sets=sets, by=by)
    numbered = run.step("rules/affinities/known/sets", sets=sets, segments=segments, by=by)
    items = run.step("rules/affinities/known/items", totals=totals, segments=segments, by=by)
    bands = run.step(
        "rules/affinities/one_band" if is_table else "rules/affinities/known/band",
        items=items,
        segments=segments,
        longest=MAX_LENGTH,
    )
    families = run.step(
        "rules/affinities/families", items=items, segments=segments, longest=MAX_LENGTH
    )
    return _KnownCounts(run, items, bands, families, numbered)
