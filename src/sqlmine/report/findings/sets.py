"""The findings of rules, itemsets, affinities and comparisons. Every figure is the result's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import NormalDist

from sqlmine.errors import plural
from sqlmine.itemsets.result import Itemsets
from sqlmine.report.columns import unit_of
from sqlmine.report.findings import choosing
from sqlmine.report.findings.choosing import SHORTLIST, Chosen, distinct
from sqlmine.report.findings.links import behind, in_segments, link
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import MOST_FINDINGS, Findings, Sentence, number, percent
from sqlmine.rules.affinities.request import MAX_P, MIN_RATIO
from sqlmine.rules.affinities.result import Affinities, Finding, rounded
from sqlmine.rules.comparison import Comparison
from sqlmine.rules.result import Rules

_TOGETHER = "What goes together"
_CHANCE = (
    "What chance would give depends on how popular the items are and how large the baskets are."
)
_NO_CAUSE = "A link does not show a cause: a season or a promotion also brings items together."


def of_rules(numbered: Numbered[Rules]) -> Findings:
    unit, sides = unit_of(numbered.result), ("antecedent", "consequent")
    tested, others = choosing.among_rules(numbered), choosing.by_lift(numbered, sides)
    hints = choosing.hints(tested or [], others)
    findings = _links(numbered, tested, hints, "stand out", lambda rule: link(rule, *sides, unit))
    drawn = distinct([*(tested or []), *others], 2 * MOST_FINDINGS)
    return replace(findings, distinct=[each.record.number for each in drawn])


def of_itemsets(numbered: Numbered[Itemsets]) -> Findings:
    unit, totals = unit_of(numbered.result), choosing.item_totals(numbered)
    tested = choosing.among_itemsets(numbered, totals)
    hints = choosing.hints(tested or [], map(Chosen, numbered.best("commonest_sets", SHORTLIST)))
    rows = numbered.only([each.record.number for each in [*(tested or []), *hints]])
    found = numbered.run.peek(
        "report/findings/rarest_items", rows=rows, totals=totals, by=numbered.by
    )
    rarest = {row: figures for row, *figures in found}

    def say(itemset: Record) -> Sentence:
        verb = "is" if itemset["length"] == 1 else "are together"
        share = percent(itemset["support"] or 0)
        start = [*itemset.said("items"), f" {verb} in {behind(itemset, unit)}: {share} of all"]
        if itemset.number not in rarest:
            return [*start, "."]
        item, of_its, lift = rarest[itemset.number]
        name = next(name for name in itemset.items("items") if name.item == item)
        usual = f" That is {number(lift)} times as often as usual." if lift else ""
        return [*start, f", and {percent(of_its)} of those with ", name, f".{usual}"]

    return _links(numbered, tested, hints, "are the commonest", say)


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
            words = f" are together in {behind(row, 'basket')}, {factor} {expected}."
        if "opportunity" in contents.own_columns and row["opportunity"] is not None:
            words += f" Completing the set would bring at most {number(row['opportunity'])}."
        return [*row.said("items"), words]

    method = f"{_CHANCE} "
    if is_apart:
        lead = "These pairs meet less often than chance would have it."
        method += "Most such pairs replace each other; some are bought by different people."
        return _findings("What is seldom together", lead, chosen, say, method)
    lead = "These items are together more often than chance would have it."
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
        f"Rules that reach the thresholds in both periods: {rules_in.get('both', 0):,}. "
        f"Only before: {rules_in.get('before', 0):,}. Only after: {rules_in.get('after', 0):,}. "
        + ("These changed most." if chosen else "None has changed.")
    )
    method = (
        "Rises and falls take turns. A change counts for more where more baskets are behind it. "
        "A product that is new, withdrawn or seasonal changes all its rules."
    )
    return _findings("What has changed", lead, chosen, say, method)


def _findings(
    title: str, lead: str, chosen: Sequence[Chosen], say: Callable[[Record], Sentence], method: str
) -> Findings:
    numbers = [each.record.number for each in chosen]
    return Findings(title, lead, in_segments(chosen, say), method, numbers)


def _links(
    numbered: Numbered[Rules | Itemsets],
    tested: Sequence[Chosen] | None,
    hints: Sequence[Chosen],
    which: str,
    say: Callable[[Record], Sentence],
) -> Findings:
    noun, unit, sure = numbered.contents.noun, unit_of(numbered.result), tested or []
    caution = f"The following are hints only. They {which}"
    within = " within its segment" * bool(numbered.by)
    if sure:
        lead = f"The clearest {'link' if len(sure) == 1 else 'links'} among these {noun}s."
    elif tested is not None:
        lead = f"No {noun} of two or three items here can be shown to be beyond chance{within}."
    elif "weight" in numbered.contents.columns:
        lead = f"Shares are by weight, and weighted {unit}s cannot be tested for chance."
    else:
        lead = "These rules were saved without their baskets' sizes, and cannot be tested."
    causes = "chance or large baskets" if unit == "basket" else "chance"
    if numbered.by:
        lead += " A link that several segments have is shown for the one where it is clearest."
    return Findings(
        _TOGETHER,
        lead,
        in_segments(sure, say),
        "" if tested is None else _method(unit),
        [each.record.number for each in [*sure, *hints]],
        in_segments(hints, say),
        f"{caution}, but {causes} may explain them.",
    )


def _method(unit: str) -> str:
    clear = (
        f"A clear link is at least {MIN_RATIO} times as common as chance would make it, "
        f"in too many {unit}s to be luck."
    )
    if unit != "basket":
        return f"{clear} Near repeats are left out. A link does not show a cause."
    return f"{clear} {_CHANCE} Mirror images and near repeats are left out. {_NO_CAUSE}"
