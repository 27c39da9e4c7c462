"""CACTUS (Ganti, Gehrke and Ramakrishnan, 1999): summarize, cluster, validate."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, Unpack

from sqlmine import arguments
from sqlmine.arguments import Number
from sqlmine.clusters.crowding import uncrowded
from sqlmine.clusters.decoding import decode, values_apart
from sqlmine.clusters.diagnosis import why_empty
from sqlmine.clusters.options import DEFAULT_ALPHA, DEFAULT_MIN_SHARE, Options
from sqlmine.clusters.projections import project
from sqlmine.clusters.result import Clusters, Model, Workings
from sqlmine.clusters.summaries import summarize, unconnected
from sqlmine.clusters.synthesis import no_regions, synthesize
from sqlmine.clusters.table import Coded, encode
from sqlmine.clusters.validation import Validated, validate
from sqlmine.engine import Run, engine_for
from sqlmine.limits import Limits
from sqlmine.results.result import named_in_script
from sqlmine.sources.bins import DEFAULT_BINS, BinCounts
from sqlmine.sources.source import Reading, Source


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
        max_clusters: The most clusters to return.
        min_share: The least share of the rows in a cluster. By default 0.01, or 0 to keep all.
        max_similarity: With "best", how alike two clusters' rows may be, from 0 to 1.
        min_gain: With "best", the least part of a better cluster's information that one on the
            same columns must have.
        significance: With "marginal", the accepted risk that chance connects any pair at all.
        bins: How many ranges to cut continuous columns into, or a count for columns by name.
        limits: Where to stop a search that explodes.
    """
    best = arguments.choice("keep", keep, ("best", "all")) == "best"
    arguments.choice("expected", expected, tuple(DEFAULT_ALPHA))
    least = DEFAULT_MIN_SHARE * best if min_share is None else min_share
    options = Options(
        alpha=DEFAULT_ALPHA[expected] if alpha is None else arguments.exact("alpha", alpha),
        uniform=expected == "uniform",
        kappa=arguments.whole_number("kappa", kappa),
        subspace=arguments.flag("subspace", subspace),
        best=best,
        max_clusters=arguments.optional_whole_number("max_clusters", max_clusters),
        min_share=arguments.share("min_share", least, may_be_zero=True),
        max_similarity=arguments.share("max_similarity", max_similarity, may_be_zero=True),
        min_gain=arguments.share("min_gain", min_gain, may_be_zero=True),
        significance=arguments.share("significance", significance),
        limits=Limits() if limits is None else limits,
    )
    origin = Source.of(source, **reading)
    with Run(engine_for(origin.con)) as run:
        table = encode(run, origin, columns, bins)
        return _mine(run, table, options, chooses_columns=columns is None and best and subspace)


def _mine(run: Run, table: Coded, options: Options, *, chooses_columns: bool) -> Clusters:
    search = partial(_search, run, table, options)
    workings, validated = uncrowded(run, table, search) if chooses_columns else search(table)
    clusters = decode(run, table, validated)
    if not clusters:
        run.note(f"No clusters: {why_empty(table, workings.summaries, workings.regions, options)}")
    bins = {attribute.name: attribute.bins for attribute in table.attributes}
    apart = values_apart(run, table, clusters)
    model = Model(bins, table.tuples.rows or 0, validated.covered, options.settings, apart)
    return Clusters(run, clusters, model, workings)


def _search(
    run: Run, table: Coded, options: Options, searched: Coded
) -> tuple[Workings, Validated]:
    """Regions span the columns of `searched`; their rows are profiled on all those of `table`."""
    summaries = summarize(run, searched, options)
    projections = project(run, summaries, options)
    if options.subspace or not unconnected(table, summaries):
        regions = synthesize(run, summaries, projections, options)
    else:
        regions = no_regions(run)
    validated = validate(run, table, summaries, regions, options)
    return Workings(table.domains, summaries, projections, regions, validated.profiles), validated
