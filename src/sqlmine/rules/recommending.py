"""The items that rules suggest for each cart."""

from dataclasses import replace

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import keyed_baskets
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Phase, Run, Table
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.spellings import spelt_as_rules
from sqlmine.rules.to_match import RulesToMatch

RECOMMEND = Phase("Recommend", "Find the rules that each cart meets, and rank what they offer.")


def recommend(run: Run, stored: Table, schema: RuleSchema, entries: Entries, top: int) -> Table:
    rules = RulesToMatch.of(run, stored, entries.by, kept=["confidence", "lift", "count"])
    entries = spelt_as_rules(run, entries, rules.codebook, schema.apart)
    run.begin(RECOMMEND)
    carts = keyed_baskets(run, replace(entries, mass=BY_COUNT), rules.codebook).table
    tree = PrefixTree.of(run, run.subquery("rules/coded_antecedents", rules=rules.table))
    offers = run.step(
        "rules/offers", rules=rules.table, tree=tree.table, dictionary=rules.codebook.dictionary
    )
    kinds = run.step("rules/distinct_carts", carts=carts)
    matches = [tree.matches(depth, kinds, ["cart"]) for depth in tree.depths]
    best = run.step("rules/best_offers", matches=matches, offers=offers, top=top)
    return run.step(
        "rules/recommendations",
        best=best,
        offers=offers,
        carts=carts,
        kinds=kinds,
        entries=entries,
        segments=rules.codebook.segments,
    )
