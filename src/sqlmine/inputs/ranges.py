"""Cutting the baskets into ranges that each fit in memory while they are grouped."""

import math
from typing import Any

from sqlmine.engine import Run
from sqlmine.inputs.entries import Entries

# What grouping holds for each row, measured on baskets of about ten items.
_BYTES_A_ROW = 24
_FEW_ROWS = 1_000_000


def basket_ranges(run: Run, entries: Entries, rows: int | None) -> list[dict[str, Any]]:
    count = range_count(run, rows)
    return [{"part": part, "part_count": count} for part in range(count)]


def range_count(run: Run, rows: int | None) -> int:
    limit = run.engine.memory_limit() if rows and rows > _FEW_ROWS else None
    return math.ceil(rows * _BYTES_A_ROW / limit) if rows and limit else 1
