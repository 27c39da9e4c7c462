"""Apriori from end to end: source, codes, levels, items."""

from typing import Any

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.baskets.baskets import Baskets, read_entries, require_baskets
from sqlmine.baskets.codes import Encoded, encode
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.matching import value_sums
from sqlmine.baskets.named_items import read_items
from sqlmine.engine import Run, Table, engine_for
from sqlmine.errors import plural
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.finder import Finder, Found
from sqlmine.itemsets.level import LevelSummary
from sqlmine.itemsets.mined import Mined
from sqlmine.itemsets.request import Request
from sqlmine.itemsets.result import Itemsets, own_columns
from sqlmine.limits import Limits
from sqlmine.results.result import named_in_script
from sqlmine.sources.bins import note_unbinned
from sqlmine.sources.types import is_exact


@named_in_script
def apriori(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    kind: str = "all",
    top_k: int | None = None,
    include: Any = None,
    exclude: Any = None,
    counting: str = "auto",
    limits: Limits | None = None,
    dry_run: bool = False,
) -> Itemsets:
    """The itemsets in at least `min_support` (a share) or `min_count` (a number) of the baskets.

    `kind` is "all", "closed", "maximal" or "generators". `top_k` keeps the most frequent, and
    needs no threshold. An itemset has every item of `include` and none of `exclude`;
    each is one item, a list of them, or one column of a source.
    With `dry_run`, nothing is scanned and the result has only `.sql` and `.steps`.
    """
    request = Request.of(
        segmented=bool(require_baskets("baskets", baskets).roles.by),
        min_support=min_support,
        min_count=min_count,
        min_length=min_length,
        max_length=max_length,
        kind=kind,
        top_k=top_k,
        counting=counting,
        limits=limits,
        dry_run=dry_run,
    )
    with Run(engine_for(baskets.source.con, dry_run=dry_run)) as run:
        include, exclude = read_items(run, "include", include), read_items(run, "exclude", exclude)
        entries = read_entries(run, baskets)
        refuse_collisions(
            entries.by.values(), own_columns(run, entries.weighted, entries.value_type)
        )
        mined, levels = find_itemsets(
            run, baskets, entries, request, Constraints.of(include, exclude, entries.item_type)
        )
        return Itemsets(
            run, mined, levels, request.settings() | {"include": include, "exclude": exclude}
        )


def find_itemsets(
    run: Run, baskets: Baskets, entries: Entries, request: Request, constraints: Constraints
) -> tuple[Mined, list[LevelSummary]]:
    encoded = encode(run, entries, request.threshold)
    note_unbinned(run, entries.edges, encoded.codebook.dictionary)
    found = Finder(run, request, encoded, constraints, entries.ancestors).find()
    names = run.step(
        "itemsets/names", dictionary=encoded.codebook.dictionary, segments=encoded.codebook.segments
    )
    itemsets = run.step(
        "itemsets/itemsets",
        chosen=found.chosen,
        names=names,
        segments=encoded.codebook.segments,
        by=entries.by,
        weighted=entries.weighted,
        top_k=request.top_k,
    )
    if entries.value_type:
        itemsets = _with_values(run, itemsets, entries, encoded, request)
    if not itemsets:
        run.note(_why_empty(run, entries, encoded, found))
    levels = {level.length: level.frequent for level in found.levels}
    supports = levels if found.has_every_subset else encoded.baskets
    mined = Mined(
        baskets,
        request,
        entries,
        itemsets,
        encoded.codebook.segments,
        encoded.codebook.dictionary,
        names,
        supports,
    )
    return mined, [level.summary for level in found.levels if level.summary.joined != 0]


def _with_values(
    run: Run, itemsets: Table, entries: Entries, encoded: Encoded, request: Request
) -> Table:
    sets = itemsets
    sums = value_sums(run, entries, encoded.codebook, sets, request.max_length)
    valued = run.step(
        "itemsets/valued", itemsets=itemsets, sums=sums, exact_value=is_exact(entries.value_type)
    )
    run.check("baskets/source_changed", scans=valued)
    return valued


def _why_empty(run: Run, entries: Entries, encoded: Encoded, found: Found) -> str:
    if not encoded.distinct_items:
        return "No itemsets: the source has no baskets with items; check the columns and where."
    if found.levels[0].frequent or entries.weighted or not found.has_every_subset:
        return "No itemset passes; lower the threshold, or relax min_length, include or exclude."
    ((item, count, baskets),) = run.peek(
        "baskets/highest_support", entries=entries, segments=encoded.codebook.segments
    )
    return (
        f'No itemset is frequent. The highest support is {count}/{baskets} ({count / baskets:.4g}): "{item}" '
        f"is in {plural(count, 'basket')}; lower the threshold."
    )
