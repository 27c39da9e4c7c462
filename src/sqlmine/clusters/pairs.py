"""Counting the rows of every pair of values, as CACTUS and STIRR both do."""

from typing import Any

from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Run, Table

_SCANS_PER_STATEMENT = 64
# On fewer rows, planning a scan for one pair of columns takes longer than the scan saves.
_ROWS_WORTH_A_SCAN = 50_000
_PAIRS_PER_SHARED_SCAN = 100
_GRID_BITS = 20


def count_pairs(run: Run, table: CodedTable, template: str, **context: Any) -> Table:
    """Store the rows of a template that includes `clusters/table/pair_counts.sql`."""
    numbers = table.numbers
    width = 1 if (table.tuples.rows or 0) >= _ROWS_WORTH_A_SCAN else _PAIRS_PER_SHARED_SCAN
    scans = [
        (number, numbers[start : start + width])
        for at, number in enumerate(numbers, 1)
        for start in range(at, len(numbers), width)
    ]
    starts = range(0, len(scans), _SCANS_PER_STATEMENT)
    return run.step(
        template,
        parts=[{"scans": scans[start : start + _SCANS_PER_STATEMENT]} for start in starts],
        grid=_GRID_BITS,
        tuples=table.tuples,
        carried=table.carried,
        domains=table.domains,
        **context,
    )
