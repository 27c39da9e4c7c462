"""What the level loop is to search, and what it found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from sqlmine.baskets.codes import Codebook, CodedBaskets, Grouped
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.itemsets.constraints import Constraints, NamedCodes
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.request import Request

CONSTRAIN = Phase("Constrain", "Look up the items that itemsets must have, or must not have.")

Narrowing = Callable[[Level], Level]
"""Gives a level that was just counted fewer seeds, or higher thresholds."""


@dataclass(frozen=True)
class Found:
    itemsets: Relation
    """One row: (segment, codes, length, count), and any weight."""
    last: Level
    has_every_subset: bool
    """Whether the levels hold the true count of every subset of these itemsets."""


@dataclass(frozen=True)
class Search:
    run: Run
    request: Request
    baskets: CodedBaskets
    codebook: Codebook
    thresholds: Table
    constraints: Constraints
    named_codes: NamedCodes | None
    """The codes of the items that the constraints name."""
    ancestors: Relation | None
    item_counts: Table | None = None
    """Kept where several searches start from the same baskets."""
    grouped: Grouped | None = None
    """Stored baskets in which any items of the search are as often together."""
    narrowings: tuple[Narrowing, ...] = ()

    @classmethod
    def of(
        cls,
        run: Run,
        request: Request,
        baskets: CodedBaskets,
        codebook: Codebook,
        constraints: Constraints,
        ancestors: Relation | None,
    ) -> "Search":
        run.begin(CONSTRAIN)
        named = constraints.codes(run, codebook.dictionary)
        search = cls(
            run, request, baskets, codebook, codebook.segments, constraints, named, ancestors
        )
        if not search.cuts_baskets:
            grouped = codebook.grouped
            return replace(
                search, item_counts=grouped.item_counts if grouped else None, grouped=grouped
            )
        kept = run.step(
            "itemsets/constraints/baskets_with_included",
            baskets=baskets,
            wanted=named,
            constraints=constraints,
        )
        return replace(search, baskets=replace(baskets, table=kept))

    @property
    def cuts_baskets(self) -> bool:
        """Reading only the baskets with the included items would change what is a generator."""
        return bool(self.constraints.include) and self.request.kind != "generators"

    @property
    def excluded(self) -> NamedCodes | None:
        """Leaving items out from the start would change what is closed or maximal."""
        cuts_items = self.constraints.exclude and self.request.kind in ("all", "generators")
        return self.named_codes if cuts_items else None

    def narrowed(self, narrowing: Narrowing) -> "Search":
        return replace(self, narrowings=(*self.narrowings, narrowing))

    def goes_on(self, level: Level) -> bool:
        """A join needs two itemsets."""
        is_last = level.length == self.request.max_length or level.dead_end is not None
        return not is_last and level.seeds.rows not in (0, 1)

    def found(self, last: Level, tables: Mapping[int, Table] | None = None) -> Found:
        """The itemsets of every level, or those of the given table for each length."""
        itemsets = self.run.subquery(
            "itemsets/union",
            levels=tables or last.tables(),
            mass=last.mass,
            only_generators=self.request.kind == "generators",
        )
        return Found(self.allowed(itemsets), last, has_every_subset=not self.cuts_baskets)

    def allowed(self, itemsets: Relation) -> Relation:
        """Those that are long enough, and meet the constraints."""
        if self.named_codes is None and self.request.min_length == 1:
            return itemsets
        return self.run.subquery(
            "itemsets/constraints/allowed",
            itemsets=itemsets,
            mass=self.baskets.mass,
            wanted=self.named_codes,
            constraints=self.constraints,
            min_length=self.request.min_length,
        )
