"""Baskets under their own keys, coded with a dictionary that exists already."""

from sqlmine.engine import Run
from sqlmine.inputs.encoding import CodedBaskets, Coding
from sqlmine.inputs.entries import Entries
from sqlmine.inputs.meeting import Meeting
from sqlmine.inputs.types import is_exact


def keyed_baskets(
    run: Run,
    entries: Entries,
    coding: Coding,
    *,
    valued: bool = False,
) -> CodedBaskets:
    table = run.step(
        "inputs/keyed_baskets",
        entries=entries,
        segments=coding.segments,
        dictionary=coding.dictionary,
        items_meet=Meeting.of("The items", coding.item_type, entries.item_type),
        segments_meet={
            alias: Meeting.of(
                f'The values of "{name}"', coding.by_types[alias], entries.by_types[alias]
            )
            for alias, name in entries.by.items()
        },
        valued=valued,
        exact_value=is_exact(entries.value_type),
    )
    if not valued and run.fetch(
        "inputs/any_known_item", baskets=table, dictionary=coding.dictionary
    ) == [(False,)]:
        run.note(
            "No basket holds any item of the rules; check the columns, and how items and segments are spelt."
        )
    weighted = entries.weighted and not valued
    return CodedBaskets(table, merged=False, weighted=weighted, segmented=bool(entries.by))
