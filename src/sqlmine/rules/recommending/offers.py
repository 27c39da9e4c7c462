"""Rules as offers: what each antecedent suggests, and how strongly."""

from dataclasses import dataclass

from sqlmine.baskets.codes import Codebook
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_WEIGHT
from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.results.contents import Contents
from sqlmine.rules.recommending.item_totals import totals_of
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.spellings import spelt_as_rules
from sqlmine.rules.to_match import RulesToMatch

OFFERS = Phase("Offers", "List what each antecedent offers, from the strongest offer down.")

POINTS = ("added", "alone", "start")
"""The columns of an offer that a sum is made of."""

# These three were chosen on validation baskets, and are the same for all data.
_SHRINKAGE = 10
"""Baskets added to each antecedent's count, so that a rare one proves less."""
_OVERLAP_WEIGHT = 2
"""How far the rules for an item are discounted for saying the same."""
_POPULARITY = 0.4
"""The part of its support with which an item starts."""


@dataclass(frozen=True)
class Offering:
    """Rules, and best-sellers if they are wanted, in codes and ready to be scored."""

    coded: Table
    codebook: Codebook
    tree: PrefixTree
    antecedents: Table
    totals: Relation | None
    schema: RuleSchema

    @classmethod
    def of(
        cls, run: Run, rules: Contents, schema: RuleSchema, *, sums: bool, fallback: bool
    ) -> "Offering":
        by, weighted = schema.by, schema.mass == BY_WEIGHT
        totals = totals_of(run, rules, by, weighted=weighted) if sums or fallback else None
        stored = rules.table
        kept = _figures(sums=sums)
        if fallback:
            run.begin(OFFERS)
            stored = run.step(
                "rules/recommending/with_best_sellers",
                rules=stored,
                totals=totals,
                by=by,
                kept=kept,
            )
        coded = RulesToMatch.of(run, stored, by, kept=kept + ["best_seller"] * fallback)
        run.begin(OFFERS)
        codes = run.subquery("rules/recommending/coded_antecedents", rules=coded.table)
        tree = PrefixTree.of(run, codes)
        antecedents = run.step("rules/recommending/antecedents", rules=coded.table, tree=tree.table)
        return cls(coded.table, coded.codebook, tree, antecedents, totals, schema)

    def offers(self, run: Run, score: str) -> Table:
        """One row: (offer, node, code, item, score, antecedent, place), and for sums the `POINTS`."""
        run.begin(OFFERS)
        entries = run.subquery(
            "rules/recommending/consequent_items",
            rules=self.coded,
            antecedents=self.antecedents,
            columns=_figures(sums=score == "sum"),
        )
        scored = run.subquery(
            f"rules/recommending/scores/{score}",
            entries=entries,
            antecedents=self.antecedents,
            totals=self.totals,
            segments=self.codebook.segments,
            dictionary=self.codebook.dictionary,
            by=self.schema.by,
            shrinkage=_SHRINKAGE,
            overlap_weight=_OVERLAP_WEIGHT,
            popularity=_POPULARITY,
        )
        return run.step(
            "rules/recommending/offers",
            scored=scored,
            antecedents=self.antecedents,
            unoffered=self.schema.unoffered,
            dictionary=self.codebook.dictionary,
            kept=POINTS * (score == "sum"),
        )

    def spell(self, run: Run, entries: Entries) -> Entries:
        return spelt_as_rules(run, entries, self.codebook, self.schema.apart)

    def best_sellers(self, run: Run) -> Table:
        """One row: (segment, code, item, place)."""
        return run.step(
            "rules/recommending/best_sellers", rules=self.coded, unoffered=self.schema.unoffered
        )


def _figures(*, sums: bool) -> list[str]:
    """The columns of the rules that a score is made of."""
    return ["confidence", "lift", "count"] + ["antecedent_count", "baskets"] * sums
