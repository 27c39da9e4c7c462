"""Entries to baskets of small integers, which are all that mining sees.

Within a segment the item with the most rows is 1, the next 2, and so on.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import Mass
from sqlmine.baskets.ranges import basket_ranges
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.sources.types import is_integer

ENCODE = Phase("Encode", "Number the items, and turn each basket into a list of those codes.")

WORD_BITS = 64
# Up to this many items, a basket is built as bit masks: faster than a list, and equal baskets merge.
_MOST_ITEMS_IN_MASKS = 3 * WORD_BITS
# More masks than one take longer to plan than they save on few rows.
_ROWS_A_BIT = 1000
# Integer segments and items can be counted in a grid, where DuckDB sees that they fit.
_SEGMENT_GRID_BITS = 24
_ROWS_WORTH_A_GUESS = 5000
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
    """One row: (segment, items), and the `amounts`."""

    table: Table
    merged: bool
    """Equal baskets are one row, with their number in `copies`."""
    mass: Mass
    segmented: bool

    def __str__(self) -> str:
        return self.table.name

    @property
    def amounts(self) -> list[str]:
        return [*["copies"] * self.merged, *self.mass.extra]


@dataclass(frozen=True)
class Codebook:
    """What the numbers of segments and the codes of items stand for."""

    segments: Table
    """One row: (segment, the by columns); from `encode`, with totals and thresholds."""
    dictionary: Table
    """One row: (segment, value, code); a rare item has no code."""
    item_type: str
    by_types: Mapping[str, str]
    distinct_items: int | None = None


class Mask(NamedTuple):
    """A word with a bit for each of the codes from `first` to `last`."""

    name: str
    first: int
    last: int


def masks_for(codes: int) -> list[Mask]:
    codes = max(codes, 1)
    return [
        Mask(f"mask_{at}", first, min(first + WORD_BITS - 1, codes))
        for at, first in enumerate(range(1, codes + 1, WORD_BITS))
    ]


def encode(run: Run, entries: Entries, threshold: Threshold) -> tuple[CodedBaskets, Codebook]:
    """Two scans of the source: one counts each item's rows, the other groups rows into baskets."""
    run.begin(ENCODE)
    item_rows = run.step(
        "baskets/column_item_rows" if entries.wide else "baskets/item_rows",
        name="item_rows",
        grid=_SEGMENT_GRID_BITS if entries.by and run.engine.executes else None,
        entries=entries,
    )
    least = _least_rows(run, entries, item_rows, threshold)
    while True:
        dictionary = run.step("baskets/dictionary", item_rows=item_rows, least=least, by=entries.by)
        grouped, distinct_items, in_masks = _group(run, entries, dictionary)
        segments = _segments(run, entries, grouped, dictionary, threshold)
        fit = run.fetch("baskets/misfits", dictionary=dictionary, segments=segments)
        lacks_codes, has_spare_codes = fit[0] if fit else (False, True)
        if not lacks_codes:
            break
        run.drop(grouped.table, dictionary)
        least = segments  # the guess was too high, so start over with the true thresholds
    run.drop(item_rows)
    codebook = Codebook(segments, dictionary, entries.item_type, entries.by_types, distinct_items)
    if in_masks and not (has_spare_codes or entries.by):
        return grouped, codebook
    baskets = trim(run, grouped, segments, deduplicate=not in_masks)
    run.drop(grouped.table)
    return baskets, codebook


def trim(
    run: Run, baskets: CodedBaskets, cutoffs: Relation, *, deduplicate: bool = False
) -> CodedBaskets:
    """Keep the items up to each segment's `last_code`."""
    table = run.step("baskets/baskets", baskets=baskets, cutoffs=cutoffs, deduplicate=deduplicate)
    return replace(baskets, table=table)


def _least_rows(run: Run, entries: Entries, item_rows: Table, threshold: Threshold) -> Relation:
    """For each segment, the rows that an item needs to get a code.

    A support needs the number of baskets, which only the second scan gives. So guess that there
    are no fewer than the commonest item has rows, or than a sample of the keys suggests.
    """
    context = {"item_rows": item_rows, "by": entries.by, "threshold": threshold}
    if threshold.support and entries.mass.is_count:
        for rows, most_rows in run.peek("baskets/total_rows", item_rows=item_rows):
            if rows >= _ROWS_WORTH_A_GUESS:
                is_worth_a_sample = rows >= max(_ROWS_WORTH_A_SAMPLE, most_rows * _LONG_BASKET)
                fewest = _fewest_baskets(run, entries, item_rows) if is_worth_a_sample else None
                return run.subquery("baskets/guessed_count", fewest=fewest, **context)
    return run.subquery("baskets/given_count", **context)


def _fewest_baskets(run: Run, entries: Entries, item_rows: Table) -> Table | None:
    """None where a scan of the keys would cost more than shorter baskets save."""
    if entries.merged or (item_rows.rows or 0) <= _MOST_ITEMS_IN_MASKS:
        return None
    types = run.columns(entries.sql)
    if not all(is_integer(types[key]) for key in entries.keys):
        return None
    return run.step("baskets/fewest_baskets", entries=entries, one_in=_SAMPLE_ONE_IN)


def _group(run: Run, entries: Entries, dictionary: Table) -> tuple[CodedBaskets, int | None, bool]:
    """The baskets, the number of different items, and whether the baskets were built as masks."""
    sizes = run.fetch("baskets/dictionary_size", dictionary=dictionary)
    rows, distinct_items, codes = sizes[0] if sizes else (None, None, None)
    most_in_masks = min(_MOST_ITEMS_IN_MASKS, max(WORD_BITS, (rows or 0) // _ROWS_A_BIT))
    in_masks = codes is not None and codes <= most_in_masks
    form, masks = ("masks", masks_for(codes or 0)) if in_masks else ("lists", [])
    template = "group_columns" if in_masks and entries.wide else f"group_into_{form}"
    table = run.step(
        f"baskets/{template}",
        name="grouped",
        parts=[{"conditions": each} for each in basket_ranges(run, entries, rows, form)],
        entries=entries,
        basket=[*entries.keys, *["segments.segment"] * bool(entries.by)],
        copies=["copies"] * entries.merged,
        dictionary=dictionary,
        codes=codes,
        masks=masks,
    )
    grouped = CodedBaskets(table, in_masks or entries.merged, entries.mass, bool(entries.by))
    return grouped, distinct_items, in_masks


def _segments(
    run: Run, entries: Entries, baskets: CodedBaskets, dictionary: Table, threshold: Threshold
) -> Table:
    segments = run.step(
        "baskets/segments",
        baskets=baskets,
        dictionary=dictionary,
        by=entries.by,
        mass=entries.mass,
        min_count=threshold.count,
        supports={entries.mass.column: threshold.support},
    )
    run.check("baskets/source_changed", scans=segments)
    if not entries.mass.is_count:
        run.check("baskets/bad_weights", totals=segments)
    return segments
