"""Which of a table's columns are worth clustering."""

import re
from collections.abc import Mapping

from sqlmine.arguments import column_names
from sqlmine.engine import Run, Table
from sqlmine.errors import Error, quoted_list
from sqlmine.sources.opened import Opened
from sqlmine.sources.survey import FEW_VALUES, Facts
from sqlmine.sources.types import is_nested, is_number
from sqlmine.wording import option

_WORDS_OF_FREE_TEXT = 8
_ZONED = r"TIMESTAMP WITH|TIMESTAMPTZ|[<:,]TIMESTAMP\b|^TIMESTAMP\["


def named_columns(opened: Opened, columns: object, weight: str | None) -> list[str]:
    if columns is None:
        names = [name for name in opened.types if name != weight]
    else:
        listed = opened.listed(column_names("columns", columns), but=filter(None, [weight]))
        names = list(map(opened.column, listed))
    if weight in names:
        raise Error(f'"{weight}" is the {option("weight")}; take it out of {option("columns")}.')
    if len(set(names)) < max(len(names), 2):
        raise Error(f"Clustering needs two or more different columns, not {quoted_list(names)}.")
    return names


def refuse_nested_times(names: Mapping[str, str], types: Mapping[str, str]) -> None:
    """Inside a list or a struct, a time is written in the session's zone."""
    for alias, name in names.items():
        if is_nested(types[alias]) and re.search(_ZONED, types[alias]):
            raise Error(f'"{name}" holds times with a zone inside lists or structs; unnest it.')


def note_spoilt_numbers(
    run: Run,
    counts: Table,
    names: Mapping[str, str],
    facts: Mapping[str, Facts],
    requested: Mapping[str, int],
) -> None:
    texts = {
        at: name
        for at, (alias, name) in enumerate(names.items(), 1)
        if facts[alias].values > FEW_VALUES
        and not (facts[alias].kind or facts[alias].doubt or alias in requested)
    }
    if not texts:
        return
    for at, value in run.peek(
        "clusters/table/spoilt_numbers", counts=counts, positions=list(texts)
    ):
        run.note(
            f'"{texts[at]}" is read as text, because of values such as "{value}". To cut it into '
            "ranges, write its numbers as 1234.5 and leave its gaps empty."
        )


def worth_clustering(
    run: Run,
    names: Mapping[str, str],
    types: Mapping[str, str],
    facts: Mapping[str, Facts],
    requested: Mapping[str, int],
    weighted: bool,
) -> dict[str, str]:
    reasons = {
        alias: reason
        for alias in names
        if alias not in requested
        and (reason := _why_set_aside(types[alias], facts[alias], weighted))
    }
    if reasons and any(column.filled for column in facts.values()):
        listing = ", ".join(f'"{names[alias]}" ({reason})' for alias, reason in reasons.items())
        run.note(
            f"Set aside: {listing}. To use such a column, "
            f"list it with the others in {option('columns', ...)}."
        )
    return {alias: name for alias, name in names.items() if alias not in reasons}


def _why_set_aside(sql_type: str, column: Facts, weighted: bool) -> str | None:
    if column.values < 2:
        return "constant" if column.values else "empty"
    if is_nested(sql_type) or sql_type == "BLOB":
        return "not single values"
    if weighted and column.values <= FEW_VALUES:
        return None  # a table of counts may well have each value once
    if column.kind == "whole" or (is_number(sql_type) and not column.is_continuous):
        is_amount = column.is_continuous and not column.is_serial
        return "like an id" if column.values >= 0.9 * column.filled and not is_amount else None
    if column.is_continuous:
        return None
    if column.doubt and column.values > FEW_VALUES:
        return "unclear dates"
    if column.values > FEW_VALUES and column.words >= _WORDS_OF_FREE_TEXT:
        return "free text"
    mostly_unique = column.values > max(FEW_VALUES, column.filled / 2)
    return "like an id" if mostly_unique or column.values == column.filled else None
