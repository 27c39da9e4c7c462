"""Baskets under their own keys, coded with a dictionary that exists already and spells as they do."""

from sqlmine.baskets.codes import Codebook, CodedBaskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.engine import Run, Table
from sqlmine.errors import quoted_list
from sqlmine.sources.types import is_exact


def keyed_baskets(
    run: Run, entries: Entries, codebook: Codebook, *, valued: bool = False
) -> CodedBaskets:
    """With `valued`, only the baskets that hold a known item, with values in place of weights."""
    mass = BY_COUNT if valued else entries.mass
    coded = run.subquery(
        "baskets/keyed/entries",
        entries=entries,
        segments=codebook.segments,
        dictionary=codebook.dictionary,
        amounts=["value"] if valued else mass.extra,
        keeps_unknown=not valued,
    )
    shape = "items" if not valued else "basket_values" if entries.one_row_each else "item_values"
    table = run.step(
        f"baskets/keyed/{shape}",
        name="keyed_baskets",
        entries=coded,
        keys=entries.keys,
        mass=mass,
        exact_value=is_exact(entries.value_type),
    )
    if not valued:
        _note_nothing_known(run, table, entries, codebook)
    return CodedBaskets(table, merged=False, mass=mass, segmented=bool(entries.by))


def _note_nothing_known(run: Run, baskets: Table, entries: Entries, codebook: Codebook) -> None:
    found = run.peek("baskets/any_known_item", baskets=baskets, dictionary=codebook.dictionary)
    if found == [(False,)]:
        segments = f" and the values of {quoted_list(entries.by.values())}" if entries.by else ""
        run.note(
            "No basket holds any item of the rules; "
            f"check the columns, and how the items{segments} are spelt."
        )
