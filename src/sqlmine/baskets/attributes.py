"""A basket's own columns, such as its weekday, as items beside those that it holds."""

from dataclasses import dataclass, replace

from sqlmine.arguments import column_names
from sqlmine.baskets.cells import Edges, Labelling
from sqlmine.baskets.entries import Entries
from sqlmine.engine import Phase, Relation, Run
from sqlmine.errors import Error
from sqlmine.sources.bins import BinCounts
from sqlmine.sources.opened import Opened
from sqlmine.sources.types import is_text
from sqlmine.wording import option

ATTRIBUTES = Phase("Attributes", "Add each basket's own columns to its items, as column=value.")


def checked_attributes(names: object, bins: BinCounts | None) -> tuple[str, ...]:
    if names is None and bins is not None:
        raise Error(f"{option('bins')} cuts attributes into ranges; give {option('attributes')}.")
    return () if names is None else column_names("attributes", names)


@dataclass(frozen=True)
class AttributeEntries:
    """The attributes' items, kept apart until a taxonomy has been applied to the others."""

    rows: Relation
    edges: Edges

    @classmethod
    def of(
        cls, opened: Opened, entries: Entries, columns: dict[str, str], labelling: Labelling
    ) -> "AttributeEntries":
        """`entries` still have the aliases of `columns`."""
        run = opened.run
        run.begin(ATTRIBUTES)
        columns = {alias: opened.spelling(name) for alias, name in columns.items()}
        # Where a row is one item, its value is that item's and not the basket's.
        amounts = [name for name in entries.amounts if name != "value" or entries.one_row_each]
        baskets = run.step(
            "baskets/attributes/basket_attributes",
            entries=entries,
            columns=columns,
            amounts=amounts,
        )
        if not entries.one_row_each:
            run.check(
                "baskets/attributes/varying", baskets=baskets, entries=entries, columns=columns
            )
        cells, edges = labelling.cells(opened, baskets, columns)
        items = run.sql.fragment("baskets/column_items", cells=cells)
        rows = run.subquery(
            "baskets/attributes/items",
            baskets=baskets,
            entries=entries,
            items=items,
            amounts=amounts,
        )
        return cls(rows, edges)

    def beside(self, run: Run, entries: Entries) -> Entries:
        names = tuple(self.edges)
        if is_text(entries.item_type):
            run.begin(ATTRIBUTES)
            run.check("baskets/attributes/lookalikes", entries=entries, names=names)
        return replace(
            entries,
            sql=run.sql.fragment("baskets/attributes/beside", entries=entries, added=self.rows),
            item_type="VARCHAR",
            edges=self.edges,
            attributes=names,
            to_add=None,
            item_columns=entries.item_columns.with_labelled(names),
        )
