"""Baskets under their own keys, coded with a dictionary that exists already."""

from sqlmine.engine import Run
from sqlmine.inputs.encoding import CodedBaskets, Coding
from sqlmine.inputs.entries import Entries
from sqlmine.inputs.opened import is_integer


def is_exact(value_type: str | None) -> bool:
    """Other values are summed as decimals, so that row order cannot change a sum."""
    return value_type is not None and (is_integer(value_type) or value_type.startswith("DECIMAL"))


def keyed_baskets(
    run: Run,
    entries: Entries,
    coding: Coding,
    *,
    valued: bool = False,
) -> CodedBaskets:
    """Items of another type than the dictionary's, as from a CSV file, are matched as text."""
    table = run.step(
        "inputs/keyed_baskets",
        entries=entries,
        segments=coding.segments,
        dictionary=coding.dictionary,
        as_text=entries.item_type != coding.item_type,
        valued=valued,
        exact_value=is_exact(entries.value_type),
    )
    weighted = entries.weighted and not valued
    return CodedBaskets(table, merged=False, weighted=weighted, segmented=bool(entries.by))
