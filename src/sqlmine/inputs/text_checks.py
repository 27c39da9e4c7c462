"""Checks for what spreadsheets and typing leave in text files."""

from collections.abc import Mapping

from sqlmine.engine import Run, Table
from sqlmine.errors import Error

TOTALS_LABEL = r"(?i)((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt)( ?[:(].*| of .*)?"


def check_rows(run: Run, staged: Table) -> None:
    for file, start, fields in run.fetch("inputs/ragged_rows", staged=staged):
        if fields == "header":
            raise Error(
                f"{file} repeats its header among the rows; remove it, or name the joined files by a glob."
            )
        raise Error(
            f'The row of {file} that starts with "{start}" has {fields} fields than the header; '
            "remove a footer or totals row, quote values that contain the separator, "
            "and close every quote."
        )


def note_line_breaks(run: Run, rows: Table, labels: Mapping[str, str]) -> None:
    """Two stray quotes make one value of all the rows between them."""
    for (value,) in (
        run.fetch("inputs/line_break", rows=rows, fields=labels.values()) if labels else ()
    ):
        run.note(
            f'A value spans several lines ("{value}"); if these are rows, close the quote before it.'
        )


def refuse_non_numbers(
    run: Run, rows: object, fields: Mapping[str, str], *, amid_numbers: bool = False
) -> None:
    """With `amid_numbers`, a field that holds no number at all is taken to be meant as text."""
    for name, field in fields.items():
        for odd, numbers in run.fetch("inputs/not_a_number", rows=rows, field=field):
            if odd is not None and (numbers or not amid_numbers):
                raise Error(
                    f'The column "{name}" holds "{odd}", which is not a plain number such as 1234.5; '
                    "write its numbers that way, or empty that cell."
                )


def refuse_totals_row(run: Run, staged: Table, rows: str) -> None:
    for file, label in run.fetch("inputs/totals_row", staged=staged, rows=rows, label=TOTALS_LABEL):
        raise Error(
            f'The last row of {file} starts with "{label}" and looks like a totals row; '
            "remove it, leave it out with where=, or pass as_is=True if it is data."
        )


def note_case_variants(run: Run, rows: object, labels: Mapping[str, str]) -> None:
    """Such values stay apart: real product codes differ in nothing else."""
    if not labels:
        return
    names = list(labels)
    for at, one, other, values in run.fetch(
        "inputs/case_variants", rows=rows, fields=list(labels.values())
    ):
        run.note(
            f'Values of "{names[at]}" that differ only in letter case are kept apart, such as '
            f'"{one}" and "{other}" ({values:,} in all).'
        )
