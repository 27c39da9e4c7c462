"""The findings about baskets themselves: their profile, and those that hold given items."""

from sqlmine.errors import plural
from sqlmine.itemsets.profile import Profile, figures_of
from sqlmine.itemsets.suggestion import MOST_ITEMSETS, Suggestion
from sqlmine.report.numbered import Numbered
from sqlmine.report.sentences import MOST_FINDINGS, Findings, Name, Sentence, listed, percent
from sqlmine.results.result import Result
from sqlmine.wording import option

_TITLE = "What the baskets look like"


def of_profile(numbered: Numbered[Profile]) -> Findings:
    totals, suggestion = figures_of(numbered.result)
    if not totals.items:
        return Findings(_TITLE)
    giants = numbered.contents.kept["giants"].rows or 0
    (first, its_baskets), *others = totals.commonest
    sentences: list[Sentence] = [
        [
            "A typical basket has ",
            Name(plural(totals.median_length, "item")),
            f". Nine in ten have at most {totals.usual_length:,}, the mean is "
            f"{totals.mean_length:.1f}, and the largest has {totals.longest:,}.",
        ],
        [
            *("The commonest item is ", Name(first)),
            f", in {percent(its_baskets / totals.baskets)} of the baskets.",
            *([" Next: ", *listed(Name(item) for item, _ in others), "."] if others else []),
        ],
        [
            Name(plural(giants, "giant basket")),
            f" of over {totals.giant_length:,} items can make a search at a low threshold explode. "
            "Check whether such baskets are real, or are bulk orders or a shared key.",
        ]
        if giants
        else ["No basket is so large that it would distort a search."],
    ]
    if suggestion:
        sentences.insert(0, _why_suggested(suggestion, segmented=totals.segments > 1))
    return Findings(_TITLE, sentences=sentences)


def _why_suggested(found: Suggestion, *, segmented: bool) -> Sentence:
    value = f"{found.min_support:.15f}".rstrip("0").rstrip(".")
    return [
        "Start with the combinations that are in at least ",
        Name(f"{percent(found.min_support)} of the baskets"),
        f" ({option('min_support', value).replace(chr(34), '')}). "
        f"{'In the largest segment that' if segmented else 'That'} means "
        f"{plural(found.min_count, 'basket')}, and gives {plural(found.itemsets, 'combination')} "
        "of two or more items. The next lower round threshold would give over "
        f"{MOST_ITEMSETS:,}, too many to look through, or rest on fewer than "
        f"{found.fewest_baskets} baskets.",
    ]


def of_matching_baskets(numbered: Numbered[Result]) -> Findings:
    contents, baskets = numbered.contents, len(numbered.result)
    commonest = numbered.run.peek(
        "report/findings/tally",
        table=contents.table,
        column="items",
        is_list=True,
        names=contents.names,
        most=MOST_FINDINGS,
    )
    sentences: list[Sentence] = [
        [
            Name(name, item),
            " is in all of them."
            if count == baskets
            else f" is in {count:,} of them ({percent(count / baskets)}).",
        ]
        for item, name, count in commonest
    ]
    return Findings("What these baskets hold", "Their commonest items.", sentences)
