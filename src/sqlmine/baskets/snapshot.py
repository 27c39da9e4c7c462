"""What `Baskets.prepare` keeps, so that no later call reads a source."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlmine.baskets.cells import Edges
from sqlmine.baskets.encoding import group_once
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.naming import Naming
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.engine import Run
from sqlmine.engine.keeper import Keeper
from sqlmine.errors import Error, quoted_list
from sqlmine.wording import option


def completed(run: Run, own: Entries, taxonomy: Taxonomy | None) -> Entries:
    """The baskets' own items, with their categories and then their attributes."""
    entries = taxonomy.apply(run, own) if taxonomy else own
    return entries.to_add.beside(run, entries) if entries.to_add else entries


@dataclass(frozen=True)
class Snapshot:
    own: Entries
    """Without categories or attributes, for the calls that add them in another way."""
    whole: Entries
    taxonomy: Taxonomy | None
    naming: Naming | None
    keeper: Keeper

    @classmethod
    def take(
        cls,
        run: Run,
        own: Entries,
        taxonomy: Taxonomy | None,
        naming: Naming | None,
        earlier: "Snapshot | None",
    ) -> "Snapshot":
        """What is stored already, by an `earlier` snapshot, is shared with that."""
        own = group_once(run, replace(own, names=own.names and own.names.stored(run)))
        taxonomy, naming = taxonomy and taxonomy.stored(run), naming and naming.stored(run)
        whole = group_once(run, completed(run, own, taxonomy))
        read = "\n".join(map(str, _parts(own, whole, taxonomy, naming)))
        tables = [table for table in run.trace.tables if table.name in read]
        keeper = Keeper(run, tables, needs=earlier.keeper if earlier else None)
        if taxonomy and taxonomy.kept:
            taxonomy = replace(taxonomy, kept=replace(taxonomy.kept, keeper=keeper))
        if whole.grouped:
            whole = replace(whole, last_grouped=replace(whole.grouped, keeper=keeper))
        return cls(own, whole, taxonomy, naming, keeper)

    def enter(self, run: Run) -> None:
        """Let the run read the stored tables, and start its script with their steps."""
        if not self.keeper.lease.is_open:
            raise Error(
                "These prepared baskets are closed; prepare them again, or use them before close()."
            )
        self.keeper.engine.enter()
        if not run.engine.sees_steps_of(self.keeper.engine):
            raise Error(
                "The baskets were prepared on another connection than this call uses; "
                f"give them the same {option('con', ...)} before prepare()."
            )
        run.trace.extend(self.keeper.trace)

    def entries(self, run: Run, taxonomy: Taxonomy | None, edges: Edges | None) -> Entries:
        """`edges` are the bins that the items must have, if any are required."""
        self.enter(run)
        if edges is not None:
            self._require_bins(edges)
        if taxonomy is not self.taxonomy:
            return completed(run, self.own, taxonomy)
        if self.whole.unmapped is None:
            return self.whole
        # A result lists them, and may outlast these baskets.
        items = self.whole.unmapped
        copy = run.step("rules/stored", name="unmapped_items", spare=True, rules=items)
        return replace(self.whole, unmapped=copy)

    def _require_bins(self, edges: Edges) -> None:
        spellings = {name.casefold(): name for name in edges}
        if others := [
            name
            for name, bins in self.whole.edges.items()
            if bins != edges.get(name) or (name not in edges and name.casefold() in spellings)
        ]:
            raise Error(
                f"The baskets were prepared with other bins, or another spelling, of {quoted_list(others)} "
                "than the first ones have, so their items differ; pass them unprepared."
            )


def _parts(
    own: Entries, whole: Entries, taxonomy: Taxonomy | None, naming: Naming | None
) -> Iterator[object]:
    """The SQL and the tables that later calls use."""
    for grouped in filter(None, (own.grouped, whole.grouped)):
        yield from (grouped.baskets, grouped.segments, grouped.dictionary, grouped.item_counts)
    yield from (whole.ancestors, whole.unmapped, own.to_add and own.to_add.rows)
    yield from (names.rows for names in (own.names, naming and naming.kept) if names)
    yield taxonomy and taxonomy.kept and taxonomy.kept.table
