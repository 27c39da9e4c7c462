"""Finished rules, coded again so that they can be matched against other baskets."""

from dataclasses import dataclass, replace

from sqlmine.baskets.codes import Codebook
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import keyed_baskets
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.matching import PrefixTree, count_itemsets, value_sums
from sqlmine.engine import Run, Subquery, Table
from sqlmine.rules.schema import RuleSchema
from sqlmine.sources.types import is_exact

_RANK_OFFERS = ("confidence", "lift", "count")


@dataclass(frozen=True)
class RulesToMatch:
    table: Table
    """One row: (segment, antecedent, consequent, antecedent_codes, consequent_codes, ...)."""
    codebook: Codebook

    @classmethod
    def of(cls, run: Run, rules: Table, schema: RuleSchema) -> "RulesToMatch":
        segments = run.step("rules/rule_segments", rules=rules, by=schema.by)
        sides = run.step("rules/distinct_sides", rules=rules, segments=segments, by=schema.by)
        dictionary = run.step("rules/rule_items", sides=sides)
        coded_sides = run.step("rules/coded_sides", sides=sides, dictionary=dictionary)
        types = run.columns(f"select * from {rules}")
        table = run.step(
            "rules/coded_rules",
            rules=rules,
            segments=segments,
            sides=coded_sides,
            by=schema.by,
            kept=[name for name in _RANK_OFFERS if name in types],
        )
        run.drop(sides, coded_sides)
        return cls(
            table, Codebook(segments, dictionary, types["antecedent"].removesuffix("[]"), types)
        )

    def recount(self, run: Run, entries: Entries) -> Table:
        """The same rules with their counts and measures in other baskets."""
        baskets = keyed_baskets(run, entries, self.codebook)
        totals = run.step("rules/totals", baskets=baskets, segments=self.codebook.segments)
        if entries.weighted:
            run.check("baskets/bad_weights", totals=totals)
        sets = run.subquery("rules/three_sets", rules=self.table)
        counts = count_itemsets(run, sets, baskets)
        run.drop(baskets.table)
        wholes = self.table
        recounted = run.sql.fragment(
            "rules/recounted",
            rules=self.table,
            counts=counts,
            totals=totals,
            by=entries.by,
            weighted=entries.weighted,
            sums=value_sums(run, entries, self.codebook, wholes) if entries.value_type else None,
            exact_value=is_exact(entries.value_type),
        )
        kept = ["value"] * bool(entries.value_type)
        return run.step(
            "rules/rules",
            rules=recounted,
            by=entries.by,
            weighted=entries.weighted,
            kept=kept,
            minimums={},
            max_p=None,
        )

    def recommend(self, run: Run, entries: Entries, top: int) -> Table:
        carts = keyed_baskets(run, replace(entries, mass=BY_COUNT), self.codebook).table
        tree = PrefixTree.of(
            run, Subquery(f"select segment, antecedent_codes as codes from {self.table}")
        )
        offers = run.step(
            "rules/offers", rules=self.table, tree=tree.table, dictionary=self.codebook.dictionary
        )
        kinds = run.step("rules/distinct_carts", carts=carts)
        matches = [tree.matches(depth, kinds, ["cart"]).select for depth in tree.depths]
        best = run.step("rules/best_offers", matches=matches, offers=offers, top=top)
        return run.step(
            "rules/recommendations",
            best=best,
            offers=offers,
            carts=carts,
            kinds=kinds,
            entries=entries,
            segments=self.codebook.segments,
        )
