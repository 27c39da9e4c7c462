"""Apriori: find the frequent itemsets level by level, by join, prune and count."""

from typing import Any

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.baskets.baskets import Baskets, has_names, read_entries, require_baskets
from sqlmine.baskets.encoding import encode, grouped_if_read_again
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.named_items import read_items
from sqlmine.engine import Phase, Run, Table, engine_for
from sqlmine.itemsets.condensed import condensed
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.counting.counter import Counter
from sqlmine.itemsets.decoding import decode
from sqlmine.itemsets.level import JOIN, Candidates, Level, LevelSummary
from sqlmine.itemsets.mined import Mined
from sqlmine.itemsets.request import Request
from sqlmine.itemsets.result import Itemsets, own_columns
from sqlmine.itemsets.search import Found, Search
from sqlmine.itemsets.top_k import most_frequent
from sqlmine.limits import Limits
from sqlmine.results.result import named_in_script
from sqlmine.sources.bins import note_unbinned

PRUNE = Phase("Prune", "Drop the candidates that have a subset which is not frequent.")


def level_by_level(search: Search) -> Level:
    """The last level, which leads to those below it."""
    counter = Counter(search)
    level = counter.frequent_items()
    if search.goes_on(level):
        level = counter.frequent_pairs(level)  # any two frequent items are a candidate
    while search.goes_on(level) and (joined := join(search.run, level)):
        candidates = prune(search.run, joined, level)
        level = counter.frequent(candidates, level)
    counter.close()
    return level


def join(run: Run, level: Level) -> Table:
    """Two frequent itemsets that differ only in their last item make a candidate."""
    length = level.length + 1
    run.begin(JOIN, length)
    return run.step("itemsets/join", level=length, frequent=level.seeds, mass=level.mass)


def prune(run: Run, joined: Table, level: Level) -> Candidates:
    """A candidate stays only if every subset one item shorter is frequent."""
    length = level.length + 1
    run.begin(PRUNE, length)
    kept = run.step(
        "itemsets/prune", level=length, joined=joined, frequent=level.seeds, mass=level.mass
    )
    run.drop(joined)
    return Candidates(kept, joined.rows)


@named_in_script
def apriori(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    min_customers: int | None = None,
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
    each is one item, a list of them, or one column of a source. A `Column` stands for all its items:
    an itemset has at least one of them, or none.
    `min_customers` is the fewest different customers, for baskets that have a `customer`.
    With `dry_run`, nothing is scanned and the result has only `.sql` and `.steps`.
    """
    request = Request.of(
        segmented=bool(require_baskets("baskets", baskets).roles.by),
        min_support=min_support,
        min_count=min_count,
        has_customers=baskets.roles.customer is not None,
        min_customers=min_customers,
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
        refuse_collisions(entries.by.values(), own_columns(run, entries))
        mined, levels = find_itemsets(
            run,
            baskets,
            entries,
            request,
            Constraints.of(
                include,
                exclude,
                entries.item_type,
                entries.item_columns,
                has_names=has_names(baskets, entries),
            ),
        )
        return Itemsets(
            run, mined, levels, request.settings() | {"include": include, "exclude": exclude}
        )


def find_itemsets(
    run: Run, baskets: Baskets, entries: Entries, request: Request, constraints: Constraints
) -> tuple[Mined, list[LevelSummary]]:
    """Items become codes, the search runs on those, and its codes become items again."""
    read = grouped_if_read_again(run, entries, request.threshold)
    coded, codebook = encode(run, read, request.threshold)
    note_unbinned(run, entries.edges, codebook.dictionary)
    search = Search.of(run, request, coded, codebook, constraints, entries.ancestors)
    if request.top_k and request.kind != "maximal":
        found = most_frequent(search, request.top_k, of_kind)
    else:
        found = of_kind(search)
    itemsets, names = decode(search, entries, read, found)
    supports = found.last.tables() if found.has_every_subset else coded
    mined = Mined(
        baskets,
        request,
        entries,
        itemsets,
        codebook.segments,
        codebook.dictionary,
        names,
        coded,
        supports,
    )
    return mined, found.last.summaries()


def of_kind(search: Search) -> Found:
    if search.request.kind == "all":
        return search.found(level_by_level(search))
    return condensed(search, level_by_level)
