"""Telling real rules from chance, and from longer versions of simpler rules."""

from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.itemsets.mined import Mined
from sqlmine.rules.request import RuleRequest

TESTS = Phase("Tests", "Find each rule's p-value by Fisher's exact test, and correct it.")
REDUNDANCY = Phase("Redundancy", "Drop each rule that a simpler rule does as well as.")


def with_p_values(
    run: Run, rules: Relation, columns: list[str], mined: Mined, request: RuleRequest
) -> Relation:
    """The rules with `p_value`, `adjusted_p` and `tests` beside their `columns`."""
    run.begin(TESTS)
    tables = run.step("rules/contingency", rules=rules)
    p_values = run.step("macros/fisher", tables=tables)
    tested = run.subquery("rules/tested_tables", tables=tables, p_values=p_values)
    if request.correction == "none":
        adjusted = run.step("rules/corrections/none", name="adjusted", tables=tested)
    else:
        ranked = _ranked(run, tested, mined, request)
        adjusted = run.step(
            f"rules/corrections/{request.correction}", name="adjusted", tables=tested, ranked=ranked
        )
    return run.subquery("rules/tested", rules=rules, columns=columns, adjusted=adjusted)


def _ranked(run: Run, tested: Relation, mined: Mined, request: RuleRequest) -> Table:
    """The distinct p-values, each with its place and the number of tests."""
    if request.tests is not None:
        tests = run.step("rules/stated_tests", itemsets=mined.itemsets, tests=request.tests)
    else:
        tests = run.step(
            "rules/tests",
            itemsets=mined.itemsets,
            dictionary=mined.dictionary,
            max_antecedent=request.max_antecedent,
            max_consequent=request.max_consequent,
        )
    ranked = run.step("rules/ranked_p_values", tables=tested, tests=tests)
    if request.tests is not None:
        run.check("rules/too_few_tests", ranked=ranked, tests=request.tests)
    return ranked


def without_redundant(run: Run, rules: Relation, columns: list[str], mined: Mined) -> Relation:
    """Within one consequent, each antecedent is a basket, in which simpler antecedents are sought."""
    run.begin(REDUNDANCY)
    grouped = run.step("rules/by_consequent", rules=rules, columns=columns)
    antecedents = run.subquery("rules/kin_antecedents", rules=grouped)
    tree = PrefixTree.of(run, antecedents, mined.request.max_length)
    longer = {at: run.subquery("rules/antecedents", rules=grouped, depth=at) for at in tree.depths}
    redundant = run.step(
        "rules/redundant",
        parts=[{"matches": tree.matches(at, baskets, ["rule"])} for at, baskets in longer.items()],
        rules=grouped,
        tree=tree.table,
        mass=mined.entries.mass,
    )
    return run.subquery("rules/not_redundant", rules=grouped, columns=columns, redundant=redundant)
