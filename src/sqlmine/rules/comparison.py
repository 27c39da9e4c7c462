"""The rules of two periods, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.baskets.baskets import Baskets, binned_as, namings_of, read_entries, require_baskets
from sqlmine.baskets.codes import Codebook
from sqlmine.baskets.encoding import group_once
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.matching import count_itemsets
from sqlmine.baskets.naming import Names
from sqlmine.baskets.respelling import column_types, in_common
from sqlmine.engine import Phase, Relation, Run, Table, engine_for
from sqlmine.itemsets.apriori import find_itemsets
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.request import Request
from sqlmine.limits import Limits
from sqlmine.results.result import Result, named_in_script
from sqlmine.rules.generation import note_no_rules, passing_rules
from sqlmine.rules.recounting import baskets_and_totals
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.to_match import code_sides

COMPARE = Phase("Compare", "Put each rule's counts and measures in both periods side by side.")

_COMPARED = ("count", "baskets", "support", "confidence", "lift")
_COLUMNS = (
    "antecedent",
    "consequent",
    "found_in",
    *(f"{name}_{period}" for name in _COMPARED for period in ("before", "after")),
    "confidence_change",
)


class Comparison(Result):
    _noun = "rule"
    _hidden = ("baskets_before", "baskets_after", "support_before", "support_after")


@named_in_script
def compare(
    before: Baskets,
    after: Baskets,
    *,
    min_confidence: Number,
    min_support: Number | None = None,
    min_count: int | None = None,
    max_length: int | None = None,
    min_lift: Number | None = None,
    max_consequent: int | None = None,
    limits: Limits | None = None,
) -> Result:
    """The rules that pass in either period, each with its true counts in both."""
    require_baskets("after", after)
    segmented = bool(require_baskets("before", before).roles.by)
    request = Request.of(
        segmented=segmented,
        min_support=min_support,
        min_count=min_count,
        max_length=max_length,
        limits=limits,
    )
    passing = RuleRequest.of(
        before.roles.mass,
        min_confidence=min_confidence,
        min_lift=min_lift,
        max_consequent=max_consequent,
    )
    con = after.source.con if before.source.con is None else before.source.con
    with Run(engine_for(con)) as run:
        earlier = read_entries(run, before, keyed=True)
        later = read_entries(run, binned_as(after, earlier.edges), keyed=True)
        refuse_collisions(earlier.by.values(), _COLUMNS)
        schema = RuleSchema.of(earlier, before)
        schema.require_alike(after, later)
        earlier, later = (
            group_once(run, replace(entries, has_customers=False, value_type=None))
            for entries in in_common(run, earlier, later)
        )
        periods = {
            "before": _Period.of(run, before, earlier, request, passing),
            "after": _Period.of(run, after, later, request, passing),
        }
        table = _side_by_side(run, periods)
        columns = schema.segment_columns() | {name: name for name in _COLUMNS}
        order = [*schema.by, "size_of_change desc", "antecedent", "consequent"]
        settings = request.settings() | passing.settings()
        namings = [*namings_of(run, after, later), *namings_of(run, before, earlier)]
        items = run.subquery("names/rule_items", rules=table, totals=None)
        names = Names.find(run, namings, items, earlier.item_type)
        return Comparison(run, table, columns, order, settings=settings, names=names)


@dataclass(frozen=True)
class _Period:
    entries: Entries
    itemsets: Table
    rules: Relation
    """In the period's own codes."""

    @classmethod
    def of(
        cls, run: Run, baskets: Baskets, entries: Entries, request: Request, passing: RuleRequest
    ) -> "_Period":
        anything = Constraints.of(None, None, entries.item_type)
        mined, _ = find_itemsets(run, baskets, entries, request, anything)
        rules = passing_rules(run, mined, passing, columns=[])
        needed = (mined.itemsets, mined.segments, entries.unmapped)
        run.drop(*(table for table in mined.tables() if table not in needed))
        return cls(entries, mined.itemsets, rules)


def _side_by_side(run: Run, periods: Mapping[str, _Period]) -> Table:
    """Both sides of a rule are frequent itemsets, which are far fewer than the rules.

    So the itemsets of both periods are numbered, and a rule is three numbers until the last step.
    """
    first = periods["before"].entries
    itemsets = run.subquery("rules/compare/itemsets", periods=periods, by=first.by)
    sides, codebook = code_sides(run, itemsets, ["items"], first.by, column_types(first))
    either = run.step(
        "rules/compare/in_either",
        periods=periods,
        sides=sides,
        segments=codebook.segments,
        by=first.by,
    )
    if not either:
        note_no_rules(run)
    used = run.step("rules/compare/used_sides", sides=sides, rules=either)
    counts = {
        name: _counts(run, period.entries, codebook, used) for name, period in periods.items()
    }
    run.begin(COMPARE)
    return run.step(
        "rules/compare/comparison",
        rules=either,
        sides=used,
        counts=counts,
        segments=codebook.segments,
        by=first.by,
    )


def _counts(run: Run, entries: Entries, codebook: Codebook, sides: Table) -> Table:
    baskets, totals = baskets_and_totals(run, entries, codebook)
    counts = count_itemsets(run, sides, baskets)
    run.drop(baskets.table)
    return run.step(
        "rules/compare/side_counts", sides=sides, counts=counts, totals=totals, mass=entries.mass
    )
