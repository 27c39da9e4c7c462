"""The rules of two periods, side by side."""

from contextlib import ExitStack

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.engine import Run, engine_for
from sqlmine.inputs.baskets import Baskets, binned_as, read_entries, require_baskets
from sqlmine.itemsets.request import Request, threshold_of
from sqlmine.itemsets.result import find_itemsets
from sqlmine.limits import Limits
from sqlmine.result import Result
from sqlmine.rules.coded import CodedRules
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.result import Rules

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
    threshold = threshold_of(min_support, min_count, segmented=segmented, kind="all", top_k=None)
    request = Request(threshold, 1, max_length, "all", None, "auto", limits or Limits())
    RuleRequest(min_confidence, min_lift, max_consequent).check(weighted=False)
    engine = engine_for(after.source.con if before.source.con is None else before.source.con)
    with ExitStack() as results:

        def rules_of(baskets: Baskets) -> Rules:
            with find_itemsets(engine, baskets, request) as itemsets:
                rules = itemsets.rules(
                    min_confidence=min_confidence, min_lift=min_lift, max_consequent=max_consequent
                )
            return results.enter_context(rules)

        earlier = rules_of(before)
        after = binned_as(after, earlier._subject.edges)
        return _side_by_side(
            earlier, rules_of(after), [binned_as(before, earlier._subject.edges), after]
        )


def _side_by_side(earlier: Rules, later: Rules, periods: list[Baskets]) -> Result:
    subject = earlier._subject
    refuse_collisions(subject.by.values(), _COLUMNS)
    with Run(earlier._engine, earlier._trace, later._trace) as run:
        entries = [read_entries(run, baskets, keyed=True) for baskets in periods]
        subject.require_alike(periods[1], entries[1])
        subject.require_same_items(entries[1])
        either = run.step(
            "rules/in_either", before=earlier._table, after=later._table, by=subject.by
        )
        coded = CodedRules.of(run, either, subject)
        before, after = (coded.recount(run, each) for each in entries)
        table = run.step(
            "rules/comparison",
            either=either,
            before=before,
            after=after,
            by=subject.by,
            compared=_COMPARED,
        )
        columns = subject.segment_columns() | {name: name for name in _COLUMNS}
        order = [*subject.by, "size_of_change desc", "antecedent", "consequent"]
        return Comparison(run, table, columns, order, settings=earlier.settings)
