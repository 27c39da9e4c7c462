"""The six ways in which a table holds baskets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from os import PathLike
from typing import Any, ParamSpec, Self, Unpack

from sqlmine.arguments import column_name, column_names, whole_number
from sqlmine.baskets import shapes
from sqlmine.baskets.attributes import checked_attributes
from sqlmine.baskets.cells import Labelling
from sqlmine.baskets.entries import Entries, Roles
from sqlmine.baskets.flags import Flags
from sqlmine.baskets.lines import Lines
from sqlmine.baskets.naming import NameColumns, Names, Naming
from sqlmine.baskets.slots import Slots
from sqlmine.baskets.snapshot import Snapshot, completed
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.calls import call_text
from sqlmine.engine import Run, engine_for
from sqlmine.engine.trace import READ
from sqlmine.errors import Error
from sqlmine.sources.bins import BinCounts, Bins
from sqlmine.sources.opened import folded
from sqlmine.sources.python_shapes import keys_of, listed_baskets
from sqlmine.sources.source import Reading, Source
from sqlmine.wording import either, option

Columns = str | Sequence[str]
P = ParamSpec("P")


class BasketOptions(Reading, total=False):
    """The keywords that every constructor takes."""

    by: Columns | None
    weight: str | None
    value: str | None
    customer: str | None


def _as_typed(function: Callable[P, "Baskets"]) -> Callable[P, "Baskets"]:
    @wraps(function)
    def call(*values: P.args, **named: P.kwargs) -> "Baskets":
        made = function(*values, **named)
        return replace(made, _typed=repr(made) + call_text(function, values, named))

    return call


@dataclass(frozen=True, repr=False)
class Baskets:
    """Where baskets are and how to read them. Nothing is read until they are mined."""

    source: Source
    shape: shapes.Shape
    roles: Roles
    taxonomy: Taxonomy | None = None
    naming: Naming | None = None
    snapshot: Snapshot | None = None
    _typed: str = field(default="", compare=False)
    """The calls that made them, for the header of a script."""

    @classmethod
    @_as_typed
    def from_rows(
        cls,
        source: Any,
        basket: Columns,
        item: str,
        *,
        name: str | None = None,
        attributes: Columns | None = None,
        bins: BinCounts | None = None,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is the rows that share a key; an item is a value of the `item` column.

        `name` is a column that says what the item is called, for results to show.
        `attributes` are columns of the whole basket, which join its items as `column=value`.
        With `bins`, the continuous ones are cut into ranges, as in `from_columns`.
        """
        keys = column_names("basket", basket)
        named = None if name is None else column_name("name", name)
        shape = shapes.Rows(column_name("item", item), named)
        return cls._of(source, shape, keys, options, checked_attributes(attributes, bins), bins)

    @classmethod
    @_as_typed
    def from_lists(
        cls,
        source: Any,
        items: str | None = None,
        sep: str | None = None,
        *,
        attributes: Columns | None = None,
        bins: BinCounts | None = None,
        basket: Columns | None = None,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is a row; its items are a list, text written as one, or text that `sep` divides.

        A list of lists, or a Series of them, needs no `items`. `attributes` and `bins` are as in
        `from_rows`.
        """
        separator = None if sep is None else _separator(sep)
        shape = shapes.Lists(None if items is None else column_name("items", items), separator)
        keys = keys_of(source) if basket is None else basket
        added = checked_attributes(attributes, bins)
        return cls._of(listed_baskets(source), shape, keys, options, added, bins)

    @classmethod
    @_as_typed
    def from_slots(
        cls,
        source: Any,
        columns: Columns | None = None,
        *,
        basket: Columns | None = None,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is a row; each of `columns`, such as `Item1` and `Item2`, has an item or a blank."""
        return cls._of(source, Slots(_names("columns", columns)), basket, options)

    @classmethod
    @_as_typed
    def from_columns(
        cls,
        source: Any,
        columns: Columns | None = None,
        *,
        bins: BinCounts | None = None,
        basket: Columns | None = None,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is a row; an item is the text `column=value`.

        With `bins`, continuous numbers and dates are cut into that many quantile ranges.
        """
        return cls._of(
            source, shapes.Columns(_names("columns", columns)), basket, options, bins=bins
        )

    @classmethod
    @_as_typed
    def from_flags(
        cls,
        source: Any,
        columns: Columns | None = None,
        *,
        basket: Columns | None = None,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is a row; its items are the names of its true or non-zero columns."""
        return cls._of(source, Flags(_names("columns", columns)), basket, options)

    @classmethod
    @_as_typed
    def from_lines(
        cls,
        path: str | PathLike[str],
        sep: str | None = None,
        *,
        skip_fields: int = 0,
        **options: Unpack[BasketOptions],
    ) -> "Baskets":
        """A basket is a line of a text file that is not blank; an item is a field.

        Without `sep`, a comma, semicolon, tab or bar divides them, as the first lines show.
        The first `skip_fields` of each line, such as an id, are no items.
        """
        sep = None if sep is None else _separator(sep)
        shape = Lines(sep, whole_number("skip_fields", skip_fields, least=0))
        baskets = cls._of(path, shape, None, options)
        if baskets.roles.columns():
            raise Error(
                f"A file of lines has no columns for {option('by')}, {option('weight')}, "
                f"{option('value')} or {option('customer')}; use {either('from_lists', '--list')}."
            )
        return baskets

    @_as_typed
    def with_taxonomy(
        self, source: Any, item: str, levels: Columns, *, at: str | None = None, **reading: Any
    ) -> "Baskets":
        """The same baskets with their items' categories, from a table with a row for each item.

        `levels` are its category columns. With `at`, one of them replaces the items; without,
        every level joins the items as the text `level=category`.
        """
        taxonomy = Taxonomy.of(Source.of(source, **reading), item, levels, at)
        return replace(self._on(reading.get("con")), taxonomy=taxonomy)

    @_as_typed
    def with_names(self, source: Any, item: str, name: str, **reading: Any) -> "Baskets":
        """The same baskets, whose results show each item's `name` from a table of items.

        Mining stays on the ids. An id with no name shows itself; one with several, its commonest.
        """
        naming = Naming.of(Source.of(source, **reading), item, name)
        return replace(self._on(reading.get("con")), naming=naming)

    @_as_typed
    def prepare(self) -> "Baskets":
        """The same baskets, read and grouped now, so that no later call reads a source.

        They are a snapshot, kept in temporary tables until `close`, or until nothing holds them.
        """
        with Run(engine_for(self.source.con)) as run:
            if earlier := self.snapshot:
                earlier.enter(run)
            roles = replace(self.roles, keyed=True)
            own = earlier.own if earlier else self.shape.entries(run, self.source, roles)
            taken = Snapshot.take(run, own, self.taxonomy, self.naming, earlier)
            return replace(self, taxonomy=taken.taxonomy, naming=taken.naming, snapshot=taken)

    def close(self) -> None:
        """Free the tables of prepared baskets. Results made from them stay usable."""
        if self.snapshot:
            self.snapshot.keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _on(self, con: Any) -> "Baskets":
        """A second source brings its connection to baskets that have none."""
        if self.source.con is not None:
            return self
        return replace(self, source=replace(self.source, con=con))

    def __repr__(self) -> str:
        return self._typed

    @classmethod
    def _of(
        cls,
        source: Any,
        shape: shapes.Shape,
        basket: Columns | None,
        options: Mapping[str, Any],
        attributes: tuple[str, ...] = (),
        bins: BinCounts | None = None,
    ) -> "Baskets":
        reading = dict(options)
        by, weight, value = (reading.pop(role, None) for role in ("by", "weight", "value"))
        customer = reading.pop("customer", None)
        roles = Roles(
            keys=_names("basket", basket) or (),
            by=_names("by", by) or (),
            weight=None if weight is None else column_name("weight", weight),
            value=None if value is None else column_name("value", value),
            attributes=attributes,
            labelling=Labelling(bins),
            customer=None if customer is None else column_name("customer", customer),
        )
        return cls(Source.of(source, **reading), shape, roles)


def read_entries(run: Run, baskets: Baskets, *, keyed: bool = False) -> Entries:
    """One row for each item of each basket; `keyed` keeps equal baskets apart."""
    run.begin(READ)
    if baskets.snapshot:
        return baskets.snapshot.entries(run, baskets.taxonomy, baskets.roles.labelling.edges)
    roles = replace(baskets.roles, keyed=keyed or baskets.taxonomy is not None)
    return completed(run, baskets.shape.entries(run, baskets.source, roles), baskets.taxonomy)


def namings_of(run: Run, baskets: Baskets, entries: Entries) -> list[NameColumns]:
    """Where the names of the mined items are, if anywhere."""
    names = entries.names if baskets.naming is None else baskets.naming.open(run)
    if names is None:
        return []
    at = baskets.taxonomy.at if baskets.taxonomy else None
    if at and folded(at) != folded(names.item_column):  # or aisle 7 would be named as product 7
        run.note(
            f'No names are shown: they are those of "{names.item_column}", but the items are now the '
            f'categories of "{at}". To name these, give names whose item column is "{at}".'
        )
        return []
    if not entries.attributes:
        return [names]
    own = run.subquery("baskets/attributes/as_names", entries=entries, rows=entries.labels(run))
    return [names, NameColumns(own, names.item_column, "VARCHAR", "VARCHAR")]


def has_names(baskets: Baskets, entries: Entries) -> bool:
    return baskets.naming is not None or entries.names is not None


def read_names(run: Run, baskets: Baskets, entries: Entries) -> Names | None:
    return Names.find(
        run, namings_of(run, baskets, entries), entries.labels(run), entries.item_type
    )


def binned_as(baskets: Baskets, edges: Mapping[str, Bins | None]) -> Baskets:
    """The baskets with the bins of an earlier run, so that their items mean the same."""
    return replace(baskets, roles=replace(baskets.roles, labelling=Labelling(edges=edges)))


def require_baskets(name: str, value: object) -> Baskets:
    if not isinstance(value, Baskets):
        ways = either(
            "Baskets.from_rows, from_lists, from_slots, from_columns, from_flags or from_lines",
            "a shape",
        )
        raise Error(
            f"{name} must be a Baskets, not a {type(value).__name__}; wrap the source in {ways}."
        )
    return value


def _names(name: str, value: object) -> tuple[str, ...] | None:
    return None if value is None else column_names(name, value)


def _separator(sep: object) -> str:
    if not isinstance(sep, str) or not sep:
        raise Error(f"{option('sep')} must be the text between two items, not {sep!r}.")
    return sep
