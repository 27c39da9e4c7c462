"""What a reader calls each column of a result, and what it means."""

from dataclasses import dataclass, replace

from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.segments.result import Segments
from sqlmine.clusters.stirr import Basins
from sqlmine.itemsets.profile import Profile
from sqlmine.itemsets.result import Itemsets, mined_of
from sqlmine.report.sentences import cut, number, percent
from sqlmine.results.result import SHARES, Result, contents_of
from sqlmine.results.twins import TWINS
from sqlmine.rules.affinities.result import Affinities
from sqlmine.rules.recommending.result import Evaluation, Recommendations
from sqlmine.rules.result import Rules, schema_of
from sqlmine.rules.schema import RuleSchema
from sqlmine.text import printable

Words = dict[str, tuple[str, str]]
"""For each column a heading and a meaning, in which "basket" may become "row"."""

_WORDS: Words = {
    "antecedent": ("If a basket has", ""),
    "consequent": ("It also has", ""),
    "items": ("Items", ""),
    "length": ("Size", "the number of items"),
    "count": ("Baskets", "with all these items"),
    "antecedent_count": ("Baskets with the first", "with the items on the left"),
    "consequent_count": ("Baskets with the second", "with the items on the right"),
    "baskets": ("All baskets", ""),
    "support": ("Share", "of all baskets (support)"),
    "confidence": ("How often", "it also has them (confidence)"),
    "lift": ("Lift", "times as often as usual (1: no link)"),
    "leverage": ("Leverage", "the share, less what chance would give"),
    "conviction": ("Conviction", "times as often that the rule would fail by chance"),
    "zhang": ("Zhang's measure", "from -1, never together, to 1"),
    "jaccard": ("Jaccard", "of baskets with either side, those with both"),
    "certainty": ("Certainty", "how much of the way from usual to always"),
    "kulczynski": ("Kulczynski", "the mean of how often, both ways round"),
    "cosine": ("Cosine", "the geometric mean of how often, both ways round"),
    "odds_ratio": ("Odds ratio", "odds of the second with the first, over those without"),
    "imbalance": ("Imbalance", "0 if both sides are equally common, up to 1"),
    "chi_square": ("Chi-square", "over 3.84 is unlikely by chance, for one rule alone"),
    "confidence_lower": ("How often, at least", "the low end of a 95% interval"),
    "weight": ("Weight", "of the baskets with all these items"),
    "antecedent_weight": ("Weight with the first", "with the items on the left"),
    "consequent_weight": ("Weight with the second", "with the items on the right"),
    "total_weight": ("All weight", "of all baskets"),
    "value": ("Value", "summed over these baskets"),
    "customers": ("Customers", "different ones behind these baskets"),
    "p_value": ("Chance, alone", "that luck gives this, were it the only one tried (p-value)"),
    "adjusted_p": ("Chance", "that luck alone gives this (adjusted p-value)"),
    "tests": ("Tests", "how many were allowed for"),
    "expected": ("Expected", "baskets that chance would give"),
    "ratio": ("Ratio", "baskets over those expected"),
    "opportunity": ("Opportunity", "the most that completing the set would bring"),
    "found_in": ("Found", "before, after or both"),
    "confidence_change": ("Change", "in how often, in percentage points"),
    "item": ("Item", ""),
    "partner": ("Bought with", ""),
    "rank": ("Rank", "1 is the best"),
    "probability": ("Certainty", "the chance that the row belongs in its segment"),
    "region": ("Description", ""),
    "predicate": ("As SQL", "a condition for the rows that fit"),
}
_WORDS |= {
    f"{name}_{period}": (f"{_WORDS[name][0]} {period}", _WORDS[name][1] * (period == "before"))
    for name in ("count", "baskets", "support", "confidence", "lift")
    for period in ("before", "after")
}
_WORDS_BY_KIND: dict[type[Result], Words] = {
    Profile: {
        "min_support": ("Threshold", "the least share of baskets (support)"),
        "min_count": ("Baskets", "that this share means"),
        "items": ("Items left", "that are in so many baskets"),
        "mean_length": ("Items in a basket", "the mean, of the items left"),
    },
    Affinities: {"lift": ("Plain lift", "like the ratio, but from popularity alone")},
    Recommendations: {
        "item": ("Offer", ""),
        "score": ("Score", "how strongly the rules speak for it"),
        "antecedent": ("Because the cart has", ""),
        "antecedents": ("All reasons", "the items of the rules that add to the score"),
        "best_seller": ("Best-seller", "offered for want of a rule"),
    },
    Evaluation: {
        "score": ("Method", "how the offers were ranked"),
        "baskets": ("Baskets", "that had an item hidden"),
        "hits": ("Found", "baskets whose hidden item was offered"),
        "hit_rate": ("Share found", "of those baskets (hit rate)"),
        "reciprocal_rank": ("How high", "1 if always the first offer, 0 if never offered"),
        "coverage": ("Served", "baskets that got any offer (coverage)"),
        "items_offered": ("Variety", "different items offered"),
    },
    Clusters: {
        "count": ("Rows", "that fit the description"),
        "support": ("Share", "of all rows"),
        "expected": ("Expected", "rows that chance would give"),
    },
    Segments: {
        "count": ("Rows", "in the segment"),
        "share": ("Share", "of all rows"),
        "precision": ("In the segment", "of the rows that fit the description (precision)"),
        "recall": ("Fit the description", "of the segment's rows (recall)"),
    },
    Basins: {
        "attribute": ("Column", ""),
        "value": ("Value", ""),
        "basin": ("Basin", "one way to split the values"),
        "weight": ("Weight", "values of like weight belong together"),
    },
}
_TEXTS = (
    *("cluster", "segment", "basin", "rank", "attribute", "found_in"),
    *("region", "predicate", "antecedents", "best_seller"),
)
"""What is no measure, beside items."""
_TEXTS_BY_KIND: dict[type[Result], list[str]] = {Evaluation: ["score"], Basins: ["value"]}
_LEAST_CHANCE = 0.0001
_MAIN_MEASURES = ("confidence", "lift", "count", "ratio", "opportunity", "value")


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    meaning: str
    is_own: bool = True
    """sqlmine named it, not the user."""
    is_segment: bool = False
    has_items: bool = False
    is_measure: bool = False
    is_share: bool = False
    is_chance: bool = False
    """A p-value: the less, the better."""
    is_extra: bool = False
    """Shown only on request."""

    def text(self, value: float) -> str:
        """A value of this measure, as a reader would say it."""
        if self.is_chance and value < _LEAST_CHANCE:
            return f"under {percent(_LEAST_CHANCE)}"
        return percent(value) if self.is_share or self.is_chance else number(value)


