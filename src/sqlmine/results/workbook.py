"""A result as a sheet that a person can read and sort."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlmine.errors import Error
from sqlmine.results.display import Rows, member

MOST_ROWS = 2**20 - 1
_LONGEST_TEXT = 2**15 - 1
_SHEET = "sqlmine"
_DIGITS = 15
_WIDEST_PIXELS = 450
_DATE_FORMATS: Mapping[type, str] = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd"}


def write_workbook(path: Path, names: Sequence[str], rows: Rows) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import XlsxFileError

    try:
        with Workbook(path) as book:
            sheet, bold = book.add_worksheet(_SHEET), book.add_format({"bold": True})
            dates = {kind: book.add_format({"num_format": f}) for kind, f in _DATE_FORMATS.items()}
            for column, name in enumerate(names):
                sheet.write_string(0, column, name, bold)
                for line, row in enumerate(rows, 1):
                    _write(sheet, line, column, _as_held(name, row[column]), dates)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows), len(names) - 1)
            sheet.autofit(_WIDEST_PIXELS)
    except XlsxFileError as failure:
        raise Error(f"Cannot write the workbook: {failure}.") from None


def columns_written(path: Path) -> list[str]:
    """The header, if this is a workbook that `write_workbook` made and nobody added a sheet to."""
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(CalamineError, OSError), CalamineWorkbook.from_path(path) as book:
        if book.sheet_names == [_SHEET]:
            return [
                str(name)
                for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python(nrows=1)
                for name in row
            ]
    return []


def _write(sheet: Any, line: int, column: int, value: object, dates: Mapping[type, Any]) -> None:
    if isinstance(value, str):  # the general `write` would take some text for a formula or a link
        sheet.write_string(line, column, value)
    elif value is not None:
        sheet.write(line, column, value, dates.get(type(value)))


def _as_held(name: str, value: Any) -> object:
    """What a cell would round, or cannot hold, is written as text."""
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if (
        isinstance(value, int | Decimal)
        and len(Decimal(value).normalize().as_tuple().digits) <= _DIGITS
    ):
        return value
    if value is None or (isinstance(value, date) and value.year > 1900):
        return value
    if len(text := _text(value)) > _LONGEST_TEXT:
        raise Error(f'A cell of "{name}" is longer than a workbook allows; write CSV or Parquet.')
    return text


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(member(_text(each)) for each in value)
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {_text(each)}" for name, each in value.items())
    return str(value)
