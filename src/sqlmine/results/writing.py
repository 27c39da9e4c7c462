"""Saving a result to a file or a table."""

import glob
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from sqlmine.engine import Engine, Subquery, Trace, engine_for
from sqlmine.engine.base import Row
from sqlmine.engine.render import renderer
from sqlmine.engine.scratch import replacing
from sqlmine.errors import Error
from sqlmine.results import outputs
from sqlmine.results.conversion import Conversion, Format
from sqlmine.results.workbook import MOST_ROWS, columns_written, write_workbook
from sqlmine.sources.catalog import name_parts
from sqlmine.sources.text.workbook import require_excel
from sqlmine.wording import either, option

_FORMATS: dict[str, Format] = {
    ".parquet": "parquet",
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}

Select = Callable[[Mapping[str, str]], str]


def file_format(path: str | PathLike[str]) -> Format:
    if found := _FORMATS.get(Path(path).suffix.lower()):
        if found == "xlsx":
            require_excel()
        return found
    raise Error(f"Cannot tell a format from the name {path}; end it in {', '.join(_FORMATS)}.")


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
        target = outputs.safe_file(
            self.trace, path, lambda file: self._is_result(_columns_of(file, chosen))
        )
        columns = self._conversion().for_file(chosen)
        with replacing(target) as draft:
            if chosen == "xlsx":
                write_workbook(draft, list(columns), self._rows_of_a_sheet(select(columns)))
            else:
                self.engine.write_file(select(columns), draft, chosen)

    def _rows_of_a_sheet(self, select: str) -> list[Row]:
        sql = renderer(self.engine.dialect)
        [(rows,)] = self.engine.read(sql.statement("results/row_count", rows=Subquery(select)))
        if rows > MOST_ROWS:
            raise Error(
                f"A sheet holds {MOST_ROWS:,} rows, and this result has {rows:,}; "
                f"keep fewer with {either('filter or head', '--filter')}, or write CSV or Parquet."
            )
        return self.engine.fetch(select) or []

    def _to_table(self, table: str, select: Select, *, replace: bool) -> None:
        parts, exists = self.engine.target(name_parts(table))
        if exists:
            old = renderer(self.engine.dialect).statement("results/whole_table", parts=parts)
            held = self.engine.inputs(old)
            outputs.refuse_table(
                self.trace,
                table,
                held,
                lambda: not replace or self._is_result(self.engine.columns(old)),
            )
            if not replace:
                raise Error(
                    f"The table {table} exists; pass {option('replace', True)} to replace it."
                )
        rows = select(self._conversion().for_table())
        self.engine.write_table(rows, parts, replace=exists)

    def _is_result(self, columns: Collection[str]) -> bool:
        return outputs.is_earlier_result(self.trace, columns, self.columns)

    def _conversion(self) -> Conversion:
        return Conversion(
            self.engine.dialect, self.columns, self.types, self.model, self.model_columns
        )


def _columns_of(file: Path, chosen: Format) -> Collection[str]:
    """Read apart from the caller's connection, where a failure would cost a transaction."""
    path = glob.escape(str(file.absolute()))
    with suppress(Error):
        if chosen == "xlsx":
            return columns_written(file)
        return engine_for(None).columns(
            renderer("duckdb").statement("read_output", path=path, format=chosen)
        )
    return ()
