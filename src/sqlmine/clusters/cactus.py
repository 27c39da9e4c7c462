"""CACTUS (Ganti, Gehrke and Ramakrishnan, 1999): summaries, projections, synthesis, validation."""

from collections.abc import Sequence
from typing import Literal, Unpack

from sqlmine.arguments import Number
from sqlmine.clusters.choice import choose
from sqlmine.clusters.diagnosis import why_empty
from sqlmine.clusters.findings import Findings
from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.projections import project
from sqlmine.clusters.result import Clusters, clusters_of
from sqlmine.clusters.summaries import summarize
from sqlmine.clusters.synthesis import synthesize
from sqlmine.clusters.table import CodedTable, encode
from sqlmine.clusters.validation import validate
from sqlmine.engine import Run, engine_for
from sqlmine.limits import Limits
from sqlmine.results.result import named_in_script
from sqlmine.sources.bins import DEFAULT_BINS, BinCounts
from sqlmine.sources.source import Reading, Source


def find_clusters(run: Run, table: CodedTable, options: CactusOptions) -> Findings:
    """The four phases, and the choice among their clusters. A phase that finds nothing is the last."""
    summaries = summarize(run, table, options)
    if not summaries or not summaries.similarities:
        return Findings(summaries)
    projections = project(run, summaries, summaries.similarities, options)
    regions = synthesize(run, table, summaries, projections, options)
    if not regions:
        return Findings(summaries, projections, regions)
    validated = validate(run, table, summaries, regions, options)
    chosen = choose(run, table, validated, options) if validated.clusters else None
    return Findings(summaries, projections, regions, validated, chosen)


@named_in_script
def cactus(
    source: object,
    columns: str | Sequence[str] | None = None,
    *,
    alpha: Number | None = None,
    expected: Literal["marginal", "uniform"] = "marginal",
    kappa: int = 2,
    subspace: bool = True,
    keep: Literal["best", "all"] = "best",
    max_clusters: int | None = None,
    min_share: Number | None = None,
    max_similarity: Number = 0.2,
    min_gain: Number = 0.1,
    significance: Number = 0.05,
    bins: BinCounts = DEFAULT_BINS,
    limits: Limits | None = None,
    **reading: Unpack[Reading],
) -> Clusters:
    """Find the regions of a table, such as plan ∈ {pro, team} and channel ∈ {web}, that are dense.

    Args:
        source: A table, view, file, query, relation or frame.
        columns: The columns to use; by default all but constant, id-like and free-text ones.
        alpha: How many times its expected rows a pair or a cluster must exceed. By default 1.25,
            or 3 with `expected="uniform"`.
        expected: "marginal" expects values as often as they occur; "uniform", equally often.
        kappa: The most values in a distinguishing set. More finds more overlapping clusters.
        subspace: Whether a cluster may leave columns out.
        keep: "best" for a few clusters that do not repeat each other, or "all".
        max_clusters: The most clusters to return; with "best", 10 by default.
        min_share: The least share of the rows in a cluster. By default 0.01, or 0 to keep all.
        max_similarity: With "best", how alike two clusters' rows may be, from 0 to 1.
        min_gain: With "best", the least part of a better cluster's information that one on the
            same columns must have.
        significance: With "marginal", the accepted risk that chance connects any pair at all.
        bins: How many ranges to cut continuous columns into, or a count for columns by name.
        limits: Where to stop a search that explodes.
    """
    options = CactusOptions.of(
        alpha=alpha,
        expected=expected,
        kappa=kappa,
        subspace=subspace,
        keep=keep,
        max_clusters=max_clusters,
        min_share=min_share,
        max_similarity=max_similarity,
        min_gain=min_gain,
        significance=significance,
        limits=limits,
    )
    origin = Source.of(source, **reading)
    with Run(engine_for(origin.con)) as run:
        table = encode(run, origin, columns, bins)
        found = find_clusters(run, table, options)
        if not found.chosen:
            run.note(f"No clusters: {why_empty(table, found, options)}")
        return clusters_of(run, table, found, options.settings)
