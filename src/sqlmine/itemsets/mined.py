"""What a run of Apriori leaves behind for rules to be made from."""

from dataclasses import dataclass

from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.codes import CodedBaskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.matching import count_itemsets
from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.request import Request


@dataclass(frozen=True)
class Mined:
    baskets: Baskets
    request: Request
    entries: Entries
    itemsets: Table
    segments: Table
    dictionary: Table
    names: Table
    coded: CodedBaskets
    supports: dict[int, Table] | CodedBaskets
    """Where the count of any subset comes from: complete levels, or else the baskets themselves."""
    refined: Table | None = None
    """The itemsets to make rules from, if not all. A correction still counts the tests of all."""

    def tables(self) -> list[Table]:
        levels = self.supports.values() if isinstance(self.supports, dict) else ()
        counted = [self.coded.table, *levels]
        unmapped = [] if self.entries.unmapped is None else [self.entries.unmapped]
        return [self.itemsets, self.segments, self.dictionary, self.names, *counted, *unmapped]

    def counts_of(self, run: Run, subsets: Relation) -> Relation:
        """Rows of (segment, codes, count[, weight]) that covers the given (segment, codes)."""
        if isinstance(self.supports, dict):
            return run.subquery(
                "itemsets/union",
                levels=self.supports,
                mass=self.entries.mass,
                only_generators=False,
            )
        return count_itemsets(run, subsets, self.supports, self.request.max_length)
