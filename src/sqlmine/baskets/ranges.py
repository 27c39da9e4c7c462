"""Cutting the baskets into ranges that are grouped one at a time, to save memory or time."""

import math

from sqlmine.baskets.entries import Entries
from sqlmine.engine import Run
from sqlmine.sources.types import is_integer

# What grouping holds for each row, measured on baskets of about ten items.
_BYTES_A_ROW = {"masks": 8, "lists": 40, "keyed_lists": 64}
_FEW_ROWS = 1_000_000
_LOPSIDED = 2
# Very many short baskets are grouped in half the time in ranges, whose hash tables stay small.
_MANY_BASKETS = 8_000_000
_RANGES_OF_MANY = 16


def basket_ranges(run: Run, entries: Entries, rows: int | None, form: str) -> list[list[str]]:
    """The conditions of each range: a span of an integer key, which lets the engine skip row
    groups, or else a hash bucket."""
    # Wide rows are numbered anew in each scan, so they cannot be taken in ranges.
    count = 1 if entries.wide else range_count(run, rows, form)
    best = max(count, _RANGES_OF_MANY) if _has_many_baskets(run, entries, rows) else count
    if best > 1 and (spans := _even_spans(run, entries, rows or 0, best)):
        return [[between(run, entries.keys[0], span)] for span in spans]
    if count == 1:
        return [[]]
    return [
        [run.sql.fragment("baskets/ranges/bucket", keys=entries.keys, bucket=at, buckets=count)]
        for at in range(count)
    ]


def between(run: Run, column: str, span: tuple[int, int]) -> str:
    return run.sql.fragment("baskets/ranges/between", column=column, first=span[0], last=span[1])


def remainder_is(run: Run, column: str, share: int, shares: int) -> list[str]:
    """The conditions for one share of the rows: none, if it is the only one."""
    if shares == 1:
        return []
    return [run.sql.fragment("baskets/ranges/remainder", column=column, share=share, shares=shares)]


def range_count(run: Run, rows: int | None, form: str) -> int:
    limit = run.engine.memory_limit() if rows and rows > _FEW_ROWS else None
    return math.ceil(rows * _BYTES_A_ROW[form] / limit) if rows and limit else 1


def _has_many_baskets(run: Run, entries: Entries, rows: int | None) -> bool:
    """Only keys that are numbered without wide gaps tell, by their span."""
    if not entries.is_stored or entries.one_row_each or (rows or 0) < _MANY_BASKETS:
        return False
    key = entries.keys[0]
    return is_integer(run.columns(entries.sql)[key]) and any(
        _MANY_BASKETS <= high - low <= rows
        for low, high in run.peek("baskets/ranges/key_bounds", entries=entries, key=key)
    )


def _even_spans(run: Run, entries: Entries, rows: int, count: int) -> list[tuple[int, int]] | None:
    key = entries.keys[0]
    if not is_integer(run.columns(entries.sql)[key]):
        return None
    ((low, high),) = run.fetch("baskets/ranges/key_bounds", entries=entries, key=key)
    width = (high - low) // count + 1
    ((fullest,),) = run.peek(
        "baskets/ranges/fullest_span", entries=entries, key=key, low=low, high=high, width=width
    )
    if fullest > _LOPSIDED * rows / count:
        return None
    return [(start, start + width - 1) for start in range(low, high + 1, width)]
