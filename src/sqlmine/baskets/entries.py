"""The one form that every basket shape takes: a row for each item of each basket."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from sqlmine.baskets.cells import Labelling, expect_cells
from sqlmine.baskets.item_columns import ItemColumns
from sqlmine.baskets.mass import BY_COUNT, BY_WEIGHT, Mass
from sqlmine.baskets.naming import NameColumns
from sqlmine.engine import Relation, Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.bins import Bins
from sqlmine.sources.opened import Opened
from sqlmine.sources.text.checks import refuse_non_numbers
from sqlmine.sources.types import UNKNOWN, is_float, is_nested, is_number, is_text
from sqlmine.wording import option

if TYPE_CHECKING:
    from sqlmine.baskets.attributes import AttributeEntries
    from sqlmine.baskets.codes import Grouped

AMOUNTS = ("weight", "value")


@dataclass(frozen=True)
class WideRows:
    """The same entries as a table with a column for each, where columns are cheap to scan apart."""

    rows: Subquery
    cells: Sequence[tuple[str, str]]
    """For each column, how its items start and an expression for the rest."""


@dataclass(frozen=True)
class Entries:
    sql: str
    """A SELECT of the keys, the `by` columns, `item`, and any `amounts`."""
    item_type: str
    keys: tuple[str, ...]
    """The columns that tell a segment's baskets apart."""
    key_names: Mapping[str, str]
    """The public name of each key that users see."""
    by: Mapping[str, str]
    """The public name of each segment column."""
    by_types: Mapping[str, str]
    mass: Mass
    value_type: str | None
    one_row_each: bool = False
    """A basket was a row, so `value` belongs to the whole basket."""
    in_order: bool = True
    """The number of such a basket is its row's place in the source."""
    has_customers: bool = False
    has_gaps: bool = False
    """An item may be NULL, which keeps a basket without items among the baskets."""
    merged: bool = False
    """Equal baskets are one, with their number in `copies`."""
    wide: WideRows | None = None
    is_stored: bool = False
    """The source is a table or Parquet file, so a scan for some of its keys costs little."""
    ancestors: Subquery | None = None
    """A SELECT of (item, ancestor), where baskets hold both."""
    unmapped: Table | None = None
    names: NameColumns | None = None
    """What the rows themselves call their items."""
    edges: Mapping[str, Bins | None] = field(default_factory=dict)
    """Each attribute, or column of `from_columns`, with its bins if it has any."""
    item_columns: ItemColumns = field(default_factory=ItemColumns)
    attributes: tuple[str, ...] = ()
    """The basket's own columns that are among its items."""
    to_add: "AttributeEntries | None" = None
    """The attributes, until they are among the items."""
    last_grouped: "Grouped | None" = None

    def __str__(self) -> str:
        return self.sql

    @property
    def rows(self) -> Relation:
        return Subquery(self.sql)

    @property
    def grouped(self) -> "Grouped | None":
        """The stored baskets that are these entries, unless the entries have changed since."""
        grouped = self.last_grouped
        return grouped if grouped and grouped.as_entries == self.sql else None

    def labels(self, run: Run) -> Relation:
        """Rows that have each `item` and each value of the `by` columns, once or more."""
        if self.grouped is None:
            return self.rows
        dictionary = self.grouped.dictionary
        return run.subquery("baskets/grouped/values", dictionary=dictionary, by=self.by)

    @property
    def has_item_values(self) -> bool:
        return bool(self.value_type) and not self.one_row_each

    @property
    def has_basket_values(self) -> bool:
        return bool(self.value_type) and self.one_row_each

    def identifying_columns(self) -> dict[str, str]:
        """The alias of each public column that says which basket is meant."""
        if "basket" in self.key_names and not self.in_order:
            raise Error(
                "On Spark rows have no order to be numbered in; name the column that tells "
                f"the baskets apart, with {option('basket', ...)}."
            )
        return {name: alias for alias, name in {**self.by, **self.key_names}.items()}

    @property
    def amounts(self) -> list[str]:
        """The columns that go with a basket's items wherever they go."""
        own = [*["value"] * bool(self.value_type), *["customer"] * self.has_customers]
        return [*["copies"] * self.merged, *self.mass.extra, *own]

    @property
    def set_figures(self) -> list[str]:
        """What a set of items has beside its mass, and hands on to its rules."""
        return [*["value"] * bool(self.value_type), *["customers"] * self.has_customers]


