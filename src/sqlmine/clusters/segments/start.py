"""The rows to fit on, and their first classes."""

import inspect
from dataclasses import replace
from random import Random
from typing import Any

from sqlmine.clusters.cactus import cactus, find_clusters
from sqlmine.clusters.choice import first_matches
from sqlmine.clusters.decoding import FLOOR
from sqlmine.clusters.findings import Findings
from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.segments.em import Classes, Sample, count_classes
from sqlmine.clusters.segments.options import SegmentOptions
from sqlmine.clusters.table import Attribute, CodedTable
from sqlmine.engine import Phase, Run, Table

START = Phase("Start", "Give each row a first class: its dense region's, or one drawn by lot.")

_SEARCH = {**(inspect.unwrap(cactus).__kwdefaults__ or {}), "max_clusters": 8}
"""CACTUS as it runs by default."""
_SAMPLE_ROWS = 25_000
_PRIME = 2_147_483_579
"""It leaves 2 when divided by 3, so cubing shuffles the numbers below it."""


def start_classes(run: Run, table: CodedTable, options: SegmentOptions) -> tuple[Sample, Classes]:
    """A start by lot alone would miss a small dense pocket, which a region finds."""
    search = replace(CactusOptions.of(**_SEARCH), tells_of_narrowing=False)
    found = find_clusters(run, table, search)
    run.begin(START)
    sample = _sample(run, table, _without_copies(run, table, found), options.seed)
    members = _first_classes(run, table, found, sample, options.first_classes)
    return sample, count_classes(run, sample, members, options.first_classes)


def _without_copies(run: Run, table: CodedTable, found: Findings) -> list[Attribute]:
    """Classes would be spent on the sameness of two columns, unless there is little else to find."""
    if not found.summaries or not found.summaries.copies:
        return list(table.attributes)
    copies: dict[int, int] = dict(
        run.fetch("clusters/segments/exact_copies", copies=found.summaries.copies)
    )
    if 2 * len({*copies, *copies.values()}) > len(found.summaries.self_joins):
        return list(table.attributes)
    names = {attribute.number: attribute.name for attribute in table.attributes}
    for copy, original in copies.items():
        run.note(f'"{names[copy]}" repeats "{names[original]}", so it does not count again.')
    return [attribute for attribute in table.attributes if attribute.number not in copies]


def _sample(run: Run, table: CodedTable, attributes: list[Attribute], seed: int) -> Sample:
    lots = Random(seed)
    rows = run.step(
        "clusters/segments/sample",
        tuples=table.tuples,
        start=lots.randrange(_PRIME),
        factors={column: lots.randrange(_PRIME) for column in table.columns},
        prime=_PRIME,
        rate=_SAMPLE_ROWS / table.rows,
    )
    values = run.step(
        "clusters/segments/fitted_values",
        domains=table.domains,
        attributes=[attribute.number for attribute in attributes],
        floor=FLOOR,
    )
    cells = run.step(
        "clusters/segments/cells",
        sample=rows,
        tuples=table.tuples,
        columns=table.columns,
        values=values,
    )
    return Sample(rows, cells, values, min(table.rows, _SAMPLE_ROWS))


def _first_classes(
    run: Run, table: CodedTable, found: Findings, sample: Sample, classes: int
) -> Table:
    regions: dict[str, Any] = {"regions": 0}
    if found.chosen and found.validated:
        clusters = found.chosen.clusters
        firsts = first_matches(run, table, clusters, found.validated.matches)
        regions = {"regions": clusters.rows, "clusters": clusters, "firsts": firsts}
    return run.step(
        "clusters/segments/first_classes", sample=sample.rows, classes=classes, **regions
    )
