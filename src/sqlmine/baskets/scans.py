"""The two scans of a source: one counts each item's rows, the other groups rows into baskets."""

from dataclasses import dataclass
from typing import Any

from sqlmine.baskets.codes import Codebook, CodedBaskets, masks_if_few
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.guess import Threshold, least_rows
from sqlmine.baskets.ranges import basket_ranges
from sqlmine.engine import Phase, Run, Table
from sqlmine.sources.types import is_exact

ENCODE = Phase("Encode", "Number the items, and turn each basket into a list of those codes.")

# Integer segments and items can be counted in a grid, where DuckDB sees that they fit.
_SEGMENT_GRID_BITS = 24
_BYTES_FOR_GRID = 900_000_000  # of the memory limit, which does not count a grid


@dataclass(frozen=True)
class Scanned:
    baskets: CodedBaskets
    codebook: Codebook
    has_repeats: bool
    """A basket may list an item more than once."""
    has_spare_codes: bool
    """Some items that turned out to be rare have codes."""


def scan(run: Run, entries: Entries, threshold: Threshold, *, keyed: bool = False) -> Scanned:
    """With `keyed`, each basket keeps its keys, its customer and its values."""
    run.begin(ENCODE)
    item_rows = run.step(
        "baskets/column_item_rows" if entries.wide else "baskets/item_rows",
        name="item_rows",
        grid=_SEGMENT_GRID_BITS if entries.by and _has_room_for_grid(run) else None,
        entries=entries,
    )
    least, mass = least_rows(run, entries, item_rows, threshold), entries.mass
    while True:
        dictionary = run.step(
            "baskets/dictionary", item_rows=item_rows, least=least, by=entries.by, mass=mass
        )
        baskets, items, form = _group(run, entries, dictionary, keyed=keyed)
        segments = thresholds(run, entries, baskets, dictionary, threshold)
        run.check("baskets/source_changed", scans=segments)
        if not mass.is_count:
            run.check("baskets/bad_weights", totals=segments)
        fit = run.fetch("baskets/misfits", dictionary=dictionary, segments=segments, mass=mass)
        lacks_codes, has_spare_codes = fit[0] if fit else (False, True)
        if not lacks_codes:
            break
        run.drop(baskets.table, dictionary)
        least = segments  # the guess was too high, so start over with the true thresholds
    run.drop(item_rows)
    codebook = Codebook(segments, dictionary, entries.item_type, entries.by_types, items)
    return Scanned(baskets, codebook, form == "lists", has_spare_codes)


def thresholds(
    run: Run, entries: Entries, baskets: CodedBaskets, dictionary: Table, threshold: Threshold
) -> Table:
    """The segments, each with its totals and with what a frequent itemset needs there."""
    return run.step(
        "baskets/segments",
        baskets=baskets,
        dictionary=dictionary,
        by=entries.by,
        mass=entries.mass,
        min_count=threshold.count,
        supports={entries.mass.column: threshold.support},
    )


def dictionary_size(run: Run, dictionary: Table) -> tuple[Any, ...]:
    """Its rows of the source, its different items and its highest code; None in a dry run."""
    sizes = run.fetch("baskets/dictionary_size", dictionary=dictionary)
    return sizes[0] if sizes else (None, None, None)


def _has_room_for_grid(run: Run) -> bool:
    return run.engine.executes and (run.engine.memory_limit() or 0) >= _BYTES_FOR_GRID


def _group(
    run: Run, entries: Entries, dictionary: Table, *, keyed: bool
) -> tuple[CodedBaskets, int | None, str]:
    """The baskets, the number of different items, and the form in which they were built."""
    rows, distinct_items, codes = dictionary_size(run, dictionary)
    masks = [] if keyed else masks_if_few(codes, rows)
    form = "keyed_lists" if keyed else "masks" if masks else "lists"
    template = "group_columns" if masks and entries.wide else f"group_into_{form}"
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
        exact_value=is_exact(entries.value_type),
    )
    merged = bool(masks) or entries.merged
    return CodedBaskets(table, merged, entries.mass, bool(entries.by)), distinct_items, form
