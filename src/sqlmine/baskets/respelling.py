"""Entries with their items and segments as another source spells them, so that `=` compares them."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmine.baskets.entries import Entries
from sqlmine.engine import Phase, Run, Subquery, Table
from sqlmine.sources.same_values import Values, match_if_respelt
from sqlmine.sources.types import is_text

MATCH_VALUES = Phase("Match values", "Find the values that two sources spell in different ways.")


def column_types(entries: Entries) -> dict[str, str]:
    """The types of `item` and of the `by` columns."""
    return {**entries.by_types, "item": entries.item_type}


def spelt_as(run: Run, entries: Entries, known: Mapping[str, Values]) -> Entries:
    """In the spellings and types of `known`, which has values by column. Others may be lost."""
    for column, values in known.items():
        if (matches := _matches(run, entries, column, values)) is not None:
            in_text = is_text(values.type) and is_text(column_types(entries)[column])
            entries = _translated(run, entries, column, matches, values.type, as_text=in_text)
    return entries


def in_common(run: Run, first: Entries, second: Entries) -> tuple[Entries, Entries]:
    """Both with all their values, spelt as in `first`. Where types differ, values become text."""
    for column, sql_type in column_types(first).items():
        known = Values.of(run, first.labels(run), column, sql_type, scope=column)
        if (matches := _matches(run, second, column, known)) is not None:
            second = _translated(run, second, column, matches, sql_type, as_text=True)
            if not is_text(sql_type):
                first = _translated(run, first, column, None, sql_type, as_text=True)
    return first, second


def _matches(run: Run, entries: Entries, column: str, known: Values) -> Table | None:
    """None where the column can stay as it is."""
    sql_type = column_types(entries)[column]
    in_text = is_text(sql_type) and is_text(known.type)
    if sql_type == known.type and not in_text:
        return None
    run.begin(MATCH_VALUES)
    what = f'The values of "{entries.by[column]}"' if column in entries.by else "The items"
    seen = Values.of(run, entries.labels(run), column, sql_type, scope=column)
    matches = match_if_respelt(run, what, seen, known)
    if matches is None or not in_text:
        return matches
    return run.step("sources/values/respelt", matches=matches) or None


def _translated(
    run: Run,
    entries: Entries,
    column: str,
    matches: Table | None,
    known_type: str,
    *,
    as_text: bool,
) -> Entries:
    """`as_text` keeps a value that matches nothing; in another type it has no place."""

    def translate(select: str, name: str, columns: list[str]) -> str:
        return run.sql.fragment(
            "sources/values/translated",
            rows=Subquery(select),
            columns=columns,
            column=name,
            type=column_types(entries)[column],
            matches=matches,
            known_type=known_type,
            keeps_unknown=as_text,
        )

    sql = translate(entries.sql, column, [*entries.keys, *column_types(entries), *entries.amounts])
    new_type = "VARCHAR" if as_text else known_type
    if column != "item":
        return replace(entries, sql=sql, wide=None, by_types={**entries.by_types, column: new_type})
    ancestors, pair = entries.ancestors, ["item", "ancestor"]
    if ancestors:
        ancestors = Subquery(translate(translate(ancestors.select, "item", pair), "ancestor", pair))
    has_gaps = entries.has_gaps or not as_text
    return replace(
        entries, sql=sql, wide=None, item_type=new_type, has_gaps=has_gaps, ancestors=ancestors
    )
