"""What items are called. Mining stays on their ids, and names are looked up afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.arguments import column_name
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.engine.lease import Lease
from sqlmine.engine.trace import READ
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.sources.opened import Opened
from sqlmine.sources.same_values import Values, match
from sqlmine.sources.source import Source
from sqlmine.sources.types import is_nested
from sqlmine.wording import option

NAMES = Phase("Names", "Find the name of each item, and put it beside the item's id.")


@dataclass(frozen=True)
class Naming:
    """A table of items that has their names."""

    source: Source
    item: str
    name: str
    kept: "NameColumns | None" = None
    """The names as they were when the baskets were prepared."""

    @classmethod
    def of(cls, source: Source, item: object, name: object) -> "Naming":
        return cls(source, column_name("item", item), column_name("name", name))

    def open(self, run: Run) -> "NameColumns":
        if self.kept:
            return self.kept
        run.begin(READ)
        opened = self.source.open(run)
        rows = opened.select({"item": self.item, "name": self.name})
        return NameColumns.of(opened, rows, self.item, self.name)

    def stored(self, run: Run) -> "Naming":
        return replace(self, kept=self.open(run).stored(run))


@dataclass(frozen=True)
class NameColumns:
    rows: Relation
    """They have `item` and `name`, any number of times for an item."""
    item_column: str
    """As the user knows it."""
    item_type: str
    name_type: str
    are_counted: bool = False
    """The rows are stored, one for each name of an item, with its `uses`."""

    @classmethod
    def of(cls, opened: Opened, rows: Relation, item: str, name: str) -> "NameColumns":
        if is_nested(held := opened.type_of(name)):
            raise Error(
                f'The {option("name")} column "{name}" must hold single values, not {held}.'
            )
        return cls(rows, item, opened.type_of(item), held)

    def stored(self, run: Run) -> "NameColumns":
        if self.are_counted:
            return self
        run.begin(NAMES)
        spellings = run.step("names/spellings", rows=self.rows, type=self.name_type)
        return replace(self, rows=spellings, are_counted=True)

    def look_up(self, run: Run, items: Relation, item_type: str) -> Table:
        """Rows of (item, name) for those of `items` that have a name, spelt as they are there."""
        run.begin(NAMES)
        spellings = self.stored(run).rows
        matches = match(
            run,
            "The items",
            Values.of(run, items, "item", item_type),
            Values.of(run, spellings, "item", self.item_type),
            one_to_one=True,
        )
        names = run.step("names/item_names", spellings=spellings, matches=matches)
        run.drop(*(table for table in (spellings, matches) if isinstance(table, Table)))
        return names


@dataclass(frozen=True)
class Names:
    table: Table
    """One row: (item, name). An item without a name has no row."""
    item_type: str
    lease: Lease
    """Every result that shows these names holds it."""

    @classmethod
    def find(
        cls,
        run: Run,
        namings: Sequence[NameColumns],
        items: Relation,
        item_type: str,
        known: "Names | None" = None,
    ) -> "Names | None":
        """The names of the `item` column of `items`: from the first place that has one."""
        if not namings:
            return known
        tables = [naming.look_up(run, items, item_type) for naming in namings]
        tables += [] if known is None else [known.table]
        return cls.first_of(run, tables, item_type)

    @classmethod
    def first_of(cls, run: Run, places: Sequence[Relation], item_type: str) -> "Names":
        table = places[0]
        if len(places) > 1 or not isinstance(table, Table):
            table = run.step("names/first_names", places=places)
        lease = run.hand_over(table)
        run.on_exit(lease.close)
        return cls(table, item_type, lease)

    def note_missing(self, run: Run, shown: Relation) -> None:
        """`shown` has a column `item`."""
        if found := run.peek("names/nameless", items=shown, names=self):
            run.note(
                f"Found no name for {plural(found[0][1], 'item')}, such as "
                f"{quoted_list(item for item, _ in found)}; such an item is shown as its id."
            )
