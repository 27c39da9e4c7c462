"""Phase 1: which values are strongly connected."""

from dataclasses import dataclass

from sqlmine.clusters.options import Options
from sqlmine.clusters.table import Coded
from sqlmine.engine import Run, Table

_SCANS_PER_STATEMENT = 64
# On fewer rows, planning a scan for one pair of columns takes longer than the scan saves.
_ROWS_WORTH_A_SCAN = 50_000
_PAIRS_PER_SHARED_SCAN = 100
_GRID_BITS = 20


@dataclass(frozen=True)
class Summaries:
    dense: Table
    """The pairs that pass alpha."""
    pairs: Table
    """Those of them that are strongly connected."""
    twins: Table
    connections: Table
    """The pairs between leaders of twins, both ways round."""
    self_joins: dict[int, int]
    """The rows of each connected attribute's self-join, largest first."""


def summarize(run: Run, table: Coded, options: Options) -> Summaries:
    dense = pairs = _dense_pairs(run, table, options)
    if dense and not options.uniform and options.significance < 1:
        significance = f"{float(options.significance):e}"
        screened = run.step(
            "clusters/screened_pairs", pairs=dense, domains=table.domains, significance=significance
        )
        pairs = run.step("clusters/beyond_chance", pairs=screened)
    twins = run.step("clusters/twins", pairs=pairs, domains=table.domains)
    connections = run.step("clusters/connections", pairs=pairs, twins=twins)
    sizes = run.fetch("clusters/connected_attributes", connections=connections)
    self_joins = {attribute: int(rows) for attribute, rows in sizes}
    return Summaries(dense, pairs, twins, connections, self_joins)


def unconnected(table: Coded, summaries: Summaries) -> list[str]:
    return [each.name for each in table.attributes if each.number not in summaries.self_joins]


def _dense_pairs(run: Run, table: Coded, options: Options) -> Table:
    numbers = table.numbers
    width = 1 if (table.tuples.rows or 0) >= _ROWS_WORTH_A_SCAN else _PAIRS_PER_SHARED_SCAN
    scans = [
        (number, numbers[start : start + width])
        for at, number in enumerate(numbers, 1)
        for start in range(at, len(numbers), width)
    ]
    starts = range(0, len(scans) or 1, _SCANS_PER_STATEMENT)
    return run.step(
        "clusters/dense_pairs",
        parts=[{"scans": scans[start : start + _SCANS_PER_STATEMENT]} for start in starts],
        grid=_GRID_BITS,
        tuples=table.tuples,
        domains=table.domains,
        alpha=options.alpha,
        uniform=options.uniform,
    )
