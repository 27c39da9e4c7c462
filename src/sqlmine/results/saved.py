"""Reading back a result that `write` saved."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.results.conversion import MODEL_COLUMN, ORDER_COLUMN, RESTORED
from sqlmine.sources.opened import Opened
from sqlmine.sources.source import Source
from sqlmine.wording import either


@dataclass(frozen=True)
class Saved:
    table: Table
    """A copy of the rows, its columns named saved_1, saved_2 and so on."""
    columns: dict[str, str]
    """The name in `table` of each saved column."""
    model: dict[str, Any]
    """Data only: nothing in it may reach SQL but as a literal. Empty where there are no rows."""


def load(run: Run, source: Source, kind: str, version: int, required: Sequence[str]) -> Saved:
    opened = source.open(run)
    missing = [name for name in (*required, MODEL_COLUMN) if name not in opened.types]
    if missing:
        raise Error(
            f'{opened.label} does not hold saved {kind}: it has no column "{missing[0]}". '
            f"Only a Parquet file or table made by {either('write', '-o or --into')} can be loaded; "
            "the other formats are exports."
        )
    names = [name for name in opened.types if name not in (MODEL_COLUMN, ORDER_COLUMN)]
    columns = {name: f"saved_{at}" for at, name in enumerate(names, 1)}
    rows = opened.select({"model": MODEL_COLUMN} | {alias: name for name, alias in columns.items()})
    model = _model(run.fetch("results/saved_model", rows=rows), opened.label, kind, version)
    try:
        types = _lost_types(model.get("types", {})) | _enums(run, opened, model.get("enums", {}))
    except (AttributeError, TypeError):
        raise _damaged(opened.label) from None
    restored = {alias: types.get(name) for name, alias in columns.items()}
    return Saved(run.step("results/saved", rows=rows, columns=restored), columns, model)


def _model(found: Sequence[Sequence[str]], label: str, kind: str, version: int) -> dict[str, Any]:
    if not found:
        return {}
    if len(found) > 1:
        raise Error(f"{label} mixes the rows of different results; load them one at a time.")
    try:
        model = dict(json.loads(found[0][0]))
        saved_kind, saved_version = model["kind"], int(model["format"])
    except (TypeError, ValueError, KeyError):
        raise _damaged(label) from None
    if saved_kind != kind:
        raise Error(f"{label} holds {saved_kind}, not {kind}.")
    if saved_version > version:
        raise Error(
            f"{label} is in format {saved_version}, from a newer sqlmine; upgrade to read it."
        )
    return model


def _damaged(label: str) -> Error:
    return Error(f"The column {MODEL_COLUMN} of {label} is damaged; write it again.")


def _lost_types(saved: Mapping[str, str]) -> dict[str, str]:
    """The columns that Parquet holds as another type."""
    return {name: held for name, held in saved.items() if re.fullmatch(RESTORED, held)}


def _enums(run: Run, opened: Opened, numbers: Mapping[str, int]) -> dict[str, str]:
    """Each ENUM column's type, with the values that were saved, in their order. Spark has none."""
    types: dict[str, str] = {}
    for number in set(numbers.values()) if run.engine.dialect == "duckdb" else ():
        names = {at: name for at, name in enumerate(numbers, 1) if numbers[name] == number}
        is_list = {name: opened.type_of(name).endswith("]") for name in names.values()}
        rows = opened.select({"places": ORDER_COLUMN} | {f"c{at}": names[at] for at in names})
        columns = {at: (f"c{at}", is_list[name]) for at, name in names.items()}
        if found := run.fetch("results/enum_values", rows=rows, columns=columns):
            enum = run.sql.fragment("results/enum_type", values=[value for (value,) in found])
            types |= {name: enum + "[]" * is_list[name] for name in is_list}
    return types
