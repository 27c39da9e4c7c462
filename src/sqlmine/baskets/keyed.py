"""Baskets under their own keys, coded with a dictionary that exists already and spells as they do."""

from sqlmine.baskets.codes import Codebook, CodedBaskets
from sqlmine.baskets.entries import Entries
from sqlmine.engine import Run
from sqlmine.sources.types import is_exact


def keyed_baskets(
    run: Run,
    entries: Entries,
    codebook: Codebook,
    *,
    valued: bool = False,
) -> CodedBaskets:
    table = run.step(
        "baskets/keyed_baskets",
        entries=entries,
        segments=codebook.segments,
        dictionary=codebook.dictionary,
        valued=valued,
        exact_value=is_exact(entries.value_type),
    )
    if not valued and run.peek(
        "baskets/any_known_item", baskets=table, dictionary=codebook.dictionary
    ) == [(False,)]:
        run.note(
            "No basket holds any item of the rules; check the columns, and how items and segments are spelt."
        )
    weighted = entries.weighted and not valued
    return CodedBaskets(table, merged=False, weighted=weighted, segmented=bool(entries.by))
