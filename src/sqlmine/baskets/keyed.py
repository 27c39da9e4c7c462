"""Baskets coded with a dictionary that exists already, and that spells items as they do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlmine.baskets.codes import Codebook, CodedBaskets, masks_if_few
from sqlmine.baskets.entries import Entries
from sqlmine.engine import Run, Table
from sqlmine.errors import quoted_list

# Masks are for dense baskets, which have so many rows at least.
_MANY_ROWS = 1_000_000


def keyed_baskets(run: Run, entries: Entries, codebook: Codebook) -> CodedBaskets:
    """Each basket under its own key."""
    mass = entries.mass
    if entries.grouped:
        table = recoded(run, entries, codebook, [*entries.keys, *mass.extra])
    else:
        coded = run.subquery(
            "baskets/keyed/entries",
            entries=entries,
            segments=codebook.segments,
            dictionary=codebook.dictionary,
        )
        table = run.step(
            "baskets/keyed/items", name="keyed_baskets", entries=coded, keys=entries.keys, mass=mass
        )
    _note_nothing_known(run, table, entries, codebook)
    return CodedBaskets(table, merged=False, mass=mass, segmented=bool(entries.by))


def baskets_to_count(run: Run, entries: Entries, codebook: Codebook) -> CodedBaskets:
    """Where the items are few, equal baskets are taken together."""
    ((codes,),) = run.fetch("baskets/keyed/highest_code", dictionary=codebook.dictionary)
    masks = masks_if_few(codes, _MANY_ROWS)
    if not masks:
        return keyed_baskets(run, entries, codebook)
    context: dict[str, Any] = {"name": "baskets", "masks": masks, "codes": codes}
    if entries.grouped:
        keyed = keyed_baskets(run, entries, codebook)
        table = run.step("baskets/grouped/merged", baskets=keyed, cutoffs=None, **context)
        run.drop(keyed.table)
        return replace(keyed, table=table, merged=True)
    table = run.step("baskets/keyed/masks", entries=entries, book=codebook, **context)
    _note_nothing_known(run, table, entries, codebook)
    return CodedBaskets(table, merged=True, mass=entries.mass, segmented=bool(entries.by))


def recoded(run: Run, entries: Entries, codebook: Codebook, columns: Sequence[str]) -> Table:
    """The grouped baskets of `entries` in the codebook's codes, with some of their `columns`."""
    return run.step(
        "baskets/grouped/recoded",
        name="keyed_baskets",
        grouped=entries.grouped,
        book=codebook,
        by=entries.by,
        columns=columns,
    )


def _note_nothing_known(run: Run, baskets: Table, entries: Entries, codebook: Codebook) -> None:
    found = run.peek("baskets/any_known_item", baskets=baskets, dictionary=codebook.dictionary)
    if found == [(False,)]:
        segments = f" and the values of {quoted_list(entries.by.values())}" if entries.by else ""
        run.note(
            "No basket holds any item of the rules; "
            f"check the columns, and how the items{segments} are spelt."
        )
