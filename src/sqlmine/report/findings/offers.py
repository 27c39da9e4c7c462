"""The findings of recommending: partners, recommendations, and their evaluation."""

from sqlmine.errors import plural
from sqlmine.report.findings.choosing import by_lift, distinct
from sqlmine.report.findings.links import in_segments, link
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import MOST_FINDINGS, Findings, Name, Sentence, percent
from sqlmine.results.result import Result

_SCORES = {
    "confidence": "Going by the best rule",
    "sum": "Adding up the rules",
    "best_sellers": "Offering best-sellers",
}


def of_partners(numbered: Numbered[Result]) -> Findings:
    sides = ("item", "partner")
    chosen = distinct(by_lift(numbered, sides))
    return Findings(
        "What each item is bought with",
        "The partners that stand out the most.",
        in_segments(chosen, lambda row: link(row, *sides, "basket")),
        "These are not tested for chance. Mirror images are left out.",
        [each.record.number for each in chosen],
    )


def of_recommendations(numbered: Numbered[Result]) -> Findings:
    contents, title = numbered.contents, "What to offer"
    if len(numbered.result) <= MOST_FINDINGS and list(contents.columns) == contents.own_columns:
        offers = list(map(_offer, numbered.first(MOST_FINDINGS)))
        return Findings(title, "Each offer, with its reason.", offers)
    commonest = numbered.run.peek(
        "report/findings/tally",
        table=contents.table,
        column="item",
        is_list=False,
        names=contents.names,
        most=MOST_FINDINGS,
    )
    sentences: list[Sentence] = [
        [
            Name(name, item),
            f" is offered to {plural(carts, 'cart')}, "
            f"and makes up {percent(carts / len(numbered.result))} of the offers.",
        ]
        for item, name, carts in commonest
    ]
    return Findings(title, "The items that are offered most often.", sentences)


def _offer(row: Record) -> Sentence:
    has = row.said("antecedent")
    reason = ["because the cart has ", *has] if has else ["a best-seller"]
    return ["Offer ", *row.said("item"), ", ", *reason, "."]


def of_evaluation(numbered: Numbered[Result]) -> Findings:
    rows, top = numbered.first(len(_SCORES) * 3), numbered.result.settings["top"]
    sentences = [
        [
            *(*row.segment, Name(_SCORES[row["score"]])),
            f" found it in {percent(row['hit_rate'])} of {plural(row['baskets'], 'basket')}, "
            f"and had something to offer for {percent(row['coverage'])}.",
        ]
        for row in rows
    ]
    lead = f"One item of each basket was hidden, and then looked for in a list of {top}."
    method = "Rules are worth using where they find it more often than best-sellers do."
    if not numbered.by:
        lead += _verdict({row["score"]: row["hit_rate"] for row in rows})
    numbers = [row.number for row in rows]
    return Findings("How good the offers are", lead, sentences, method, numbers)


def _verdict(hit_rates: dict[str, float]) -> str:
    plain = hit_rates.pop("best_sellers", None)
    if plain is None or not hit_rates:
        return ""
    outcome = "more" if max(hit_rates.values()) > plain else "no more"
    return f" The rules found it {outcome} often than a list of best-sellers did."
