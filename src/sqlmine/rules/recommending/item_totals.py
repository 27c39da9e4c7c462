"""What recommending knows about single items, beside the rules, and how that is saved."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.baskets.codes import CodedBaskets
from sqlmine.baskets.entries import Entries
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.engine.relation import Subquery
from sqlmine.engine.render import renderer
from sqlmine.results.contents import Contents
from sqlmine.results.saved import Saved
from sqlmine.wording import option

ITEM_TOTALS = Phase("Item totals", "Note the best-sellers and their baskets' sizes, to recommend.")

BEST_SELLERS = 100
"""How many of each segment are kept."""
KEPT_AS = "item_totals"
SAVED_COLUMNS = {"sqlmine_items": "saved_items", "sqlmine_item_totals": "saved_totals"}


def count_items(
    run: Run,
    entries: Entries,
    baskets: CodedBaskets,
    *,
    segments: Relation,
    dictionary: Table,
    itemsets: Relation,
    offered_by: Table | None,
    unoffered: Sequence[str],
) -> Table:
    """The totals of the items in `itemsets`. Best-sellers are consequents of `offered_by`, if given."""
    run.begin(ITEM_TOTALS)
    return run.step(
        "rules/recommending/item_totals",
        spare=True,
        baskets=baskets,
        segments=segments,
        dictionary=dictionary,
        itemsets=itemsets,
        offered_by=offered_by,
        unoffered=unoffered,
        by=entries.by,
        mass=entries.mass,
        best_sellers=BEST_SELLERS,
    )


def totals_of(run: Run, rules: Contents, by: Mapping[str, str], *, weighted: bool) -> Relation:
    """Rows of (the by columns, item, support, size, share, best_seller)."""
    if KEPT_AS in rules.kept:
        return rules.kept[KEPT_AS]
    if rules.table:
        run.note(
            "These rules were saved in format 1, or loaded in part, so basket sizes are not allowed "
            "for and the best-sellers come from their consequents; mine them again, or load them "
            f"whole and use {option('filter')}."
        )
    return run.subquery(
        "rules/recommending/totals_from_rules",
        rules=rules.table,
        by=by,
        weighted=weighted,
        best_sellers=BEST_SELLERS,
    )


def with_saved_totals(rules: Contents, by: Mapping[str, str]) -> Relation:
    """The rules, with the values of `SAVED_COLUMNS` on the first of each segment."""
    return Subquery(
        renderer(rules.engine.dialect).fragment(
            "rules/recommending/with_saved_totals",
            rules=rules.table,
            totals=rules.kept[KEPT_AS],
            names=rules.names,
            by=by,
        )
    )


def load_totals(run: Run, found: Saved, by: Mapping[str, str]) -> Table | None:
    """None unless every segment has them."""
    if not SAVED_COLUMNS.keys() <= found.columns.keys():
        return None
    items, totals = (found.columns[name] for name in SAVED_COLUMNS)
    segment = {alias: found.columns[name] for alias, name in by.items()}
    context: dict[str, Any] = {
        "saved": found.table,
        "items": items,
        "totals": totals,
        "segment": segment,
    }
    if run.fetch("rules/recommending/lost_totals", **context):
        return None
    return run.step("rules/recommending/loaded_totals", name="item_totals", **context)
