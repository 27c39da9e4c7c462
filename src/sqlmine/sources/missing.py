"""Values that stand for no value, such as NA."""

import re
from collections.abc import Collection, Mapping
from numbers import Real

from sqlmine.arguments import one_or_many
from sqlmine.engine import Relation, Run, Subquery
from sqlmine.errors import Error
from sqlmine.sources.patterns import FLAG, LOOSE_DATE, NUMBER
from sqlmine.sources.types import UNKNOWN, element_type, is_label, is_number
from sqlmine.wording import option

Markers = tuple[str, ...]

_SPELT_OUT = ("NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "\\N")
USUAL_MARKERS: Mapping[str, Markers] = {
    "numbers": (*_SPELT_OUT, "None", "NONE", "?"),
    "flags": _SPELT_OUT,
}
"""By what they stand among. Among words they may be values, as NA is for Namibia, and beside
yes and no, None or a question mark may be a third answer."""


def checked_markers(given: object) -> Markers | None:
    """None leaves it to the file, and an empty list says that there are no markers at all."""
    if given is None:
        return None
    markers = one_or_many(given)
    if odd := [each for each in markers if not isinstance(each, str | Real)]:
        raise Error(f'{option("missing")} takes text or numbers, such as "NA", not {odd[0]!r}.')
    return tuple(dict.fromkeys(map(str, markers)))


def likely_markers(first_cells: Collection[str], missing: Markers | None) -> Markers:
    """The markers of a field, for SQL that must be written before all its values are seen."""
    named = missing or ()
    others = set(first_cells).difference(named, USUAL_MARKERS["numbers"], [""])
    if missing == () or not others:
        return named
    if all(re.fullmatch(NUMBER, cell) or re.fullmatch(LOOSE_DATE, cell) for cell in others):
        return named + USUAL_MARKERS["numbers"]
    return named + USUAL_MARKERS["flags"] * all(re.fullmatch(FLAG, cell) for cell in others)


def without_markers(
    run: Run, rows: Relation, types: Mapping[str, str], markers: Markers
) -> Subquery:
    """The same columns, with NULL for each marker. A number is matched by its value."""
    numbers = [marker for marker in markers if re.fullmatch(NUMBER, marker)]

    def kind(held: str) -> str | None:
        if is_number(held):
            return "number" if numbers else None
        return "text" if is_label(held) or held in (UNKNOWN, "DATE") else None

    columns = {
        name: (kind(element_type(held) or held), held.endswith("]")) for name, held in types.items()
    }
    return run.subquery(
        "sources/without_missing", relation=rows, columns=columns, texts=markers, numbers=numbers
    )
