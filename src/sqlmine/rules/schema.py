"""What a set of rules is about, and so which columns it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_COUNT, BY_WEIGHT, Mass
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.errors import Error, quoted_list
from sqlmine.itemsets.constraints import Choice
from sqlmine.sources.bins import Bins
from sqlmine.sources.opened import folded
from sqlmine.sources.same_values import Apart
from sqlmine.wording import either, option

COUNTS = ("count", "antecedent_count", "consequent_count", "baskets")
MAIN_MEASURES = ("support", "confidence", "lift", "leverage", "conviction")
MORE_MEASURES = ("zhang", "jaccard", "certainty", "kulczynski", "cosine", "odds_ratio", "imbalance")
SAMPLING_MEASURES = ("chi_square", "confidence_lower")
"""These take the baskets for a sample of equals, which weighted baskets are not."""
WEIGHTS = ("weight", "antecedent_weight", "consequent_weight", "total_weight")
TEST = ("p_value", "adjusted_p", "tests")


def measures(mass: Mass) -> tuple[str, ...]:
    return MAIN_MEASURES + MORE_MEASURES + SAMPLING_MEASURES * (mass == BY_COUNT)


def counted_columns(entries: Entries) -> list[str]:
    """What a rule has before its measures, beside its segment and sides."""
    return [*COUNTS, *WEIGHTS * (entries.mass == BY_WEIGHT), *entries.set_figures]


@dataclass(frozen=True)
class RuleSchema:
    by: Mapping[str, str]
    mass: Mass
    figures: Sequence[str]
    """Those of "value" and "customers" that each rule has from its itemset."""
    edges: Mapping[str, Bins | None] = field(default_factory=dict)
    taxonomy: str | None = None
    baskets: Baskets | None = None
    """None for rules that were loaded."""
    apart: Apart | None = None
    """None in format 1, which does not say."""
    categories: Taxonomy | None = None
    """The taxonomy itself, which is not saved."""
    attributes: tuple[str, ...] = ()
    predicted: tuple[str, ...] = ()
    """The attributes, or the columns of `from_columns`, that `consequent` named."""

    @classmethod
    def of(cls, entries: Entries, baskets: Baskets) -> "RuleSchema":
        return cls(
            entries.by,
            entries.mass,
            entries.set_figures,
            entries.edges,
            baskets.taxonomy.describe() if baskets.taxonomy else None,
            baskets,
            categories=baskets.taxonomy,
            attributes=entries.attributes,
        )

    @property
    def has_levels(self) -> bool:
        """Whether categories stand beside the items, not in their place."""
        return str(self.taxonomy).startswith("levels")

    @property
    def unoffered(self) -> list[str]:
        """The attributes that are only evidence."""
        return [name for name in self.attributes if name not in self.predicted]

    def predicting(self, consequent: Choice) -> "RuleSchema":
        columns = {group.start for group in consequent.groups}
        predicted = tuple(
            name
            for name in self.edges
            if name in columns or any(text.startswith(f"{name}=") for text in consequent.texts)
        )
        return replace(self, predicted=predicted)

    def counted_in(self, entries: Entries, baskets: Baskets) -> "RuleSchema":
        """The schema of the same rules after a recount."""
        return replace(self, mass=entries.mass, figures=entries.set_figures, baskets=baskets)

    def columns(self, *, tested: bool) -> list[str]:
        """All but the `by` columns."""
        return [
            "antecedent",
            "consequent",
            *COUNTS,
            *measures(self.mass),
            *WEIGHTS * (self.mass == BY_WEIGHT),
            *self.figures,
            *TEST * tested,
        ]

    def stored_columns(self, *, tested: bool) -> dict[str, str]:
        """The stored column for each public name."""
        return self.segment_columns() | {name: name for name in self.columns(tested=tested)}

    def segment_columns(self) -> dict[str, str]:
        return {name: alias for alias, name in self.by.items()}

    def require_taxonomy(self, taxonomy: Taxonomy | None) -> None:
        given = taxonomy.describe() if taxonomy else None
        if given != self.taxonomy and (given or self.has_levels):
            wanted = f"a taxonomy ({self.taxonomy})" if self.taxonomy else "no taxonomy"
            raise Error(f"The rules were mined with {wanted}; give the baskets the same.")

    def require_alike(self, baskets: Baskets, entries: Entries) -> None:
        self.require_taxonomy(baskets.taxonomy)
        if set(map(folded, self.attributes)) != set(map(folded, entries.attributes)):
            named = f"{option('attributes')} {quoted_list(self.attributes, 12)}"
            wanted = named if self.attributes else f"no {option('attributes')}"
            raise Error(f"The rules were mined with {wanted}; give the baskets the same.")
        mine, theirs = ([folded(name) for name in by.values()] for by in (self.by, entries.by))
        if mine != theirs:
            named = either("by=", "--by ") + quoted_list(self.by.values())
            wanted = named if self.by else f"no {option('by')} columns"
            raise Error(f"The rules were mined with {wanted}; give the baskets the same.")
