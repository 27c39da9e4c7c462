"""A sheet of a workbook, copied to CSV so that it is read and checked as any other text."""

import csv
import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlmine.engine import Run
from sqlmine.errors import Error, quoted_list, suggestion
from sqlmine.wording import option


def require_excel() -> None:
    if not (find_spec("python_calamine") and find_spec("xlsxwriter")):
        raise Error('Workbooks need the excel extra: pip install "sqlmine[excel]".')


def copy_sheet(run: Run, path: Path, wanted: str | None, copy: Path) -> str:
    """Gives the sheet's name."""
    require_excel()
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_path(path) as book:
            if wanted is None:
                shown = [
                    s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
                ]
                wanted = _first_filled(run, path, book, shown)
            elif wanted not in book.sheet_names:
                advice = suggestion(wanted, book.sheet_names, "sheets")
                raise Error(f'No sheet "{wanted}" in {path.name}. {advice}')
            has_merged = path.suffix.lower() != ".ods"  # or the library does not list them
            rows = _rows(book.get_sheet_by_name(wanted, load_merged_cells=has_merged))
    except (CalamineError, OSError) as failure:
        raise Error(f"Cannot read {path} as a workbook: {failure}.") from None
    with copy.open("w", encoding="utf-8", newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(map(_as_shown, row) for row in rows)
    return wanted


def _first_filled(run: Run, path: Path, book: Any, names: Iterable[str]) -> str:
    filled = [
        name for name in names if book.get_sheet_by_name(name, load_merged_cells=False).height
    ]
    if not filled:
        raise Error(f"{path.name} is empty.")
    if others := filled[1:]:
        run.note(
            f'Read only the sheet "{filled[0]}" of {path.name}, and not {quoted_list(others)}. '
            f"To pick one, pass {option('sheet', others[0])}."
        )
    return filled[0]


def _rows(sheet: Any) -> list[list[object]]:
    """A cell that is merged over several rows, as an order's number may be, belongs to each."""
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _as_shown(cell: object) -> object:
    """A workbook holds every number as a float."""
    if isinstance(cell, float):
        return f"{cell:.15g}" if abs(cell) < 1e15 else f"{cell:.0f}"
    return re.sub("\r\n?", "\n", cell).strip("\n") if isinstance(cell, str) else cell