@dataclass(frozen=True)
class Roles:
    """The columns that say something about a basket other than its items."""

    keys: tuple[str, ...]
    by: tuple[str, ...]
    weight: str | None
    value: str | None
    customer: str | None = None
    keyed: bool = False
    """Each basket must stay apart from its equals."""
    attributes: tuple[str, ...] = ()
    labelling: Labelling = field(default_factory=Labelling)
    """How the attributes, or the columns of `from_columns`, become items."""

    @property
    def attribute_columns(self) -> dict[str, str]:
        return _numbered("attribute", self.attributes)

    @property
    def mass(self) -> Mass:
        return BY_COUNT if self.weight is None else BY_WEIGHT

    def columns(self) -> dict[str, str]:
        singles = {"weight": self.weight, "value": self.value, "customer": self.customer}
        return (
            _numbered("key", self.keys)
            | _numbered("by", self.by)
            | self.attribute_columns
            | {alias: name for alias, name in singles.items() if name is not None}
        )

    def among(self, opened: Opened, *items: str) -> "Roles":
        """With each pattern spelt out. It passes over the columns that have another role."""
        taken = [*items, *filter(None, [self.weight, self.value, self.customer])]
        keys, by = opened.listed(self.keys, but=taken), opened.listed(self.by, but=taken)
        attributes = opened.listed(self.attributes, but=[*taken, *keys, *by])
        return replace(self, keys=keys, by=by, attributes=attributes)

    def select(self, opened: Opened, columns: Mapping[str, str]) -> Subquery:
        for alias, name in self.columns().items():
            if alias in AMOUNTS:
                opened.expect(name, "DOUBLE")
            held = opened.type_of(name)
            is_written = opened.is_untyped and is_text(held)
            if alias in AMOUNTS and not (is_written or is_number(held) or held == UNKNOWN):
                raise Error(f'The {option(alias)} column "{name}" must hold numbers, not {held}.')
            if (role := alias.partition("_")[0]) in ("by", "customer") and is_nested(held):
                raise Error(
                    f'The {option(role)} column "{name}" must hold single values, not {held}.'
                )
        expect_cells(opened, self.attributes)
        rows = opened.select(self.columns() | dict(columns), numbers=AMOUNTS)
        if self.value is not None and is_float(opened.type_of(self.value)):
            refuse_non_numbers(opened.run, rows, {self.value: "value"})
        return rows

    def entries(self, opened: Opened, sql: str, item_type: str, **traits: Any) -> Entries:
        key_names = _numbered("key", tuple(map(opened.spelling, self.keys)))
        keys = tuple(key_names)
        if traits.get("one_row_each"):
            keys, key_names = ("basket", *keys), key_names or {"basket": "basket"}
        return Entries(
            sql,
            item_type,
            keys,
            key_names,
            by=_numbered("by", tuple(map(opened.spelling, self.by))),
            by_types=_numbered("by", tuple(map(opened.type_of, self.by))),
            mass=self.mass,
            value_type=None if self.value is None else opened.type_of(self.value),
            has_customers=self.customer is not None,
            is_stored=opened.is_columnar(),
            in_order=opened.run.engine.keeps_row_order,
            **traits,
        )


def _numbered(prefix: str, names: tuple[str, ...]) -> dict[str, str]:
    return {f"{prefix}_{at}": name for at, name in enumerate(names, 1)}
