"""Rules from itemsets, with consequents grown level by level."""

from collections.abc import Iterator
from typing import Any

from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.itemsets.constraints import Choice, NamedCodes, codes_of
from sqlmine.itemsets.mined import Mined
from sqlmine.rules.guard import RuleGuard
from sqlmine.rules.measures import with_measures
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.schema import TEST, counted_columns
from sqlmine.rules.significance import with_p_values, without_redundant
from sqlmine.wording import option

CONSEQUENTS = Phase(
    "Consequents", "Move one more item to the consequent, and keep the rules that are confident."
)


def generate_rules(run: Run, mined: Mined, request: RuleRequest) -> Table:
    """The rules that pass, with their items and measures."""
    entries = mined.entries
    columns = counted_columns(entries)
    allowed = _allowed_codes(run, mined, request)
    rules = passing_rules(run, mined, request, columns, allowed)
    if request.is_tested:
        rules = with_p_values(run, rules, columns, mined, request)
        columns = [*columns, *TEST]
    if request.drop_redundant:
        rules = without_redundant(run, rules, columns, mined)
    decoded = run.subquery(
        "rules/decoded",
        rules=rules,
        columns=columns,
        segments=mined.segments,
        names=mined.names,
        by=entries.by,
    )
    table = with_measures(run, decoded, entries, request)
    if not table and mined.itemsets and (allowed is None or allowed.all_known):
        note_no_rules(run)
    return table


def passing_rules(
    run: Run,
    mined: Mined,
    request: RuleRequest,
    columns: list[str],
    allowed: NamedCodes | None = None,
) -> Relation:
    """The rules with enough confidence and lift, in codes: (segment, antecedent, consequent, ...)."""
    return run.subquery(
        "rules/passing",
        levels=list(_confident_levels(run, mined, request, allowed)),
        columns=columns,
        figures=[name for name in mined.entries.set_figures if name in columns],
        segments=mined.segments,
        lift=request.lift,
        max_antecedent=request.max_antecedent,
        mass=mined.entries.mass,
    )


def note_no_rules(run: Run) -> None:
    run.note(
        f"No rule passes; lower {option('min_confidence')} or the support, "
        "or relax the other options."
    )


def _confident_levels(
    run: Run, mined: Mined, request: RuleRequest, allowed: NamedCodes | None
) -> Iterator[Table]:
    """Moving an item to the consequent never raises confidence, so only confident rules grow."""
    room = limit = mined.request.limits.rules
    longest = min(request.max_consequent or limit, max((mined.request.max_length or limit) - 1, 1))
    context: dict[str, Any] = {
        "mass": mined.entries.mass,
        "amounts": _amounts(mined),
        "confidence": request.confidence,
        "has_fixed_items": "antecedent" in request.sides,
    }
    run.begin(CONSEQUENTS, 1)
    wanted = mined.itemsets if mined.refined is None else mined.refined
    itemsets = run.subquery(
        "rules/splittable", itemsets=wanted, most_items=request.most_items, **context
    )
    parted = run.subquery(
        "rules/parted", itemsets=itemsets, sides=list(request.sides), allowed=allowed, **context
    )
    guard = RuleGuard(run, mined, longest, context | {"parted": parted})
    guard.check_ahead()
    candidates = run.subquery(
        "rules/first_fixed_consequents"
        if context["has_fixed_items"]
        else "rules/first_consequents",
        itemsets=parted if request.sides else itemsets,
        movable="movable" if request.sides else "codes",
        longest=longest,
        **context,
    )
    for length in range(1, longest + 1):
        run.begin(CONSEQUENTS, length)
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
        candidates = run.subquery(
            "rules/longer_consequents", rules=confident, longest=longest, **context
        )


def _allowed_codes(run: Run, mined: Mined, request: RuleRequest) -> NamedCodes | None:
    """The items that may be on each side, where the user named any."""
    if not request.sides:
        return None
    run.begin(CONSEQUENTS, 1)
    sides = {
        side: Choice.of(side, items, mined.entries.item_type, mined.entries.item_columns)
        for side, items in request.sides.items()
    }
    return codes_of(run, mined.dictionary, sides)


def _amounts(mined: Mined) -> list[str]:
    """What a rule has from its itemset."""
    return [*mined.entries.mass.sums, *mined.entries.set_figures]
