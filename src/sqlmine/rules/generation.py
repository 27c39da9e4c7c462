"""Rules from itemsets, with consequents grown level by level."""

from collections.abc import Iterator
from typing import Any

from sqlmine.baskets.named_items import NamedItems
from sqlmine.engine import Run, Table
from sqlmine.itemsets.constraints import codes_of
from sqlmine.itemsets.mined import Mined
from sqlmine.rules.guard import RuleGuard
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.significance import with_p_values, without_redundant


def generate_rules(run: Run, mined: Mined, request: RuleRequest) -> Table:
    entries = mined.entries
    sides = {
        side: NamedItems.of(side, allowed, entries.item_type)
        for side, allowed in (
            ("antecedent", request.antecedent),
            ("consequent", request.consequent),
        )
        if allowed is not None
    }
    allowed = codes_of(run, mined.dictionary, sides) if sides else None
    context: dict[str, Any] = {
        "weighted": entries.weighted,
        "valued": bool(entries.value_type),
        "sides": sides,
        "allowed": allowed,
    }
    levels = list(_confident_levels(run, mined, request, context))
    rules = run.sql.fragment(
        "rules/passing", levels=levels, segments=mined.segments, lift=request.lift, **context
    )
    if request.is_tested:
        rules = with_p_values(run, rules, mined, request)
    if request.drop_redundant:
        rules = without_redundant(run, rules, mined)
    table = run.step(
        "rules/rules",
        rules=run.sql.fragment(
            "rules/decoded", rules=rules, segments=mined.segments, names=mined.names, by=entries.by
        ),
        by=entries.by,
        weighted=entries.weighted,
        kept=["value"] * bool(entries.value_type)
        + ["p_value", "adjusted_p", "tests"] * request.is_tested,
        minimums={name: float(least) for name, least in (request.minimums or {}).items()},
        max_p=request.max_p and float(request.max_p),
    )
    if not table and mined.itemsets:
        run.note("No rule passes; lower min_confidence or the support, or relax the other options.")
    return table


def _confident_levels(
    run: Run, mined: Mined, request: RuleRequest, context: dict[str, Any]
) -> Iterator[Table]:
    """Moving an item to the consequent never raises confidence, so only confident rules grow."""
    room = limit = mined.request.limits.rules
    longest = min(request.max_consequent or limit, max((mined.request.max_length or limit) - 1, 1))
    splittable = run.sql.fragment("rules/splittable", itemsets=mined.itemsets, **context)
    context = context | {"splittable": splittable, "confidence": request.confidence}
    guard = RuleGuard(run, mined, longest, context)
    guard.check_ahead()
    candidates = run.sql.fragment("rules/first_consequents", longest=longest, **context)
    for length in range(1, longest + 1):
        confident = run.step(
            "rules/confident",
            level=length,
            candidates=candidates,
            supports=mined.counts_of(run, run.subquery("rules/sides", candidates=candidates)),
            stop_after=room + 1 if run.engine.executes else None,
            **context,
        )
        room -= confident.rows or 0
        if room < 0:
            raise guard.too_many("rules")
        yield confident
        if not confident or length == longest:
            return
        guard.check_growth(confident)
        candidates = run.sql.fragment(
            "rules/longer_consequents", rules=confident, longest=longest, **context
        )
