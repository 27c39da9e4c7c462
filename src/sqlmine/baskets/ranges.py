"""Cutting the baskets into ranges that each fit in memory while they are grouped."""

import math
from typing import Any

from sqlmine.baskets.entries import Entries
from sqlmine.engine import Run
from sqlmine.sources.types import is_integer

# What grouping holds for each row, measured on baskets of about ten items.
_BYTES_A_ROW = {"masks": 8, "lists": 40}
_FEW_ROWS = 1_000_000
_LOPSIDED = 2

WHOLE = {"part": 0, "part_count": 1, "span": None}


def basket_ranges(run: Run, entries: Entries, rows: int | None, form: str) -> list[dict[str, Any]]:
    """Spans of an integer key, which let the engine skip row groups, or else hash buckets."""
    count = range_count(run, rows, form)
    if count > 1 and (spans := _even_spans(run, entries, rows or 0, count)):
        return [WHOLE | {"span": span} for span in spans]
    return [WHOLE | {"part": part, "part_count": count} for part in range(count)]


def range_count(run: Run, rows: int | None, form: str) -> int:
    limit = run.engine.memory_limit() if rows and rows > _FEW_ROWS else None
    return math.ceil(rows * _BYTES_A_ROW[form] / limit) if rows and limit else 1


def _even_spans(run: Run, entries: Entries, rows: int, count: int) -> list[tuple[int, int]] | None:
    key = entries.keys[0]
    if not is_integer(run.columns(entries.sql)[key]):
        return None
    ((low, high),) = run.fetch("baskets/key_bounds", entries=entries, key=key)
    width = (high - low) // count + 1
    ((fullest,),) = run.peek(
        "baskets/fullest_span", entries=entries, key=key, low=low, high=high, width=width
    )
    if fullest > _LOPSIDED * rows / count:
        return None
    return [(start, start + width - 1) for start in range(low, high + 1, width)]
