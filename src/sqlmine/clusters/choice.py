"""Choosing, among the clusters, a few that do not repeat each other."""

from dataclasses import dataclass

from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.table import CodedTable
from sqlmine.clusters.validation import Validated
from sqlmine.engine import Phase, Run, Subquery, Table
from sqlmine.wording import option

CHOICE = Phase(
    "Choice", "See what each cluster's rows are like, and choose the clusters to return."
)

_HANDFUL = 10


@dataclass(frozen=True)
class Chosen:
    clusters: Table
    sides: Table
    frequencies: Table
    """How many of each cluster's rows have each value."""
    covered: int
    """The rows that are in a chosen cluster."""


def choose(run: Run, table: CodedTable, validated: Validated, options: CactusOptions) -> Chosen:
    run.begin(CHOICE)
    clusters = validated.clusters
    if not options.best:
        clusters = _first(run, clusters, options.max_clusters)
    frequencies = run.step(
        "clusters/choice/value_frequencies",
        clusters=clusters,
        matches=validated.matches,
        tuples=table.tuples,
        columns=table.columns,
        carried=table.carried,
    )
    if options.best:
        clusters = _without_repeats(run, table, clusters, frequencies, options)
        clusters = _mostly_new(run, table, clusters, validated.matches)
        if options.max_clusters is None and (found := clusters.rows or 0) > _HANDFUL:
            run.note(
                f"These are the best {_HANDFUL} of {found:,} clusters; "
                f"{option('max_clusters', found)} gives them all."
            )
        clusters = _first(run, clusters, options.max_clusters or _HANDFUL)
    [(covered,)] = run.fetch(
        "clusters/choice/coverage",
        matches=validated.matches,
        clusters=clusters,
        carried=table.carried,
    )
    return Chosen(clusters, validated.sides, frequencies, covered)


def _without_repeats(
    run: Run, table: CodedTable, clusters: Table, frequencies: Table, options: CactusOptions
) -> Table:
    if clusters.rows == 1:
        return clusters
    repeats = run.step(
        "clusters/choice/repeats",
        clusters=clusters,
        frequencies=frequencies,
        domains=table.domains,
        max_similarity=float(options.max_similarity),
        min_gain=float(options.min_gain),
    )
    if not repeats:
        return clusters
    chosen = None
    while True:
        before = chosen
        chosen = run.step(
            "clusters/choice/choice", clusters=clusters, repeats=repeats, chosen=before
        )
        if before and before.rows == chosen.rows:
            return chosen


def first_matches(run: Run, table: CodedTable, clusters: Table, matches: Table) -> Subquery:
    return run.subquery(
        "clusters/choice/first_matches", clusters=clusters, matches=matches, carried=table.carried
    )


def _mostly_new(run: Run, table: CodedTable, clusters: Table, matches: Table) -> Table:
    if clusters.rows == 1:
        return clusters
    firsts = first_matches(run, table, clusters, matches)
    return run.step(
        "clusters/choice/mostly_new", clusters=clusters, firsts=firsts, carried=table.carried
    )


def _first(run: Run, clusters: Table, most: int | None) -> Table:
    if most is None or (clusters.rows or 0) <= most:
        return clusters
    return run.step("clusters/choice/first_clusters", clusters=clusters, most=most)
