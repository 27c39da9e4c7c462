"""Each basket shape, turned into entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from sqlmine.baskets.attributes import AttributeEntries
from sqlmine.baskets.cells import expect_cells
from sqlmine.baskets.entries import Entries, Roles, WideRows
from sqlmine.baskets.item_columns import ItemColumns
from sqlmine.baskets.naming import NameColumns
from sqlmine.baskets.written_lists import are_written_lists, first_texts, text_items
from sqlmine.engine import Run, Subquery
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.sources.opened import Opened, folded
from sqlmine.sources.source import Source
from sqlmine.sources.text.cleaning import note_items
from sqlmine.sources.text.file import TextOptions
from sqlmine.sources.types import UNKNOWN, element_type, is_text
from sqlmine.wording import either, option

_MOST_COLUMN_SCANS = 60


class Shape(Protocol):
    def entries(self, run: Run, source: Source, roles: Roles) -> Entries: ...


@dataclass(frozen=True)
class Rows:
    item: str
    name: str | None = None

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        opened = source.open(run)
        roles = roles.among(opened, *filter(None, [self.item, self.name]))
        item_type = opened.type_of(self.item)
        if item_type.endswith("]"):
            raise Error(
                f'The column "{self.item}" holds lists; '
                f"read it with {either('from_lists', '--list')}."
            )
        if opened.column(self.item) in map(opened.column, roles.keys):
            raise Error(f'"{self.item}" cannot be both the basket key and the item.')
        named = {} if self.name is None else {"name": self.name}
        rows = roles.select(opened, {"item": self.item} | named)
        if opened.from_text and are_written_lists(first_texts(run, rows, "item")):
            run.note(
                f'Each value of "{self.item}" is one item, but they look like lists; '
                f"to read their elements, use {either('from_lists', '--list')}."
            )
        names = None if self.name is None else NameColumns.of(opened, rows, self.item, self.name)
        needed = [alias for alias in roles.columns() if alias.startswith("key")] + ["item"]
        for (left_out,) in run.peek("baskets/left_out", rows=rows, needed=needed):
            if left_out:
                run.note(f"Left out {plural(left_out, 'row')} with a NULL basket key or item.")
        sql = run.sql.fragment(
            "baskets/row_entries", rows=rows, columns=[*roles.columns(), "item"], needed=needed
        )
        entries = roles.entries(opened, sql, item_type, names=names)
        if entries.by:
            _note_split_keys(run, entries)
        return _of_one_column(opened, roles, entries, self.item)


@dataclass(frozen=True)
class Lists:
    items: str | None
    sep: str | None

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        opened = replace(source, text=replace(source.text, list_column=self.items)).open(run)
        column = self.items or _only_list(opened, roles.among(opened))
        roles = roles.among(opened, column)
        opened.expect(column, "VARCHAR" if self.sep else "VARCHAR[]")
        held = opened.type_of(column)
        if held == UNKNOWN:
            held = "VARCHAR" if self.sep else f"{UNKNOWN}[]"
        element = element_type(held)
        if element and self.sep is not None:
            raise Error(f'The column "{column}" already holds lists; leave out {option("sep")}.')
        if not (element or is_text(held)):
            raise Error(
                f'The column "{column}" holds {held}, not lists or text; '
                f"use {either('from_rows', '--basket and --item')}."
            )
        if element and element.startswith("STRUCT"):
            run.note(
                f'Each item of "{column}" is a whole record, with all its fields. To mine one '
                "field, make a list of it in a query."
            )
        rows, items = roles.select(opened, {"items": column}), "items"
        if not element:
            label = f'The column "{column}"'
            items = text_items(run, rows, label, self.sep, source.text)
        entries = one_basket_a_row(run, opened, roles, rows, items, element or "VARCHAR")
        if opened.is_untyped and not element:
            note_split_items(run, entries, column, source.text)
        return _of_one_column(opened, roles, entries, column)


@dataclass(frozen=True)
class Columns:
    columns: tuple[str, ...] | None

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        opened = source.open(run)
        roles = roles.among(opened)
        columns = columns_of_items(opened, self.columns, roles)
        expect_cells(opened, columns.values())
        rows = roles.select(opened, columns)
        cells, edges = roles.labelling.cells(opened, rows, columns)
        merged = not (roles.keyed or roles.keys or roles.value or roles.customer)
        by_column = (
            merged
            and not roles.weight
            and len(cells) <= _MOST_COLUMN_SCANS
            and opened.is_columnar()
        )
        return one_basket_a_row(
            run,
            opened,
            roles,
            rows,
            run.sql.fragment("baskets/column_items", cells=cells),
            "VARCHAR",
            merged_by=list(columns) if merged else (),
            edges=edges,
            item_columns=ItemColumns(labelled=tuple(edges)),
            wide=WideRows(rows, cells) if by_column else None,
        )


def one_basket_a_row(
    run: Run,
    opened: Opened,
    roles: Roles,
    rows: Subquery,
    items: str,
    item_type: str,
    *,
    merged_by: Sequence[str] = (),
    **traits: Any,
) -> Entries:
    """Number the rows, so that their lists of `items` can be entries like any others.

    Rows that agree in the columns `merged_by`, and in their roles, are taken together.
    """
    context: dict[str, Any] = {"columns": list(roles.columns()), "merged_by": merged_by}
    # Wide rows are seldom read as entries, so they are not worth storing.
    make = run.subquery if traits.get("wide") else run.step
    numbered = make("baskets/numbered_rows", rows=rows, items=items, **context)
    sql = run.sql.fragment(
        "baskets/list_entries", rows=numbered, exact=is_text(item_type), **context
    )
    return roles.entries(
        opened, sql, item_type, one_row_each=True, has_gaps=True, merged=bool(merged_by), **traits
    )


def note_split_items(run: Run, entries: Entries, name: str, options: TextOptions) -> None:
    """Items that a file has inside a longer text get the notes that its whole cells get."""
    if not options.as_is:
        values = run.subquery("baskets/item_values", entries=entries.rows)
        note_items(run, values, name, options.missing)


def _of_one_column(opened: Opened, roles: Roles, entries: Entries, column: str) -> Entries:
    """Entries whose items are the values of one column, which attributes may join."""
    entries = replace(entries, item_columns=ItemColumns(plain=(opened.spelling(column),)))
    if not roles.attributes:
        return entries
    if opened.column(column) in map(opened.column, roles.attributes):
        raise Error(f'"{column}" cannot be both an attribute and the items.')
    added = AttributeEntries.of(opened, entries, roles.attribute_columns, roles.labelling)
    return replace(entries, to_add=added)


def _only_list(opened: Opened, roles: Roles) -> str:
    taken = {opened.column(name) for name in roles.columns().values()}
    others = [name for name in opened.types if name not in taken]
    lists = [name for name in others if element_type(opened.types[name])] or others
    if len(lists) != 1:
        raise Error(f"Say which column of {opened.label} holds the items, with items=.")
    return lists[0]


def _note_split_keys(run: Run, entries: Entries) -> None:
    for (split,) in run.peek("baskets/split_keys", entries=entries):
        if split:
            run.note(
                f"Split {plural(split, 'basket key')} whose rows differ in "
                f"{quoted_list(entries.by.values())}: in each segment, such a key is a basket of "
                "only that segment's rows."
            )


def columns_of_items(opened: Opened, named: tuple[str, ...] | None, roles: Roles) -> dict[str, str]:
    if not named and not opened.run.engine.has_catalog:
        raise Error(f"Without Spark the columns of {opened.label} are unknown; name them.")
    taken = {opened.column(name) for name in roles.columns().values()}
    others = tuple(name for name in opened.types if name not in taken)
    names = opened.listed(named, but=taken) if named else others
    if not names:
        raise Error(f"{opened.label} has no columns left to be items.")
    if names != named and not opened.from_text:
        _guard_against_new_columns(opened)
    return {f"column_{at}": opened.spelling(name) for at, name in enumerate(names, 1)}


def not_named(columns: Mapping[str, str], named: tuple[str, ...] | None) -> list[str]:
    """The aliases of the columns that only a pattern, or no list at all, brought in."""
    typed = set(map(folded, named or ()))
    return [alias for alias, name in columns.items() if folded(name) not in typed]


def _guard_against_new_columns(opened: Opened) -> None:
    """A script names the columns of today, so it would pass over one that is added later."""
    run = opened.run
    if run.engine.dialect == "duckdb":
        known = run.columns(
            run.sql.fragment("sources/condition", relation=opened.relation, where=None)
        )
        run.check(
            "baskets/shapes/new_columns",
            source=opened.relation,
            label=opened.label,
            known=len(known),
        )
    else:  # Spark has no DESCRIBE in a subquery
        run.trace.header.append(
            f"The columns of {opened.label} are fixed; one that is added later is not read."
        )
