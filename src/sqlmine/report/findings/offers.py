"""The findings of recommending: partners, recommendations, and their evaluation."""

from sqlmine.errors import plural
from sqlmine.report.findings.choosing import SHORTLIST, Chosen, distinct
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import MOST_FINDINGS, Findings, Name, Sentence, number, percent
from sqlmine.results.result import Result

_SCORES = {
    "confidence": "Going by the best rule",
    "sum": "Adding up the rules",
    "best_sellers": "Offering best-sellers",
}


def of_partners(numbered: Numbered[Result]) -> Findings:
    chosen = [each.record for each in distinct(map(Chosen, numbered.best("by_lift", SHORTLIST)))]
    sentences = [
        [
            *(*row.segment, f"{percent(row['confidence'])} of the baskets with "),
            *(*row.said("item"), " also have ", *row.said("partner")),
            f". That is {number(row['lift'])} times the usual share, "
            f"in {plural(row['count'], 'basket')}.",
        ]
        for row in chosen
        if row["lift"]
    ]
    return Findings(
        "What each item is bought with",
        "The partners with the most lift for their number of baskets.",
        sentences,
        "These are not tested for chance. Mirror images are left out.",
        [row.number for row in chosen],
    )


def of_recommendations(numbered: Numbered[Result]) -> Findings:
    contents, title = numbered.contents, "What to offer"
    if list(contents.columns) == contents.own_columns:  # nothing says which cart, so there is one
        offers = list(map(_offer, numbered.first(MOST_FINDINGS)))
        return Findings(title, "The offers for this cart.", offers)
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
    numbers = [row.number for row in rows]
    return Findings("How good the offers are", lead, sentences, method, numbers)
