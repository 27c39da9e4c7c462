"""From the counts of rules to their measures."""

from typing import Any

from sqlmine.baskets.entries import Entries
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.schema import TEST, RuleSchema

MEASURES = Phase("Measures", "Work out each rule's confidence, lift and other measures.")


def with_measures(
    run: Run, counted: Relation, entries: Entries, request: RuleRequest | None = None
) -> Table:
    """With a `request`, only the rules that meet its `minimums` and `max_p`."""
    run.begin(MEASURES)
    tested = request is not None and request.is_tested
    context: dict[str, Any] = {
        "rules": counted,
        "mass": entries.mass,
        "kept": [*entries.by, *entries.set_figures, *TEST * tested],
    }
    if request is None or not (request.minimums or request.max_p):
        return run.step("rules/measures", name="rules", **context)
    schema = RuleSchema(entries.by, entries.mass, entries.set_figures)
    return run.step(
        "rules/strong_enough",
        name="rules",
        rules=run.subquery("rules/measures", **context),
        columns=[*entries.by, *schema.columns(tested=tested)],
        minimums={name: float(least) for name, least in request.minimums.items()},
        max_p=request.max_p and float(request.max_p),
    )
