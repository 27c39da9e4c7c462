"""Saving a result to a file or a table."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from sqlmine.engine import Engine, FileFormat, Trace
from sqlmine.engine.render import renderer
from sqlmine.errors import Error
from sqlmine.inputs.catalog import matching_tables, name_parts

MODEL_COLUMN = "sqlmine_model"

_FORMATS: dict[str, FileFormat] = {
    ".parquet": "parquet",
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
# A spreadsheet runs a cell that starts like this, unless the whole cell is a number.
_FORMULA = r"(?s)\s*[=+@\t\r-].*"
_NUMBER = r"[+-]?[0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?"

Select = Callable[[Mapping[str, str]], str]


def file_format(path: str | PathLike[str]) -> FileFormat:
    if found := _FORMATS.get(Path(path).suffix.lower()):
        return found
    raise Error(f"Cannot tell a format from the name {path}; end it in {', '.join(_FORMATS)}.")


def safe_output(engine: Engine, trace: Trace, path: str | PathLike[str]) -> Path:
    target = Path(path).expanduser()
    if target.exists():
        refuse_input(engine, trace, target)
    return target


def refuse_input(engine: Engine, trace: Trace, target: Path | tuple[str, ...]) -> None:
    """Stop an output from replacing something that the result was made from."""
    is_input = isinstance(target, Path) and any(
        file.exists() and file.samefile(target) for file in trace.files
    )
    for source in trace.sources:
        with suppress(Error):  # a source that is gone cannot be overwritten
            is_input = is_input or engine.reads(source, target)
    if is_input:
        name = target if isinstance(target, Path) else ".".join(target)
        raise Error(f"{name} is an input of this result; write to another name.")


@dataclass(frozen=True)
class Output:
    engine: Engine
    trace: Trace
    columns: Mapping[str, str]
    types: Mapping[str, str]
    model: Mapping[str, Any] | None
    model_columns: Mapping[str, str] = field(default_factory=dict)

    def write(
        self, select: Select, path: str | PathLike[str] | None, table: str | None, *, replace: bool
    ) -> None:
        if isinstance(path, str | PathLike) and table is None:
            self._to_file(path, select)
        elif path is None and table is not None:
            self._to_table(table, select, replace=replace)
        else:
            raise Error("write needs a path or table=, and not both.")

    def _to_file(self, path: str | PathLike[str], select: Select) -> None:
        chosen = file_format(path)
        target = safe_output(self.engine, self.trace, path)
        columns = {
            (_inert(name) if chosen == "csv" else name): self._cell(name, chosen)
            for name in self.columns
        }
        if chosen == "parquet":
            columns |= self._model_column()
        self.engine.write_file(select(columns), target, chosen)

    def _to_table(self, table: str, select: Select, *, replace: bool) -> None:
        parts = name_parts(table)
        if matching_tables(self.engine.tables(parts), parts) and self._exists(parts):
            refuse_input(self.engine, self.trace, parts)
            if not replace:
                raise Error(f"The table {table} exists; pass replace=True to replace it.")
        rows = select({**self.columns, **self._model_column()})
        self.engine.write_table(rows, parts, replace=replace)

    def _exists(self, parts: tuple[str, ...]) -> bool:
        """Whether the name reaches a table from here, and not only in some other schema."""
        with suppress(Error):
            return bool(self.engine.columns(f"select * from {self._quoted(parts)}"))
        return False

    def _quoted(self, parts: tuple[str, ...]) -> str:
        return ".".join(map(renderer(self.engine.dialect).identifier, parts))

    def _model_column(self) -> dict[str, str]:
        if self.model is None:
            return {}
        model = json.dumps({**self.model, "types": self.types})
        return {**self.model_columns, MODEL_COLUMN: renderer(self.engine.dialect).literal(model)}

    def _cell(self, name: str, chosen: FileFormat) -> str:
        column, how = self.columns[name], _conversion(self.types[name], chosen)
        if how is None:
            return column
        return renderer(self.engine.dialect).fragment(
            "results/cell", column=column, how=how, formula=_FORMULA, number=_NUMBER
        )


def _conversion(sql_type: str, chosen: FileFormat) -> str | None:
    if chosen == "parquet":  # which would round 128-bit integers to doubles
        return {"HUGEINT": "text", "HUGEINT[]": "texts"}.get(sql_type.removeprefix("U"))
    if chosen != "csv":  # JSON has no infinity
        return "finite" if sql_type in ("DOUBLE", "FLOAT") else None
    if sql_type.endswith("]") or sql_type.startswith(("MAP", "STRUCT")):
        return "json"
    return "inert" if sql_type.startswith(("VARCHAR", "ENUM", "BLOB", "VARIANT", "JSON")) else None


def _inert(header: str) -> str:
    return f"'{header}" if re.fullmatch(_FORMULA, header) else header
