"""Checks for what spreadsheets and typing leave in text files."""

import re
from collections.abc import Mapping
from itertools import product

from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.inputs.patterns import FIGURE

TOTALS_LABEL = r"(?i)((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt)( ?[:(].*| of .*)?"

# These match a value with a 9 for each digit.
_LARGEST_UNIT_FIRST = r"9999(-99){0,2}([ T]99:99[:.9]*(Z|[+-][9:]+| UTC)?)?|99:99[:.9]*"
_OUT_OF_ORDER = (
    r"(?i)[^9]*[-(a-z].*|99?([-/. ])(99?|[a-z]+)\1.*|99?[-/](9{1,4}|[a-z]+)|.*[ap]\.?m\.?"
)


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


def written_values(run: Run, rows: str, value: str) -> list[str]:
    """One value of the SQL expression for each pattern of digits, or none if it is not text."""
    return [
        text for (text,) in run.fetch("inputs/text_shapes", rows=rows, value=value, figure=FIGURE)
    ]


def refuse_text_order(names: list[str], sides: list[list[str]]) -> None:
    """As text, 10 comes before 9, and 12/1/2023 after 1/5/2024. A literal's name is empty."""
    if not all(any(map(_is_figure, side)) for side in sides):
        return
    at = 0 if names[0] else 1
    sides[at].sort(key=_is_figure)  # A stray word is the best value to name.
    for pair in product(*sides):
        if not _in_text_order(*pair):
            raise Error(
                f'In where, "{names[at]}" holds "{pair[at]}" and is text, which cannot be ranked by '
                f'value against "{pair[1 - at]}"; convert it with try_cast or strptime '
                "(to_timestamp on Spark), or ask for text order with cast(... as string)."
            )


def _is_figure(value: str) -> bool:
    return re.fullmatch(FIGURE, value) is not None


def _in_text_order(value: str, bound: str) -> bool:
    """Whether `value >= bound` is right as text. The bound may leave out a time's last units."""
    shape, start = (re.sub("[0-9]", "9", each) for each in (value, bound))
    if re.fullmatch(_LARGEST_UNIT_FIRST, shape) and re.fullmatch(_LARGEST_UNIT_FIRST, start):
        return shape.startswith(start)
    return shape == start and not re.fullmatch(_OUT_OF_ORDER, shape)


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
