"""The findings of rules, itemsets, affinities and comparisons. Every figure is the result's own."""

from collections.abc import Callable, Sequence
from statistics import NormalDist

from sqlmine.errors import plural
from sqlmine.itemsets.result import Itemsets
from sqlmine.report.columns import unit_of
from sqlmine.report.findings import choosing
from sqlmine.report.findings.choosing import SHORTLIST, Chosen, distinct
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import MOST_FINDINGS, Findings, Sentence, number, percent
from sqlmine.rules.affinities.request import MAX_P, MIN_RATIO
from sqlmine.rules.affinities.result import Affinities, Finding, rounded
from sqlmine.rules.comparison import Comparison
from sqlmine.rules.result import Rules

_TOGETHER = "What goes together"
_NO_CAUSE = "A link shows no cause: a season or a promotion also brings items together."
_BY_WEIGHT = "Shares are by weight, and weighted {unit}s cannot be tested for chance."
_CLEAR = f"clearly {MIN_RATIO} times as common as chance would make it, or more"
_FEW = 5


def of_rules(numbered: Numbered[Rules]) -> Findings:
    unit, tested = unit_of(numbered.result), choosing.among_rules(numbered)
    chosen = tested or distinct(map(Chosen, numbered.best("by_lift", SHORTLIST)))[:_FEW]

    def say(rule: Record) -> Sentence:
        if not (rule["count"] and rule["lift"]):
            return [
                *(f"No {unit} that counts has ", *rule.said("antecedent")),
                *(" together with ", *rule.said("consequent"), "."),
            ]
        return [
            *(f"{percent(rule['confidence'])} of the {unit}s with ", *rule.said("antecedent")),
            *(" also have ", *rule.said("consequent")),
            f". That is {number(rule['lift'])} times the usual share, in {_baskets(rule, unit)}.",
        ]

    lead = _lead(numbered, tested, "those with the most lift for their number of {unit}s")
    return _findings(_TOGETHER, lead, chosen, say, _method(unit) if tested else "")


def of_itemsets(numbered: Numbered[Itemsets]) -> Findings:
    unit, totals = unit_of(numbered.result), choosing.item_totals(numbered)
    tested = choosing.among_itemsets(numbered, totals)
    chosen = tested or distinct(map(Chosen, numbered.best("commonest_sets", SHORTLIST)))[:_FEW]
    rows = numbered.only([each.record.number for each in chosen])
    found = numbered.run.peek(
        "report/findings/rarest_items", rows=rows, totals=totals, by=numbered.by
    )
    rarest = {row: figures for row, *figures in found}

    def say(itemset: Record) -> Sentence:
        verb = "is" if itemset["length"] == 1 else "are together"
        share = percent(itemset["support"] or 0)
        start = [*itemset.said("items"), f" {verb} in {_baskets(itemset, unit)}: {share} of all"]
        if itemset.number not in rarest:
            return [*start, "."]
        item, of_its, lift = rarest[itemset.number]
        name = next(name for name in itemset.items("items") if name.item == item)
        usual = f" That is {number(lift)} times the usual share." if lift else ""
        return [*start, f", and {percent(of_its)} of those with ", name, f".{usual}"]

    lead = _lead(numbered, tested, "the commonest")
    return _findings(_TOGETHER, lead, chosen, say, _method(unit) if tested else "")


def of_affinities(numbered: Numbered[Affinities]) -> Findings:
    contents, is_apart = numbered.contents, numbered.result.settings["apart"]
    if contents.by and not contents.sorted_by:
        found = numbered.run.subquery("report/findings/affinities", rows=numbered.rows)
        chosen = choosing.strongest(numbered, found, MOST_FINDINGS)
    else:
        chosen = list(map(Chosen, numbered.first(MOST_FINDINGS)))

    def say(row: Record) -> Sentence:
        finding = Finding((), row["items"], row["count"], row["expected"])
        cause = "chance" if len(finding.items) == 2 else "the links between their parts"
        expected = f"the {rounded(finding.expected)} that {cause} would give"
        words = f" are never together, against {expected}."
        if finding.count:
            factor = finding.factor + " of" * finding.is_apart
            words = f" are together in {_baskets(row, 'basket')}, {factor} {expected}."
        if "opportunity" in contents.own_columns and row["opportunity"] is not None:
            words += f" Completing the set would bring at most {number(row['opportunity'])}."
        return [*row.said("items"), words]

    method = (
        "Chance allows for how popular each item is, and for large baskets holding everything. "
    )
    if is_apart:
        lead = "These pairs meet far less often than chance would have it."
        method += "Most such pairs replace each other; some are bought by different people."
        return _findings("What is seldom together", lead, chosen, say, method)
    lead = "These items are together far more often than chance would have it."
    return _findings(_TOGETHER, lead, chosen, say, method + _NO_CAUSE)


