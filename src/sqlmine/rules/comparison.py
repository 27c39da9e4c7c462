"""The rules of two periods, side by side."""

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.baskets.baskets import Baskets, binned_as, read_entries, require_baskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.respelling import in_common
from sqlmine.engine import Run, Table, engine_for
from sqlmine.itemsets.apriori import find_itemsets
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.request import Request
from sqlmine.limits import Limits
from sqlmine.results.result import Result, named_in_script
from sqlmine.rules.generation import generate_rules
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.to_match import RulesToMatch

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
    passing = RuleRequest(min_confidence, min_lift, max_consequent)
    passing.check(weighted=False)
    con = after.source.con if before.source.con is None else before.source.con
    with Run(engine_for(con)) as run:

        def rules_of(baskets: Baskets, entries: Entries) -> Table:
            anything = Constraints.of(None, None, entries.item_type)
            mined, _ = find_itemsets(run, baskets, entries, request, anything)
            rules = generate_rules(run, mined, passing)
            run.drop(*(table for table in mined.tables() if table is not entries.unmapped))
            return rules

        earlier = read_entries(run, before, keyed=True)
        later = read_entries(run, binned_as(after, earlier.edges), keyed=True)
        refuse_collisions(earlier.by.values(), _COLUMNS)
        RuleSchema.of(earlier, before).require_alike(after, later)
        earlier, later = in_common(run, earlier, later)
        schema = RuleSchema.of(earlier, before)
        either = run.step(
            "rules/in_either",
            before=rules_of(before, earlier),
            after=rules_of(after, later),
            by=schema.by,
        )
        coded = RulesToMatch.of(run, either, schema)
        table = run.step(
            "rules/comparison",
            either=either,
            before=coded.recount(run, earlier),
            after=coded.recount(run, later),
            by=schema.by,
            compared=_COMPARED,
        )
        columns = schema.segment_columns() | {name: name for name in _COLUMNS}
        order = [*schema.by, "size_of_change desc", "antecedent", "consequent"]
        settings = request.settings() | passing.settings()
        return Comparison(run, table, columns, order, settings=settings)
