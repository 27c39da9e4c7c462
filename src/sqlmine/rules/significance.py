"""Telling real rules from chance, and from longer versions of simpler rules."""

from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Run, Subquery
from sqlmine.itemsets.mined import Mined
from sqlmine.rules.request import RuleRequest


def with_p_values(run: Run, rules: str, mined: Mined, request: RuleRequest) -> str:
    """The rules with `p_value`, `adjusted_p` and `tests`."""
    tables = run.sql.fragment("rules/contingency", rules=rules)
    p_values = run.step("macros/fisher", tables=f"({tables})")
    tests = run.step(
        "rules/tests",
        itemsets=mined.itemsets,
        dictionary=mined.dictionary,
        stated=1 if request.method == "none" else request.tests,
        max_consequent=request.max_consequent,
    )
    tested = run.step(
        "rules/adjusted", rules=rules, p_values=p_values, tests=tests, method=request.method
    )
    if request.tests is not None:
        run.check("rules/too_few_tests", rules=tested, tests=request.tests)
    return f"select * from {tested}"


def without_redundant(run: Run, rules: str, mined: Mined) -> str:
    """Within one consequent, each antecedent is a basket, in which simpler antecedents are sought."""
    grouped = run.step("rules/by_consequent", rules=rules)
    tree = PrefixTree.of(
        run,
        Subquery(f"select kin as segment, antecedent as codes from {grouped}"),
        mined.request.max_length,
    )
    parts = [
        {
            "matches": tree.matches(
                depth, run.subquery("rules/antecedents", rules=grouped, depth=depth), ["rule"]
            ).select
        }
        for depth in tree.depths
    ]
    redundant = run.step(
        "rules/redundant",
        parts=parts,
        rules=grouped,
        tree=tree.table,
        weighted=mined.entries.weighted,
    )
    return f"select * from {grouped} anti join {redundant} using (rule)"
