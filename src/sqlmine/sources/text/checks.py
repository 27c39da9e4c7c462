"""Checks for what spreadsheets and typing leave in text files."""

from collections.abc import Mapping

from sqlmine.engine import Relation, Run, Table

_TOTALS = r"((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt)( ?[:(].*| of .*)?"
TOTALS_LABEL = rf"(?i)[\s\pZ]*({_TOTALS}|all)[\s\pZ]*"


def note_line_breaks(run: Run, values: Table, labels: Mapping[int, str]) -> None:
    """Two stray quotes make one value of all the rows between them."""
    found = run.peek("sources/text/line_break", values=values, fields=labels) if labels else []
    for (value,) in found:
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
    run.check("sources/text/totals_row", staged=staged, rows=rows, where=where, label=TOTALS_LABEL)


def note_case_variants(run: Run, values: Relation, labels: Mapping[int, str]) -> None:
    """`values` has (field, value). They stay apart: real product codes differ in nothing else."""
    found = run.peek("sources/text/case_variants", values=values, fields=labels) if labels else []
    for at, one, other, spellings in found:
        is_case = one.lower() == other.lower()
        how = "differ only in letter case" if is_case else "look alike but differ in a character"
        run.note(
            f'Values of "{labels[at]}" that {how} are kept apart, such as '
            f'"{one}" and "{other}" ({spellings:,} in all).'
        )
