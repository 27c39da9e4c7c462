"""The definitions, by brute force in exact arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import combinations


def subsets(items, longest=None):
    items = sorted(set(items))
    for length in range(1, min(len(items), longest or len(items)) + 1):
        yield from combinations(items, length)


def supports(baskets, weights=None, longest=None):
    totals = Counter()
    for basket, weight in zip(baskets, weights or [1] * len(baskets), strict=True):
        for subset in subsets(basket, longest):
            totals[subset] += weight
    return totals


def frequent(baskets, min_count=1, min_support=0, max_length=None, weights=None):
    counts = supports(baskets, longest=max_length)
    masses = supports(baskets, weights, max_length)
    least = Fraction(str(min_support)) * (sum(weights) if weights else len(baskets))
    return {
        items: count
        for items, count in counts.items()
        if count >= min_count and masses[items] >= least and (masses[items] or not min_support)
    }


def of_kind(itemsets, kind, baskets):
    def longer(items):
        return [count for other, count in itemsets.items() if set(other) > set(items)]

    def shorter(items):
        return [itemsets[part] if part else baskets for part in combinations(items, len(items) - 1)]

    passes = {
        "all": lambda items, count: True,
        "closed": lambda items, count: count not in longer(items),
        "maximal": lambda items, count: not longer(items),
        "generators": lambda items, count: count not in shorter(items),
    }[kind]
    return {items: count for items, count in itemsets.items() if passes(items, count)}


def rules(itemsets, baskets, min_confidence, min_lift=0, max_consequent=None, weights=None):
    """(antecedent, consequent) to (count, antecedent count, consequent count, confidence, lift)."""
    counts, masses = supports(baskets), supports(baskets, weights)
    total = sum(weights) if weights else len(baskets)
    found = {}
    for items in itemsets:
        for then in subsets(items, max_consequent):
            given = tuple(item for item in items if item not in then)
            if not given or not masses[given]:
                continue
            confidence = Fraction(masses[items]) / masses[given]
            lift = confidence * total / masses[then] if masses[then] else None
            if confidence >= Fraction(str(min_confidence)) and (lift or 0) >= Fraction(
                str(min_lift)
            ):
                found[given, then] = (counts[items], counts[given], counts[then], confidence, lift)
    return found
