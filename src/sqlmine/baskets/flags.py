"""A table with a column for each item, which says whether the basket has it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.baskets.contents import (
    ENOUGH_ROWS,
    Contents,
    contents_of,
    is_named_as_id,
    note_set_aside,
)
from sqlmine.baskets.entries import Entries, Roles
from sqlmine.baskets.item_columns import ItemColumns
from sqlmine.baskets.shapes import Lists, columns_of_items, not_named, one_basket_a_row
from sqlmine.baskets.sparse import sparse_lists
from sqlmine.engine import Relation, Run
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.sources.opened import Opened
from sqlmine.sources.python_shapes import ListedBaskets
from sqlmine.sources.source import Source
from sqlmine.sources.survey import FEW_VALUES
from sqlmine.sources.types import UNKNOWN, is_label, is_number
from sqlmine.wording import option

_ROWS_TRUE_BY_CHANCE = 5


@dataclass(frozen=True)
class Flags:
    columns: tuple[str, ...] | None

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        is_whole = not (self.columns or roles.columns() or source.where)
        if is_whole and (sparse := sparse_lists(source.target)):
            names, lists = sparse
            entries = Lists(None, None).entries(
                run, replace(source, target=ListedBaskets(lists)), roles
            )
            return replace(entries, item_columns=ItemColumns(flags=tuple(names)))
        return self._of_table(run, source.open(run), roles)

    def _of_table(self, run: Run, opened: Opened, roles: Roles) -> Entries:
        roles = roles.among(opened)
        columns = columns_of_items(opened, self.columns, roles)
        kinds = {alias: _kind(name, opened.type_of(name)) for alias, name in columns.items()}
        opened.expect_flags(columns.values())
        rows = roles.select(opened, columns)
        unsure = [alias for alias in not_named(columns, self.columns) if kinds[alias] != "boolean"]
        if unsure and len(columns) > 1:
            ids = _ids(opened, rows, {alias: columns[alias] for alias in unsure})
            note_set_aside(run, {columns[alias]: "like an id" for alias in ids})
            columns = {alias: name for alias, name in columns.items() if alias not in ids}
        if texts := {alias: name for alias, name in columns.items() if kinds[alias] == "text"}:
            run.check("baskets/shapes/not_a_flag", rows=rows, columns=texts)
        _note_negatives(run, rows, columns, kinds)
        typed = {alias: name for alias, name in columns.items() if alias not in texts}
        items = run.sql.fragment("baskets/shapes/flag_items", typed=typed, texts=texts, kinds=kinds)
        flags = ItemColumns(flags=tuple(columns.values()))
        return one_basket_a_row(run, opened, roles, rows, items, "VARCHAR", item_columns=flags)


def _kind(name: str, held: str) -> str:
    if held == "BOOLEAN":
        return "boolean"
    if is_number(held):
        return "number"
    if is_label(held) or held in (UNKNOWN, "UUID"):
        return "text"
    raise Error(
        f'The column "{name}" holds {held}, which cannot be a flag; name the flag columns, or '
        f"pass it as {option('basket', name)}."
    )


def _ids(opened: Opened, rows: Relation, columns: Mapping[str, str]) -> list[str]:
    """What holds of all rows holds of the first few, so only some columns are looked at in full."""
    run, first = opened.run, next(iter(columns))
    likely = {a: name for a, name in columns.items() if a == first or is_named_as_id(name)}
    if not run.engine.executes:
        run.check("baskets/shapes/unique_flag", rows=rows, columns=likely)
        return []
    start = contents_of(opened, rows, columns, first=ENOUGH_ROWS)
    if not start:
        return []
    suspects = {
        alias: name
        for alias, name in columns.items()
        if alias in likely or start[alias].is_unique or _is_always_true(start[alias])
    }
    held = contents_of(opened, rows, suspects)
    no_flags = {alias for alias, each in start.items() if each.flags < each.filled}
    ids = [a for a in suspects if _is_id(columns[a], held[a], a == first, no_flags <= {a})]
    if always := [columns[a] for a in suspects if a not in ids and _is_always_true(held[a])]:
        run.note(
            f"True in every row, and so in every basket: {quoted_list(always)}. "
            "If such a column is no item, list the others."
        )
    return ids if len(ids) < len(opened.types) else []


def _is_always_true(own: Contents) -> bool:
    return own.filled == own.rows > _ROWS_TRUE_BY_CHANCE and not own.falses


def _is_id(name: str, own: Contents, is_first: bool, are_others_flags: bool) -> bool:
    if is_named_as_id(name):
        return own.flags < own.filled or (own.is_unique and is_first)
    if own.rows >= ENOUGH_ROWS:
        is_amount = own.whole < own.numbers == own.filled and not are_others_flags
        return not is_amount and (own.is_unique or (is_first and own.values >= 0.9 * own.rows))
    # In a few rows quantities may all differ too, but they are small.
    if not own.is_unique or own.falses or own.flags == own.filled or own.whole < own.numbers:
        return False
    is_run = own.counts_up and own.rows > 3 and (own.lowest or 0) > 0
    is_large = (own.lowest or 0) > FEW_VALUES
    return (is_first and (is_run or not own.numbers)) or (is_large and (is_run or are_others_flags))


def _note_negatives(
    run: Run, rows: Relation, columns: Mapping[str, str], kinds: Mapping[str, str]
) -> None:
    signed = {alias: name for alias, name in columns.items() if kinds[alias] != "boolean"}
    found = signed and run.peek("baskets/shapes/negatives", rows=rows, columns=signed, kinds=kinds)
    if found:
        run.note(
            f"Counted {plural(sum(count for _, count in found), 'negative number')} as true, in "
            f"{quoted_list(name for name, _ in found)}. If these are returns, set them to 0 or "
            f"leave their rows out with {option('where')}."
        )
