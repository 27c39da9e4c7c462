"""Phase 3: counting the candidates' rows, and choosing among those that are dense."""

from dataclasses import dataclass

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.clusters.table import Coded
from sqlmine.engine import Run, Table


@dataclass(frozen=True)
class Validated:
    sides: Table
    dense: Table
    """Every candidate that is a cluster."""
    chosen: Table
    profiles: Table
    covered: int
    """The rows that are in a chosen cluster."""


def validate(
    run: Run, table: Coded, summaries: Summaries, regions: Table, options: Options
) -> Validated:
    sides = run.step(
        "clusters/sides",
        regions=regions,
        twins=summaries.twins,
        domains=table.domains,
        min_share=options.min_share,
    )
    matches = _matches(run, table, sides, sorted(summaries.self_joins))
    dense = clusters = run.step(
        "clusters/validated",
        sides=sides,
        matches=matches,
        alpha=options.alpha,
        uniform=options.uniform,
        min_share=options.min_share,
    )
    if not options.best:
        clusters = _first(run, clusters, options.max_clusters)
    profiles = run.step(
        "clusters/profiles",
        clusters=clusters,
        matches=matches,
        tuples=table.tuples,
        columns=[f"a{number}" for number in table.numbers or [1]],
    )
    if options.best:
        clusters = _without_repeats(run, table, clusters, profiles, options)
        clusters = _first(run, clusters, options.max_clusters)
    [(covered,)] = run.fetch("clusters/coverage", matches=matches, clusters=clusters)
    return Validated(sides, dense, clusters, profiles, covered)


def _matches(run: Run, table: Coded, sides: Table, bound: list[int]) -> Table:
    masks = run.step("clusters/masks", sides=sides, domains=table.domains)
    return run.step(
        "clusters/matches",
        masks=masks,
        tuples=table.tuples,
        domains=table.domains,
        bound=bound or [1],
    )


def _without_repeats(
    run: Run, table: Coded, clusters: Table, profiles: Table, options: Options
) -> Table:
    repeats = run.step(
        "clusters/repeats",
        clusters=clusters,
        profiles=profiles,
        domains=table.domains,
        max_similarity=float(options.max_similarity),
        min_gain=float(options.min_gain),
    )
    if not repeats:
        return clusters
    chosen = None
    while True:
        before = chosen
        chosen = run.step("clusters/choice", clusters=clusters, repeats=repeats, chosen=before)
        if before and before.rows == chosen.rows:
            return chosen


def _first(run: Run, clusters: Table, most: int | None) -> Table:
    if most is None or (clusters.rows or 0) <= most:
        return clusters
    return run.step("clusters/first_clusters", clusters=clusters, most=most)
