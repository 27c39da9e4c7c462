"""Storing some fields of delimited files, as text.

DuckDB reads a file on every thread only if all its rows are alike. Any other file is read on one,
in a way that passes over blank rows and names the row that is wrong.
"""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlmine.engine import Run, Table
from sqlmine.sources.names import folded
from sqlmine.sources.readers import readers
from sqlmine.sources.text.checks import TOTALS_LABEL
from sqlmine.sources.text.file import TextFile
from sqlmine.sources.text.header import CsvFormat

Part = Mapping[str, Any]
"""What the templates need to read one file."""


class Staged(NamedTuple):
    rows: Table
    marks: Sequence[str]
    """The columns that say where a row is and how it starts; none if no row is in doubt."""


def stage(run: Run, parts: Sequence[Part], fields: Collection[str]) -> Staged:
    if regular := _regular_rows(run, parts, fields):
        return regular
    rows = run.step("text_rows", parts=parts)
    run.check("sources/text/ragged_rows", staged=rows)
    for part in parts if readers(run).drop_open_quotes else ():
        run.check("open_quote", **part)
    return Staged(rows, ("sqlmine_file", "sqlmine_row", "sqlmine_start"))


def part_of(
    file: TextFile, csv_format: CsvFormat, fields: Mapping[str, str], *, header: bool
) -> Part:
    """A field that the file has no column for gets its value from the folder's name."""
    places = {folded(name): at for at, name in enumerate(csv_format.names)}
    positions = {fields[name]: places[folded(name)] for name in fields if folded(name) in places}
    return file.reading() | {
        "file": file.path.name,
        "csv_format": csv_format,
        "named": max(at for at, name in enumerate(csv_format.names) if name) + 1,
        "header": header,
        "bare_header": ",".join(_bare(csv_format.names[at]) for at in positions.values()),
        "positions": positions,
        "cells": [f"c{at}" for at in positions.values()],
        "constants": {
            field: file.partition.get(name)
            for name, field in fields.items()
            if field not in positions
        },
    }


def _regular_rows(run: Run, parts: Sequence[Part], fields: Collection[str]) -> Staged | None:
    """This read may fail, which would cost a transaction, and which a script could not recover from."""
    engine = run.engine
    if not (readers(run).in_process and engine.executes) or engine.in_transaction:
        return None
    if run.peek("keeps_order") != [(True,)]:
        return None
    firsts = [f for f in fields if all(part["positions"].get(f) == 0 for part in parts)]
    start = firsts[0] if firsts else "sqlmine_start"
    with run.attempt():
        numbered = [{**part, "number": at} for at, part in enumerate(parts, 1)]
        rows = run.step("regular_rows", name="text_rows", parts=numbered, start=start)
        run.check(
            "doubtful_rows",
            staged=rows,
            parts=parts,
            start=start,
            fields=[field for field in fields if all(field in part["positions"] for part in parts)],
            first_names={part["csv_format"].names[0]: None for part in parts},
            totals_label=TOTALS_LABEL,
        )
        return Staged(rows, ())
    return None


def _bare(name: str) -> str:
    """Less the spaces, quotes and invisible marks that `header.sql` takes out of a header."""
    unseen = ("Zs", "Zl", "Zp", "Cc", "Cf")
    return "".join(
        mark for mark in name if mark != '"' and unicodedata.category(mark) not in unseen
    )
