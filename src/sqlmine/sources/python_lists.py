"""A list of lists as a table of one column. It goes through a file, which needs no other library."""

import glob
import json
from collections.abc import Iterable
from typing import Any

from sqlmine.engine import Run
from sqlmine.engine.scratch import scratch_path
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.python_shapes import as_list, is_collection
from sqlmine.sources.text.file import LONGEST_ROW
from sqlmine.sources.types import NULL

_TYPES = {str: "VARCHAR", bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE"}


def open_lists(run: Run, lists: Iterable[Any], label: str, where: str | None) -> Opened:
    cells = [_cell(cell, at, label) for at, cell in enumerate(lists, 1)]
    held = _type_of(cells, label)
    file = scratch_path(".jsonl")
    run.trace.aliases.append((str(file), "sqlmine_lists"))
    run.trace.header.append(
        f'First write {label} to {file}, with a line {{"items": ...}} for each.'
    )
    # An item of any other type, such as a date, is its text.
    encode = json.JSONEncoder(default=str).encode
    with file.open("w", encoding="utf-8") as lines:
        run.on_exit(file.unlink)
        lines.writelines(f'{{"items": {encode(cell)}}}\n' for cell in cells)
    scan = run.sql.fragment(
        "read_lists",
        path=glob.escape(str(file)),
        type=held.replace(NULL, "VARCHAR"),
        longest_row=LONGEST_ROW,
    )
    return Opened(run, label, Scan(scan), {"items": held}, where)


def _cell(cell: Any, place: int, label: str) -> list[Any] | str | None:
    if is_collection(cell):
        return [item for item in as_list(cell) if not _is_missing(item)]
    if isinstance(cell, str):
        return cell
    if _is_missing(cell):
        return None
    raise Error(
        f"Element {place} of {label} is of the type {type(cell).__name__}; a basket is a list, "
        "tuple, set or array of items. For records, pass a frame."
    )


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value
    return is_nan or value is None or type(value).__name__ in ("NAType", "NaTType")


def _type_of(cells: list[Any], label: str) -> str:
    """Items of mixed types are read as text."""
    forms = {isinstance(cell, str) for cell in cells if cell is not None}
    if forms == {True, False}:
        raise Error(f"Some elements of {label} are lists and some are text; make them all lists.")
    if forms != {False}:
        return "VARCHAR" if forms else NULL
    kinds = {type(item) for cell in cells for item in cell or ()}
    if nested := [
        kind for kind in kinds if issubclass(kind, list | tuple | set | frozenset | dict)
    ]:
        raise Error(
            f"An item in {label} is a {nested[0].__name__}; make it text, as in 'colour=red'."
        )
    held = {_TYPES.get(kind, "VARCHAR") for kind in kinds} or {NULL}
    if held == {"BOOLEAN"}:
        raise Error(
            f"The items in {label} are all True or False; pass an array or a frame to Baskets.from_flags."
        )
    if held == {"BIGINT", "DOUBLE"}:
        held = {"DOUBLE"}
    if held & {"BIGINT", "DOUBLE"} and any(
        abs(item) >= 2**53 for cell in cells for item in cell or () if isinstance(item, int | float)
    ):
        held = {"VARCHAR"}
    return f"{held.pop() if len(held) == 1 else 'VARCHAR'}[]"
