"""What to expect of unrelated items, given how common each is and how large the baskets are."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from sqlmine.baskets.codes import Codebook, CodedBaskets
from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Phase, Relation, Run, Table

MODEL = Phase("Model", "Count the items in bands of basket size, to know what chance would give.")


@dataclass(frozen=True)
class Chance(ABC):
    run: Run
    band_items: Table
    bands: Table
    families: Table
    """The number of tests in each segment."""

    def expected_pairs(
        self, pairs: Relation, carried: tuple[str, ...] = (), relatives: Table | None = None
    ) -> Relation:
        """Each (segment, codes) but the `relatives`, with its `carried` columns and `expected`."""
        return self.run.subquery(
            "rules/affinities/expected_pairs",
            pairs=pairs,
            carried=carried,
            relatives=relatives,
            model=self,
        )

    def expected_longer(self, sets: Relation, length: int) -> Relation:
        """Each (id, segment, codes, count), with what its parts predict."""
        rests = self.run.subquery("rules/affinities/parts", sets=sets)
        links = self.run.subquery("rules/affinities/parts", sets=rests)
        return self.run.subquery(
            "rules/affinities/expected_longer",
            sets=sets,
            length=length,
            rests=self._count_in_bands(rests, length - 1),
            links=self._count_in_bands(links, length - 2),
            model=self,
        )

    @abstractmethod
    def _count_in_bands(self, sets: Relation, length: int) -> Relation:
        """Rows of (segment, codes, band, count)."""


@dataclass(frozen=True)
class SizeModel(Chance):
    baskets: CodedBaskets
    codebook: Codebook
    banded: Relation
    """The baskets, each with its band."""
    items: Table

    @classmethod
    def of(
        cls,
        run: Run,
        baskets: CodedBaskets,
        codebook: Codebook,
        longest: int,
        *,
        is_table: bool,
        ancestors: Relation | None,
    ) -> "SizeModel":
        """`baskets` have every item, however rare, since each adds to the size of its baskets."""
        run.begin(MODEL)
        segments = codebook.segments
        categories = None
        if ancestors is not None and not is_table:
            categories = run.step(
                "rules/affinities/category_codes",
                dictionary=codebook.dictionary,
                ancestors=ancestors,
            )
        sizes: dict[str, Any] = {"baskets": baskets, "categories": categories}
        banded = run.subquery("rules/affinities/banded_baskets", is_table=is_table, **sizes)
        band_items = run.step("rules/affinities/band_items", banded=banded, baskets=baskets)
        if is_table:
            bands = run.step("rules/affinities/one_band", segments=segments, longest=longest)
        else:
            bands = run.step(
                "rules/affinities/bands", banded=banded, band_items=band_items, **sizes
            )
        items = run.step("rules/affinities/items", band_items=band_items)
        families = run.step(
            "rules/affinities/families", items=items, segments=segments, longest=longest
        )
        return cls(run, band_items, bands, families, baskets, codebook, banded, items)

    def _count_in_bands(self, sets: Relation, length: int) -> Relation:
        run = self.run
        if length == 1:
            return run.subquery("rules/affinities/band_singles", band_items=self.band_items)
        tree = PrefixTree.of(run, sets)
        counts = run.step(
            "rules/affinities/band_sets",
            matches=tree.matches(length, self.banded, ["band", *self.baskets.amounts]),
            tree=tree.table,
            baskets=self.baskets,
            length=length,
        )
        run.drop(tree.table)
        return counts
