"""Apriori from end to end: source, codes, levels, items."""

from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.codes import Encoded, encode
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.matching import value_sums
from sqlmine.engine import Run, Table
from sqlmine.errors import plural
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.finder import Finder, Found
from sqlmine.itemsets.level import LevelSummary
from sqlmine.itemsets.mined import Mined
from sqlmine.itemsets.request import Request
from sqlmine.sources.bins import note_unbinned
from sqlmine.sources.types import is_exact


def mine(
    run: Run, baskets: Baskets, entries: Entries, request: Request, constraints: Constraints
) -> tuple[Mined, list[LevelSummary]]:
    encoded = encode(run, entries, request.threshold)
    note_unbinned(run, entries.edges, encoded.coding.dictionary)
    found = Finder(run, request, encoded, constraints, entries.ancestors).find()
    names = run.step(
        "itemsets/names", dictionary=encoded.coding.dictionary, segments=encoded.coding.segments
    )
    itemsets = run.step(
        "itemsets/itemsets",
        chosen=found.chosen,
        names=names,
        segments=encoded.coding.segments,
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
        encoded.coding.segments,
        encoded.coding.dictionary,
        names,
        supports,
    )
    return mined, [level.summary for level in found.levels if level.summary.joined != 0]


def _with_values(
    run: Run, itemsets: Table, entries: Entries, encoded: Encoded, request: Request
) -> Table:
    sets = f"select segment, codes from {itemsets}"
    sums = value_sums(run, entries, encoded.coding, sets, request.max_length)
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
        "baskets/highest_support", entries=entries, segments=encoded.coding.segments
    )
    return (
        f'No itemset is frequent. The highest support is {count}/{baskets} ({count / baskets:.4g}): "{item}" '
        f"is in {plural(count, 'basket')}; lower the threshold."
    )
