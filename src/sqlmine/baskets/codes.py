"""Entries to baskets of small integers, which are all that mining sees.

Within a segment the item with the most rows is 1, the next 2, and so on.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.ranges import WHOLE, basket_ranges
from sqlmine.engine import Relation, Run, Table
from sqlmine.sources.types import is_integer

WORD_BITS = 64
# Up to this many items, a basket is built as bit masks: faster than a list, and equal baskets merge.
_MOST_ITEMS_IN_MASKS = 3 * WORD_BITS
# More masks than one take longer to plan than they save on few rows.
_ROWS_A_BIT = 1000
# Integer segments and items can be counted in a grid, where DuckDB sees that they fit.
_SEGMENT_GRID_BITS = 24
_ROWS_WORTH_A_SAMPLE = 2_000_000
# Where there are fewer rows than this to each of the commonest item, that item is a fair guess.
_LONG_BASKET = 30
_SAMPLE_ONE_IN = 61


@dataclass(frozen=True)
class Threshold:
    support: Fraction | None
    count: int


@dataclass(frozen=True)
class CodedBaskets(Relation):
    """One row: (segment, items), with `copies` if merged and `weight` if weighted."""

    table: Table
    merged: bool
    weighted: bool
    segmented: bool

    def __str__(self) -> str:
        return self.table.name

    @property
    def amounts(self) -> list[str]:
        return ["copies"] * self.merged + ["weight"] * self.weighted


@dataclass(frozen=True)
class Codebook:
    segments: Table
    """One row: (segment, the by columns); from `encode`, with totals and thresholds."""
    dictionary: Table
    """One row: (segment, value, code); a rare item has no code."""
    item_type: str
    by_types: Mapping[str, str]


@dataclass(frozen=True)
class Encoded:
    baskets: CodedBaskets
    codebook: Codebook
    distinct_items: int | None


def encode(run: Run, entries: Entries, threshold: Threshold) -> Encoded:
    """Two scans of the source: one counts each item's rows, the other groups rows into baskets."""
    item_rows = run.step(
        "baskets/column_item_rows" if entries.wide else "baskets/item_rows",
        name="item_rows",
        grid=_SEGMENT_GRID_BITS if entries.by and run.engine.executes else None,
        entries=entries,
    )
    # The threshold needs the number of baskets, which only the second scan gives. So guess that
    # there are no fewer than the commonest item has rows, or than a sample of keys suggests,
    # and start over if that loses an item.
    guess = run.engine.executes and threshold.support is not None and not entries.weighted
    fewest = _fewest_baskets(run, entries, item_rows) if guess else None
    screen: dict[str, Any] = {"guess": guess, "fewest": fewest, "known": None}
    while True:
        dictionary = run.step(
            "baskets/dictionary",
            item_rows=item_rows,
            entries=entries,
            threshold=threshold,
            **screen,
        )
        grouped, distinct_items, is_set = _group(run, entries, dictionary)
        segments = run.step(
            "baskets/segments",
            baskets=grouped,
            dictionary=dictionary,
            entries=entries,
            threshold=threshold,
        )
        run.check("baskets/source_changed", scans=segments)
        if entries.weighted:
            run.check("baskets/bad_weights", totals=segments)
        if not (screen["guess"] and run.fetch("baskets/lost_items", segments=segments)):
            break
        run.drop(grouped.table, dictionary)
        screen = {"guess": False, "fewest": None, "known": segments}
    baskets = trim(run, grouped, segments, deduplicate=not is_set)
    run.drop(item_rows, grouped.table)
    return Encoded(
        baskets, Codebook(segments, dictionary, entries.item_type, entries.by_types), distinct_items
    )


def trim(
    run: Run, baskets: CodedBaskets, cutoffs: object, *, deduplicate: bool = False
) -> CodedBaskets:
    """Keep the items up to each segment's `last_code`."""
    table = run.step("baskets/baskets", baskets=baskets, cutoffs=cutoffs, deduplicate=deduplicate)
    return replace(baskets, table=table)


def _fewest_baskets(run: Run, entries: Entries, item_rows: Table) -> Table | None:
    """None where a scan of the keys would cost more than shorter baskets save."""
    if entries.merged or (item_rows.rows or 0) <= _MOST_ITEMS_IN_MASKS:
        return None
    ((rows, most_rows),) = run.peek("baskets/total_rows", item_rows=item_rows)
    if rows < max(_ROWS_WORTH_A_SAMPLE, most_rows * _LONG_BASKET):
        return None
    types = run.columns(entries.sql)
    if not all(is_integer(types[key]) for key in entries.keys):
        return None
    return run.step("baskets/fewest_baskets", entries=entries, one_in=_SAMPLE_ONE_IN)


def _group(run: Run, entries: Entries, dictionary: Table) -> tuple[CodedBaskets, int | None, bool]:
    sizes = run.fetch("baskets/dictionary_size", dictionary=dictionary)
    rows, distinct_items, codes = sizes[0] if sizes else (None, None, None)
    in_masks = codes is not None and codes <= min(
        _MOST_ITEMS_IN_MASKS, max(WORD_BITS, (rows or 0) // _ROWS_A_BIT)
    )
    template = (
        "group_into_lists"
        if not in_masks
        else "group_columns"
        if entries.wide
        else "group_into_masks"
    )
    table = run.step(
        f"baskets/{template}",
        name="grouped",
        # Wide rows are numbered anew in each scan, so they cannot be taken in ranges.
        parts=[WHOLE]
        if entries.wide
        else basket_ranges(run, entries, rows, "masks" if in_masks else "lists"),
        entries=entries,
        dictionary=dictionary,
        codes=codes,
    )
    grouped = CodedBaskets(table, in_masks or entries.merged, entries.weighted, bool(entries.by))
    return grouped, distinct_items, in_masks
