"""Checks for what spreadsheets and typing leave in text files."""

from collections.abc import Mapping

from sqlmine.engine import Relation, Run, Table
from sqlmine.sources.patterns import FIGURE

TOTALS_LABEL = r"(?i)((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt)( ?[:(].*| of .*)?"

# These match a value with a 9 for each digit.
_LARGEST_UNIT_FIRST = r"9999(-99){0,2}([ T]99:99[:.9]*(Z|[+-][9:]+| UTC)?)?|99:99[:.9]*"
_DAY_FIRST = "|".join(f"99?[{mark}](99?|[a-z]+)[{mark}].*" for mark in "-/. ")
_OUT_OF_ORDER = rf"(?i)[^9]*[-(a-z].*|{_DAY_FIRST}|99?[-/](9{{1,4}}|[a-z]+)|.*[ap]\.?m\.?"


def note_line_breaks(run: Run, rows: Table, labels: Mapping[str, str]) -> None:
    """Two stray quotes make one value of all the rows between them."""
    for (value,) in (
        run.peek("sources/text/line_break", rows=rows, fields=labels.values()) if labels else ()
    ):
        run.note(
            f'A value spans several lines ("{value}"); if these are rows, close the quote before it.'
        )


def refuse_non_numbers(
    run: Run, rows: Relation, fields: Mapping[str, str], *, amid_numbers: bool = False
) -> None:
    """With `amid_numbers`, a field that holds no number at all is taken to be meant as text."""
    for name, field in fields.items():
        run.check(
            "sources/text/not_a_number",
            rows=rows,
            column=name,
            field=field,
            amid_numbers=amid_numbers,
        )


def refuse_text_order(run: Run, rows: str, names: list[str], sides: list[str]) -> None:
    """As text, 10 comes before 9, and 12/1/2023 after 1/5/2024. A literal's name is empty."""
    run.check(
        "sources/text/text_order",
        rows=rows,
        names=names,
        sides=sides,
        figure=FIGURE,
        largest_unit_first=_LARGEST_UNIT_FIRST,
        out_of_order=_OUT_OF_ORDER,
    )


def refuse_totals_row(run: Run, staged: Table, rows: str) -> None:
    run.check("sources/text/totals_row", staged=staged, rows=rows, label=TOTALS_LABEL)


def note_case_variants(run: Run, rows: Relation, labels: Mapping[str, str]) -> None:
    """Such values stay apart: real product codes differ in nothing else."""
    if not labels:
        return
    names = list(labels)
    for at, one, other, values in run.peek(
        "sources/text/case_variants", rows=rows, fields=list(labels.values())
    ):
        run.note(
            f'Values of "{names[at]}" that differ only in letter case are kept apart, such as '
            f'"{one}" and "{other}" ({values:,} in all).'
        )
