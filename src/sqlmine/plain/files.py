"""The files that one SELECT can read as sqlmine does: Parquet, and a CSV file, in DuckDB."""

import glob
import re
from collections.abc import Collection
from dataclasses import dataclass

from sqlglot import exp

from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.sources.files import Files
from sqlmine.sources.missing import Markers, likely_markers
from sqlmine.sources.opened import folded
from sqlmine.sources.partitions import partition_types
from sqlmine.sources.patterns import TYPES
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.sources.text.header import CsvFormat

_EQUALS = (exp.EQ, exp.NEQ, exp.In)
_RANKS = (exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between)


@dataclass(frozen=True)
class Scan:
    sql: str
    csv_format: CsvFormat | None
    """None for Parquet."""


def scan_of(run: Run, name: str, files: Files | None, options: TextOptions) -> Scan:
    if files is None or files.kind == "json":
        raise _unreadable(name, "is not a local Parquet or CSV file")
    if partition_types(files):
        raise _unreadable(name, "has columns in its folders' names")
    if files.kind == "text" and files.wanted:
        raise _unreadable(name, "is not a single CSV file")
    if files.wanted and not files.patterns:
        raise _unreadable(name, "has files or links that are not data")
    csv_format = None
    if files.kind == "text":
        text = TextFile.open(run, files.paths[0], files.root, options)
        if text.readable != text.path:
            raise _unreadable(name, "is not CSV in UTF-8 with one kind of line end")
        csv_format = CsvFormat.of(text, options)
    root = glob.escape(files.root.as_posix())
    paths = [f"{root}/{pattern}" for pattern in files.patterns] or [glob.escape(name)]
    return Scan(
        run.sql.fragment("plain/files", paths=paths, csv_format=csv_format, header=options.header),
        csv_format,
    )


def markers_of(csv_format: CsvFormat, used: Collection[str]) -> dict[str, Markers]:
    """What stands for a missing value in each field that is used, going by the first lines."""
    found = {
        name: likely_markers(_cells(csv_format, at), None)
        for at, name in enumerate(csv_format.names)
        if folded(name) in map(folded, used)
    }
    return {name: markers for name, markers in found.items() if markers}


def type_fields(condition: exp.Expr, csv_format: CsvFormat) -> None:
    """Cast the fields that a condition compares as numbers or times, and refuse any doubtful use."""
    positions = {folded(name): at for at, name in enumerate(csv_format.names)}
    for column in list(condition.find_all(exp.Column)):
        at = positions.get(folded(column.name))
        held = "text" if at is None else _sampled_type(_cells(csv_format, at))
        if held == "text" or _is_explicit(column, held):
            continue
        use = column.parent
        others = [side for side in use.iter_expressions() if side is not column] if use else []
        is_compared = isinstance(use, _EQUALS + _RANKS)
        with_text = is_compared and all(side.is_string for side in others)
        with_numbers = is_compared and all(side.is_number for side in others)
        if held in ("bigint", "double") and with_numbers and _are_short(others):
            column.replace(exp.cast(column, "double"))
        elif held == "timestamp" and with_text:
            column.replace(exp.cast(column, "timestamp"))
        elif not (held in ("bigint", "double") and with_text and isinstance(use, _EQUALS)):
            raise Error(
                f'Plain SQL reads the field "{column.name}" as text, so the condition must say what '
                f"it means; write cast({column.sql('duckdb')} as {held or 'varchar'}) there."
            )


def _cells(csv_format: CsvFormat, at: int) -> set[str]:
    return {row[at] for row in csv_format.sample if at < len(row)} - {""}


def _sampled_type(written: set[str]) -> str | None:
    """None where the first lines have no value to tell by."""
    cells = written.difference(likely_markers(written, None))
    fitting = (
        held
        for held in ("bigint", "double", "timestamp", "boolean")
        if all(re.fullmatch(TYPES[held], cell) for cell in cells)
    )
    return next(fitting, "text") if cells else None


def _is_explicit(column: exp.Column, held: str | None) -> bool:
    use = column.parent
    if isinstance(use, exp.Cast):  # 2.5 is rounded down as a double, and up as text
        return held != "double" or not use.to.is_type(*exp.DataType.INTEGER_TYPES)
    return isinstance(use, exp.Is) and isinstance(use.expression, exp.Null)


def _are_short(numbers: list[exp.Expr]) -> bool:
    """Whether a double tells each from the next whole number."""
    return all(abs(number.to_py()) < 2**53 for number in numbers)


def _unreadable(name: str, cause: str) -> Error:
    return Error(
        f"Plain SQL cannot read {name}, which {cause}; load it into a table, or read it in a query."
    )
