"""Categories of items: in their place, or beside them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.arguments import choice, column_name, column_names
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.item_columns import ItemColumns
from sqlmine.engine import Phase, Run, Table
from sqlmine.engine.keeper import Keeper
from sqlmine.engine.trace import READ
from sqlmine.errors import plural, quoted_list
from sqlmine.sources.names import expanded
from sqlmine.sources.opened import Opened
from sqlmine.sources.same_values import Values, match
from sqlmine.sources.source import Source

TAXONOMY = Phase("Taxonomy", "Find the categories of each item.")


@dataclass(frozen=True)
class KeptRows:
    """A taxonomy's table as it was when the baskets were prepared."""

    table: Table
    label: str
    names: Mapping[str, str]
    """The user's name for each stored column."""
    types: Mapping[str, str]
    keeper: Keeper | None = None


@dataclass(frozen=True)
class Taxonomy:
    source: Source
    item: str
    levels: tuple[str, ...]
    """From the narrowest category to the widest."""
    at: str | None
    kept: KeptRows | None = None

    @classmethod
    def of(cls, source: Source, item: object, levels: object, at: object) -> "Taxonomy":
        names = column_names("levels", levels)
        return cls(
            source,
            column_name("item", item),
            names,
            None if at is None else choice("at", at, expanded(names, [str(at)])),
        )

    def describe(self) -> str:
        return f"at={self.at.casefold()}" if self.at else f"levels={', '.join(self.levels)}"

    def open(self, run: Run) -> Opened:
        """Rules outlast the baskets that they were mined from, and then read the source."""
        kept = self.kept
        if kept is None or (kept.keeper and not kept.keeper.lease.is_open):
            return self.source.open(run)
        return Opened(run, kept.label, kept.table, kept.types, None, names=kept.names)

    def stored(self, run: Run) -> "Taxonomy":
        if self.kept:
            return self
        run.begin(READ)
        opened = self.source.open(run)
        listed = [self.item, *opened.listed(self.levels, but=[self.item]), *filter(None, [self.at])]
        spelt = {opened.column(name): opened.spelling(name) for name in listed}
        names = {f"column_{at}": name for at, name in enumerate(spelt.values(), 1)}
        table = opened.store(opened.select(names))
        types = {alias: opened.type_of(name) for alias, name in names.items()}
        return replace(self, kept=KeptRows(table, opened.label, names, types))

    def apply(self, run: Run, entries: Entries) -> Entries:
        opened = self.open(run)
        names = opened.listed(self.levels, but=[self.item]) if self.at is None else (self.at,)
        levels = {f"level_{at}": opened.spelling(name) for at, name in enumerate(names, 1)}
        rows = opened.select({"item": self.item} | levels)
        run.begin(TAXONOMY)
        matches = match(
            run,
            "The items",
            Values.of(run, entries.labels(run), "item", entries.item_type),
            Values.of(run, rows, "item", opened.type_of(self.item)),
            one_to_one=True,
        )
        categories = run.step(
            "baskets/categories",
            rows=rows,
            levels=levels,
            types={alias: opened.type_of(name) for alias, name in levels.items()},
            matches=matches,
            labelled=self.at is None,
        )
        unmapped = run.step(
            "baskets/unmapped_items",
            matches=matches,
            categories=categories,
            attributes=entries.attributes,
        )
        for (count,) in run.peek("baskets/unmapped_count", items=unmapped):
            examples = [item for (item,) in run.peek("baskets/first_items", items=unmapped)]
            fate = "mined without categories" if self.at is None else "left out"
            run.note(
                f"Found no category in {opened.label} for {plural(count, 'item')}, such as "
                f"{quoted_list(examples)}. Such items are {fate}."
            )
        sql = run.sql.fragment(
            "baskets/category_entries",
            beside=self.at is None,
            entries=entries,
            categories=categories,
        )
        if self.at is not None:
            item_type = opened.type_of(self.at)
            columns = ItemColumns(plain=tuple(levels.values()))
            return replace(
                entries,
                sql=sql,
                item_type=item_type,
                unmapped=unmapped,
                has_gaps=True,
                item_columns=columns,
            )
        ancestors = run.subquery(
            "baskets/ancestors", categories=categories, item_type=entries.item_type
        )
        return replace(
            entries,
            sql=sql,
            item_type="VARCHAR",
            ancestors=ancestors,
            unmapped=unmapped,
            item_columns=entries.item_columns.with_labelled(levels.values()),
        )
