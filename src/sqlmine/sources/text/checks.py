"""Checks for what spreadsheets and typing leave in text files."""

from collections.abc import Mapping

from sqlmine.engine import Relation, Run, Table

_SPACES = r"[\s\pZ]*"
_TOTALS_LABEL = r"(?i)((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt)( ?[:(].*| of .*)?"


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


def refuse_totals_row(run: Run, staged: Table, rows: Relation, where: str | None) -> None:
    """`rows` are those of `staged`, with the columns that the condition tests."""
    label = f"{_SPACES}({_TOTALS_LABEL}){_SPACES}"
    run.check("sources/text/totals_row", staged=staged, rows=rows, where=where, label=label)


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
