"""`segment`: start many classes from CACTUS's regions, fit them, merge them to a few, describe those."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Unpack

from sqlmine.clusters.decoding import values_apart
from sqlmine.clusters.model import Model
from sqlmine.clusters.segments.description import describe
from sqlmine.clusters.segments.em import refit
from sqlmine.clusters.segments.labelling import partition
from sqlmine.clusters.segments.merging import NO_GROUPS, merge_classes
from sqlmine.clusters.segments.options import SegmentOptions
from sqlmine.clusters.segments.result import Segments
from sqlmine.clusters.segments.start import start_classes
from sqlmine.clusters.table import CodedTable, encode, require_two_columns
from sqlmine.engine import Run, engine_for
from sqlmine.results.result import named_in_script
from sqlmine.sources.bins import DEFAULT_BINS, BinCounts
from sqlmine.sources.source import Reading, Source
from sqlmine.wording import option


@named_in_script
def segment(
    source: object,
    columns: str | Sequence[str] | None = None,
    *,
    k: int | None = None,
    weight: str | None = None,
    seed: int = 0,
    bins: BinCounts = DEFAULT_BINS,
    **reading: Unpack[Reading],
) -> Segments:
    """Put every row of a table in one of a few segments, each with a short description.

    Args:
        source: A table, view, file, query, relation or frame.
        columns: The columns to use; by default all but constant, id-like and free-text ones.
        k: How many segments; by default as many as the data bears out.
        weight: A column of whole numbers that says how many times each row counts.
        seed: Chooses the first classes, and the sample of a large table.
        bins: How many ranges to cut continuous columns into, or a count for columns by name.
    """
    options = SegmentOptions.of(k, weight, seed)
    origin = Source.of(source, **reading)
    with Run(engine_for(origin.con)) as run:
        table = encode(run, origin, columns, bins, always_merged=True, weight=options.weight)
        require_two_columns(table, "segment")
        return _segment(run, table, options)


def _segment(run: Run, table: CodedTable, options: SegmentOptions) -> Segments:
    sample, classes = start_classes(run, table, options)
    classes = refit(run, sample, classes)
    classes, fits = merge_classes(run, sample, classes, options.k)
    classes = refit(run, sample, classes)
    parts = partition(run, table, sample, classes, exactly=options.k is not None)
    segments, frequencies = describe(run, table, sample, parts)
    if options.k is None and segments.rows == 1:
        run.note(
            f"{NO_GROUPS} All the rows are in one segment. Try other columns, "
            f"or {option('k', ...)} to part them anyway."
        )
    apart = values_apart(run, table, segments)
    model = Model(table.bins, table.rows, table.rows, asdict(options), apart)
    kept = {"domains": table.domains, "frequencies": frequencies, "fits": fits}
    return Segments(run, segments, model, kept)
