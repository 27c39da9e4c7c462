"""Fewer rows of a result, or the same rows in another order."""

import re
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.arguments import whole_number
from sqlmine.baskets.named_items import NamedItems, did_you_mean, read_items, unknown_items
from sqlmine.engine import Phase, Run, Table
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.results.contents import Contents
from sqlmine.results.twins import TWINS
from sqlmine.wording import option

REFINE = Phase("Refine", "Keep some of the rows, or put them in another order.")

_CONSTANT = r"\s*(\d+|'\w+')\s*(asc|desc)?\s*"
# Only the first and the last key are surely outside brackets.
_CONSTANT_KEY = re.compile(rf"(?i)^{_CONSTANT}(,|$)|,{_CONSTANT}$")


def filtered(contents: Contents, condition: object) -> Contents:
    with contents.run() as run:
        table = _users_step(run, contents, "filter", "results/filtered", condition=condition)
        return _refined(run, contents, table)


def ordered(contents: Contents, keys: object) -> Contents:
    if isinstance(keys, str) and _CONSTANT_KEY.search(keys):
        raise Error(
            f'{option("sort")} takes columns by name, as in "count desc"; '
            f"a position or a text in single quotes orders nothing: {keys}"
        )
    with contents.run() as run:
        place = f"sqlmine_place_{len(contents.trace.entries)}"
        context = {"order": contents.order, "place": place}
        table = _users_step(run, contents, "sort", "results/sorted", keys=keys, **context)
        return replace(_refined(run, contents, table), order=[place], sorted_by=str(keys).strip())


def first_rows(contents: Contents, count: object) -> Contents:
    with contents.run() as run:
        run.begin(REFINE)
        count = whole_number("n", count, least=0)
        table = run.step(
            "results/first_rows", table=contents.table, order=contents.order, count=count
        )
        return _refined(run, contents, table)


@dataclass(frozen=True)
class _Holding:
    """Columns that hold items of one type, and the named items as they are spelt there."""

    columns: dict[str, bool]
    """Whether each is a list."""
    known: Table


def involving(contents: Contents, items: Any) -> Contents:
    contents.require_rows()
    with contents.run() as run:
        named = read_items(run, "item", items)
        run.begin(REFINE)
        types = run.engine.columns(contents.select())
        groups = [
            [name for name in names if name in contents.own_columns]
            for names in (TWINS, TWINS.values())
        ]
        if not groups[0]:
            raise Error(f"A {contents.noun} has no items; use filter.")
        kinds, misses = [], []
        for group in filter(None, groups):
            columns = {name: types[name].endswith("]") for name in group}
            held = run.subquery("results/items_in", table=contents.table, columns=columns)
            wanted = NamedItems.of("item", named, types[group[0]].removesuffix("[]"))
            known = wanted.among(run, held, "item")
            kinds.append(_Holding(columns, known))
            misses.append(unknown_items(run, known, held, "item"))
        table = run.step("results/involving", table=contents.table, kinds=kinds)
        unknown = [name for name in misses[0] if all(name in missed for missed in misses)]
        if contents.table and unknown:
            nearest = [item for missed in misses for name in unknown for item in missed[name]]
            advice = did_you_mean(nearest) or " Check its spelling."
            run.note(f"No {contents.noun} has the item {quoted_list(unknown)}.{advice}")
        return _refined(run, contents, table)


def _users_step(run: Run, contents: Contents, name: str, template: str, **context: Any) -> Table:
    """The first of `context` is the user's SQL, which is bound before it can fail a transaction."""
    sql = next(iter(context.values()))
    if not (isinstance(sql, str) and sql.strip()):
        raise Error(f"{option(name)} takes SQL as text, not {sql!r}.")
    run.begin(REFINE)
    context["rows"] = run.subquery(
        "results/public_rows", table=contents.table, columns=contents.columns
    )
    if run.engine.executes:
        try:
            run.columns(select := run.sql.fragment(template, **context))
        except Error as failure:
            raise Error(f"{option(name)} is not valid SQL for this result: {failure}") from None
        if re.search(r"(?i)\bfrom\b", sql):
            run.reads(select)
    return run.step(template, users_settings=True, **context)


def _refined(run: Run, contents: Contents, table: Table) -> Contents:
    whole = contents.refined_from or contents.table.rows or 0
    summary = contents.summary
    if table.rows != contents.table.rows:
        summary = f"{table.rows:,} of {plural(whole, contents.noun)}"
    return replace(
        contents,
        trace=run.trace,
        lease=run.hand_over(
            table, needs=contents.lease if contents.kept or contents.names else None
        ),
        table=table,
        summary=summary,
        refined_from=whole,
        calls=[],
    )