def of_comparison(numbered: Numbered[Comparison]) -> Findings:
    run = numbered.run
    changes = run.peek("report/findings/changes", rows=numbered.rows, most=SHORTLIST)
    squares: dict[int, float | None] = dict(changes)
    chosen = distinct(map(Chosen, numbered.at(list(squares))))
    rules = numbered.contents.refined_from or len(numbered.result)
    beyond_chance = NormalDist().inv_cdf(MAX_P / 2 / max(rules, 1)) ** 2

    def say(rule: Record) -> Sentence:
        before, after = rule["confidence_before"], rule["confidence_after"]
        if before is None or after is None:
            now, then = ("before", "after") if after is None else ("after", "before")
            share, count = rule[f"confidence_{now}"], rule[f"count_{now}"]
            change = (
                f" was {percent(share)} {now} ({plural(count, 'basket')}). "
                f"There were no such baskets {then}."
            )
        else:
            is_sure = (squares[rule.number] or 0) >= beyond_chance
            change = (
                f" {'rose' if after > before else 'fell'} from {percent(before)} to {percent(after)} "
                f"({plural(rule['count_before'], 'basket')} before, {rule['count_after']:,} after)."
                + " That could be chance."
                * (not is_sure)
            )
        return [
            *("Of the baskets with ", *rule.said("antecedent")),
            *(", the share that also have ", *rule.said("consequent"), change),
        ]

    periods = run.peek(
        "report/findings/tally",
        table=numbered.contents.table,
        column="found_in",
        is_list=False,
        names=None,
        most=3,
    )
    rules_in = {period: rows for period, _, rows in periods}
    lead = (
        f"Rules that pass in both periods: {rules_in.get('both', 0):,}. "
        f"Only before: {rules_in.get('before', 0):,}. Only after: {rules_in.get('after', 0):,}. "
        + ("These changed most." if chosen else "None has changed.")
    )
    method = "A change counts for more where more baskets are behind it. Near repeats are left out."
    return _findings("What has changed", lead, chosen, say, method)


def _findings(
    title: str, lead: str, chosen: Sequence[Chosen], say: Callable[[Record], Sentence], method: str
) -> Findings:
    def elsewhere(others: int) -> list[str]:
        return [f" The same items stand out in {plural(others, 'other segment')}."] * bool(others)

    sentences = [
        [*each.record.segment, *say(each.record), *elsewhere(each.segments - 1)] for each in chosen
    ]
    return Findings(title, lead, sentences, method, [each.record.number for each in chosen])


def _baskets(record: Record, unit: str) -> str:
    has_customers = "customers" in record.contents.own_columns
    people = f" of {plural(record['customers'], 'customer')}" if has_customers else ""
    return plural(record["count"], unit) + people


def _lead(
    numbered: Numbered[Rules | Itemsets], tested: Sequence[Chosen] | None, otherwise: str
) -> str:
    noun, unit = numbered.contents.noun, unit_of(numbered.result)
    if tested:
        return f"The clearest {'link' if len(tested) == 1 else 'links'} among these {noun}s."
    if tested is not None:
        reason = f"No {noun} of two or three items here is {_CLEAR}."
    elif "weight" in numbered.contents.columns:
        reason = _BY_WEIGHT
    else:
        reason = "These rules were saved without their baskets' sizes, and cannot be tested."
    return f"{reason} Take the following, {otherwise}, as hints only.".format(unit=unit)


def _method(unit: str) -> str:
    if unit != "basket":
        return f"Each is {_CLEAR}. Near repeats are left out. A link shows no cause."
    return (
        f"Each is {_CLEAR}, allowing for popular items and for large baskets, which hold everything. "
        f"Mirror images and near repeats are left out. {_NO_CAUSE}"
    )
