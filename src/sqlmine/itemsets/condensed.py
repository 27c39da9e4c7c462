"""Generators, closed itemsets and maximal itemsets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from sqlmine.engine import Phase, Run, Table
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.search import Found, Search

GENERATORS = Phase("Generators", "Grow only the itemsets that are rarer than all their subsets.")
CLOSURES = Phase("Closures", "Add to each generator the items that are in all of its baskets.")
CONDENSE = Phase("Condense", "Drop the itemsets that a longer frequent itemset stands for.")

# Up to this length, listing every frequent itemset is no dearer than finding closures.
_SHORT = 4

LevelLoop = Callable[[Search], Level]


def condensed(search: Search, level_by_level: LevelLoop) -> Found:
    generators = search.narrowed(partial(_grow_only_generators, search.run))
    if search.request.kind == "generators":
        return search.found(level_by_level(generators))
    if found := _by_closures(generators, level_by_level):
        return found
    last = level_by_level(search)
    return search.found(last, _unextended(search, last))


def _grow_only_generators(run: Run, level: Level) -> Level:
    if not level.seeds:
        return level
    run.begin(GENERATORS, level.length)
    seeds = run.step("itemsets/condensed/generators", level=level.length, frequent=level.seeds)
    return replace(level, seeds=seeds)


def _unextended(search: Search, last: Level) -> dict[int, Table]:
    """From levels that list every frequent itemset."""
    run, kind = search.run, search.request.kind
    run.begin(CONDENSE)
    return last.tables() | {
        level.length: run.step(
            "itemsets/condensed/unextended",
            name=kind,
            level=level.length,
            frequent=level.frequent,
            longer=longer.frequent,
            kind=kind,
        )
        for level, longer in pairwise(last.from_first())
        if longer.frequent
    }


def _by_closures(search: Search, level_by_level: LevelLoop) -> Found | None:
    """None where a closure can be an itemset that is not allowed: too long, or of a category."""
    run, most = search.run, search.request.max_length
    if search.ancestors or not run.engine.executes or (most is not None and most <= _SHORT):
        return None
    last = level_by_level(search)
    if last.length == most and last.seeds:
        return None
    closed = _closures(search, last)
    if most is not None and run.fetch("itemsets/condensed/longest", itemsets=closed)[0][0] > most:
        return None
    return Found(search.allowed(closed), last, has_every_subset=False)


def _closures(search: Search, last: Level) -> Table:
    """From levels that grew only generators: every closed itemset is the closure of one.

    This reads no basket, and on dense data the generators are a small part of all itemsets.
    """
    run, kind, frequent = search.run, search.request.kind, last.tables()
    run.begin(CLOSURES)
    close = partial(run.step, "itemsets/condensed/closures", kind=kind, mass=last.mass)
    empty = run.subquery(
        "itemsets/condensed/empty_itemsets", segments=search.codebook.segments, mass=last.mass
    )
    extensions = run.step("itemsets/condensed/first_extensions", items=frequent[1])
    closures = [close(level=0, generators=empty, extensions=extensions)]
    for level in (level for level in last.from_first() if level.seeds):
        shorter = extensions
        extensions = run.step(
            "itemsets/condensed/extensions",
            level=level.length,
            generators=level.seeds,
            shorter=shorter,
            longer=frequent.get(level.length + 1),
        )
        closures.append(close(level=level.length, generators=level.seeds, extensions=extensions))
        run.drop(shorter)
    distinct = run.step(
        "itemsets/condensed/distinct_closures", name=kind, closures=closures, mass=last.mass
    )
    run.drop(extensions, *closures)
    return distinct