def columns_of(result: Result) -> list[Column]:
    """Items go by their names, if they have any; their ids are then a column of their own."""
    contents = contents_of(result)
    own = contents.columns if isinstance(result, Clusters | Segments) else contents.own_columns
    twins = {contents.shown(name): name for name in TWINS if name in own and contents.names}
    columns = []
    for name, stored in contents.columns.items():
        if name in twins:
            heading = _own_column(result, twins[name]).heading
            columns.append(Column(twins[name], f"{heading} (ids)", "", is_extra=True))
        elif name in own:
            columns.append(_own_column(result, name))
        elif stored == "probability":
            columns.append(replace(_own_column(result, stored), name=name))
        else:
            is_segment = name in contents.by or stored in ("cluster", "segment")
            columns.append(Column(name, cut(printable(name), 100), "", False, is_segment))
    return sorted(columns, key=lambda column: column.is_extra)


def _own_column(result: Result, name: str) -> Column:
    words, unit = _WORDS | _WORDS_BY_KIND.get(type(result), {}), unit_of(result)
    heading, meaning = (
        text.replace("basket", unit).replace("Basket", unit.capitalize())
        for text in words.get(name, (name.replace("_", " ").capitalize(), ""))
    )
    has_items = name in TWINS and not isinstance(result, Profile)
    is_text = name in (*_TEXTS, *_TEXTS_BY_KIND.get(type(result), ()))
    return Column(
        name,
        heading,
        meaning,
        is_segment=name in ("found_in", "basin", "attribute")
        or (name in ("cluster", "segment") and isinstance(result, Assignment)),
        has_items=has_items,
        is_measure=not (has_items or is_text),
        is_share=name in SHARES or name == "min_support",
        is_chance=name in ("p_value", "adjusted_p"),
        is_extra=name in contents_of(result).hidden and not has_items,
    )


def main_measures(result: Result) -> dict[str, str]:
    """The stored columns by which rows are better or worse, each as a reader would say it."""
    own = contents_of(result).own_columns
    if "confidence_change" in own:
        return {
            "size_of_change": "change",
            "lift_after": "lift after",
            "count_after": "baskets after",
        }
    if "count" not in own:
        return {}
    words = {"confidence": "how often they hold", "count": f"number of {unit_of(result)}s"}
    return {name: words.get(name, name) for name in _MAIN_MEASURES if name in own}


def is_table(schema: RuleSchema) -> bool:
    """Whether the baskets are the rows of a table, whose items are `column=value`."""
    return bool(schema.edges) and not schema.attributes


def unit_of(result: Result) -> str:
    """What was counted."""
    if isinstance(result, Itemsets):
        mined = mined_of(result)
        return "row" if is_table(RuleSchema.of(mined.entries, mined.baskets)) else "basket"
    return "row" if isinstance(result, Rules) and is_table(schema_of(result)) else "basket"
