"""Reading back a result that `write` saved."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.inputs.source import Source
from sqlmine.writing import MODEL_COLUMN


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
            "Only a Parquet file or table made by write can be loaded; CSV and JSON are exports."
        )
    names = [name for name in opened.types if name != MODEL_COLUMN]
    columns = {name: f"saved_{at}" for at, name in enumerate(names, 1)}
    rows = opened.select({"model": MODEL_COLUMN} | {alias: name for name, alias in columns.items()})
    model = _model(run.fetch("results/saved_model", rows=rows), opened.label, kind, version)
    types = model.get("types", {})
    restored = {alias: _lost_type(types.get(name)) for name, alias in columns.items()}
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
        raise Error(f"The column {MODEL_COLUMN} of {label} is damaged; write it again.") from None
    if saved_kind != kind:
        raise Error(f"{label} holds {saved_kind}, not {kind}.")
    if saved_version > version:
        raise Error(
            f"{label} is in format {saved_version}, from a newer sqlmine; upgrade to read it."
        )
    return model


def _lost_type(saved_type: object) -> str | None:
    """128-bit integers are saved as text, since Parquet has no such type."""
    found = re.fullmatch(r"U?HUGEINT(\[\])?", str(saved_type))
    return found[0] if found else None
