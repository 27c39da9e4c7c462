"""The text of CSV and JSON files, less its stray spaces and its marks for missing values.

Each different value is judged once, and the rows are stored again only if one of them changes.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlmine.engine import Relation, Run, Table
from sqlmine.errors import quoted_list
from sqlmine.sources.missing import USUAL_MARKERS, Markers
from sqlmine.sources.patterns import FLAG, LOOSE_DATE
from sqlmine.sources.text.checks import note_case_variants
from sqlmine.wording import either

Role = Literal["label", "number", "tested"]
"""A "number" is an amount or a flag, and so never a word. A "tested" field is only in `where`."""


@dataclass(frozen=True)
class Field:
    column: str
    """Its name among the stored rows, as SQL."""
    name: str
    role: Role
    is_list: bool = False


class Cleaned(NamedTuple):
    rows: Table
    values: Table
    """One row: (field, written, value). The fields are numbered from 1."""


class _Needs(NamedTuple):
    trimming: bool = False
    composing: bool = False
    markers: Markers = ()


def clean(
    run: Run,
    staged: Table,
    fields: Sequence[Field],
    missing: Markers | None,
    others: Sequence[str] = (),
) -> Cleaned:
    """The `others` are columns of `staged` that stay as they are."""
    named, usual = missing or (), USUAL_MARKERS if missing != () else {}
    values = run.step("sources/text/values", staged=staged, fields=fields, named=named)
    context: dict[str, Any] = {
        "values": values,
        "usual": usual,
        "numbers": [at for at, field in enumerate(fields, 1) if field.role == "number"],
        "date": LOOSE_DATE,
        "flag": FLAG,
    }
    needs, survey = [_Needs()] * len(fields), None
    if run.engine.executes:
        found = run.fetch("sources/text/needs", **context)
        for at, trimming, composing, has_named, among in found:
            needs[at - 1] = _Needs(trimming, composing, named * has_named + usual.get(among, ()))
        if any(among for *_, among in found):
            _note_markers(run, values, fields, needs, is_asked=missing is not None)
        if not any(map(any, needs)):
            return Cleaned(staged, values)
    else:  # the script decides, from the values that it meets
        needs = [_Needs(True, True, named)] * len(fields)
        survey = run.step("sources/text/needs", **context) if usual else None
    rows = run.step(
        "sources/text/cleaned",
        staged=staged,
        fields=list(zip(fields, needs, strict=True)),
        others=others,
        survey=survey,
        usual=usual,
    )
    run.drop(staged)
    return Cleaned(rows, values)


def labels_among(fields: Sequence[Field]) -> Mapping[int, str]:
    """The name of each field whose values are shown, by its number."""
    return {at: field.name for at, field in enumerate(fields, 1) if field.role == "label"}


def note_items(run: Run, values: Relation, name: str, missing: Markers | None) -> None:
    """The notes that a field gets, for the (field, value) that were split out of its text."""
    note_case_variants(run, values, {1: name})
    if missing is None:
        usual = USUAL_MARKERS["numbers"]
        for _, marker in run.peek("sources/text/markers", values=values, markers=usual):
            _note_kept(run, marker, [name])


def _note_markers(
    run: Run, values: Table, fields: Sequence[Field], needs: Sequence[_Needs], *, is_asked: bool
) -> None:
    """Say which usual markers became missing and, unless the user has named some, which did not."""
    taken: dict[str, dict[str, None]] = {}
    kept: dict[str, dict[str, None]] = {}
    every = USUAL_MARKERS["numbers"]
    for at, marker in run.peek("sources/text/markers", values=values, markers=every):
        field = fields[at - 1]
        if marker in needs[at - 1].markers:
            taken.setdefault(marker, {})[field.name] = None
        elif field.role == "label" and not is_asked:
            kept.setdefault(marker, {})[field.name] = None
    for marker, names in taken.items():
        run.note(
            f'"{marker}" is read as missing in {quoted_list(names)}, '
            "where it stands among numbers, dates or flags."
        )
    for marker, names in kept.items():
        _note_kept(run, marker, names)


def _note_kept(run: Run, marker: str, names: Collection[str]) -> None:
    way = either(f"missing={[marker]!r}", f"--missing '{marker}'")
    run.note(
        f'"{marker}" counts as a value in {quoted_list(names)}. '
        f"If it means that the value is missing, pass {way}."
    )
