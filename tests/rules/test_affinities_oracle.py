"""Affinities against their definition, by brute force in exact fractions."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

from sqlmine import affinities

from making import baskets_of, records


class Oracle:
    def __init__(self, baskets, longest):
        self.baskets = [frozenset(basket) for basket in baskets if basket]
        self.items = sorted(set().union(*self.baskets))
        self.longest = longest
        bands = defaultdict(list)
        for basket in self.baskets:
            bands[(len(basket) ** 2).bit_length()].append(basket)
        self.bands = [Band(band, longest) for band in bands.values()]

    def count(self, items):
        return sum(band.count(items) for band in self.bands)

    def is_kit(self, items):
        most = max(self.count(items - {item}) for item in items)
        return len(items) > 2 and 3 * self.count(items) >= 2 * most

    def expected(self, items):
        bands = [band for band in self.bands if band.largest >= len(items)]
        predictions = [sum(band.split(items, item) for band in bands) for item in items]
        if len(items) > 2 and not self.is_kit(items):
            pairs = combinations(items, 2)
            predictions += [sum(band.chain(items, *pair) for band in bands) for pair in pairs]
        return float(max(predictions))

    def evidence(self, items):
        count, expected = self.count(items), self.expected(items)
        if not count:
            return expected
        stirling = math.sqrt(2 * math.pi * count) * abs(count - expected) / max(count, expected)
        return count * math.log(count / expected) - count + expected + math.log(max(1, stirling))

    def adjusted_p(self, items):
        tests = math.comb(len(self.items), len(items)) * (self.longest - 1)
        return tests * math.exp(-self.evidence(items))

    def sets(self, length):
        return map(frozenset, combinations(self.items, length))

    def apart(self):
        pairs = [
            pair
            for pair in self.sets(2)
            if self.expected(pair) >= max(10, 1.5 * self.count(pair))
            and self.adjusted_p(pair) <= 0.05
        ]
        return {pair: self.evidence(pair) for pair in pairs}

    def together(self):
        """Each finding's strength."""
        significant, found = {}, {}
        for length in range(2, self.longest + 1):
            kits = []
            for items in self.sets(length):
                parts = [items - {item} for item in items] * (length > 2)
                if self.count(items) < 10 or not all(part in significant for part in parts):
                    continue
                ratio = self.count(items) / self.expected(items)
                if ratio > 1 and self.adjusted_p(items) <= 0.05:
                    significant[items] = min([self.evidence(items), *map(significant.get, parts)])
                    if ratio >= 1.5:
                        found[items] = significant[items]
                        kits += [items] * self.is_kit(items)
            for kit in sorted(kits, key=self.count, reverse=True):
                found[kit] = max(found[kit], *(found.pop(kit - {item}, 0) for item in kit))
        return found


class Band:
    def __init__(self, baskets, longest):
        self.counts = Counter(
            frozenset(items)
            for basket in baskets
            for length in range(longest + 1)
            for items in combinations(basket, length)
        )
        self.baskets, self.largest = len(baskets), max(map(len, baskets))
        variances = [
            self.absence(item) * (1 - self.absence(item)) for item in set().union(*baskets)
        ]
        mean = Fraction(sum(map(len, baskets)), len(baskets))
        spread = sum((len(basket) - mean) ** 2 for basket in baskets) / len(baskets)
        products = 2 * sum(a * b for a, b in combinations(variances, 2))
        self.coupling = products and (spread - sum(variances)) / products

    def count(self, items):
        return self.counts[frozenset(items)]

    def absence(self, item):
        return 1 - Fraction(self.count([item]), self.baskets)

    def factor(self, item, others):
        coupled = 1 + self.coupling * self.absence(item) * sum(map(self.absence, others))
        return max(coupled, Fraction(1, len(others) + 1))

    def split(self, items, item):
        rest = items - {item}
        return self.count(rest) * (1 - self.absence(item)) * self.factor(item, rest)

    def chain(self, items, b, c):
        ends = self.count(items - {b}) * self.count(items - {c})
        return ends and Fraction(ends, self.count(items - {b, c})) * self.factor(b, [c])


def shop(rng):
    """Baskets of very uneven size, with patterns that overlap and a pair of rivals."""
    items = [f"{letter}" for letter in "abcdefghijklmnopqrst"]
    patterns = [
        (rng.sample(items, rng.choice([2, 2, 3, 3, 4])), rng.choice([0.7, 1])) for _ in range(5)
    ]
    chances = [rng.choice([0.003, 0.01, 0.05, 0.2]) for _ in items]
    kept, dropped = sorted(items, key=lambda item: -chances[items.index(item)])[:2]
    baskets = []
    for _ in range(rng.choice([600, 2000])):
        appetite = rng.choice([0.5, 1, 1, 4])
        basket = [
            i for i, chance in zip(items, chances, strict=True) if rng.random() < appetite * chance
        ]
        for pattern, loyalty in patterns:
            if rng.random() < 0.06:
                basket += [item for item in pattern if rng.random() < loyalty]
        baskets.append([item for item in basket if item != dropped or kept not in basket])
    return baskets


def assert_agrees(result, oracle, strengths, baskets):
    rows = records(result)
    listed = [frozenset(row["items"]) for row in rows]
    assert Counter(listed) == Counter(strengths.keys())
    assert [strengths[each] for each in listed] == pytest.approx(
        sorted(strengths.values(), reverse=True)
    )
    for items, row in zip(listed, rows, strict=True):
        count, expected = oracle.count(items), oracle.expected(items)
        independent = math.prod(oracle.count([item]) / len(baskets) for item in items)
        assert row["count"] == count == sum(items <= set(basket) for basket in baskets)
        assert [row["expected"], row["ratio"], row["lift"]] == pytest.approx(
            [expected, count / expected, count / len(baskets) / independent], rel=1e-5
        )
        assert row["adjusted_p"] == pytest.approx(oracle.adjusted_p(items), rel=1e-3, abs=1e-300)


@pytest.mark.parametrize("seed", range(6))
def test_sets_together_are_those_of_the_definition(seed):
    baskets, longest = shop(random.Random(seed)), 2 + (seed + 1) % 3
    oracle = Oracle(baskets, longest)
    strengths = oracle.together()
    assert strengths
    everything = affinities(baskets_of(baskets), top=None, max_length=longest)
    assert_agrees(everything, oracle, strengths, baskets)
    top = 1 + seed % 4
    assert (
        records(affinities(baskets_of(baskets), top=top, max_length=longest))
        == records(everything)[:top]
    )


@pytest.mark.parametrize("seed", range(4))
def test_pairs_apart_are_those_of_the_definition(seed):
    baskets = shop(random.Random(seed))
    oracle = Oracle(baskets, 2)
    everything = affinities(baskets_of(baskets), top=None, apart=True)
    assert_agrees(everything, oracle, oracle.apart(), baskets)
    assert records(affinities(baskets_of(baskets), top=1, apart=True)) == records(everything)[:1]
    assert 0 in [row["count"] for row in records(everything)]


def test_the_p_value_is_a_close_bound_on_the_poisson_tail():
    baskets = shop(random.Random(0))
    rows = [
        row
        for apart in (False, True)
        for row in records(affinities(baskets_of(baskets), top=None, max_length=2, apart=apart))
    ]
    assert len(rows) > 5
    for row in rows:
        count, mean = row["count"], row["expected"]
        tail = range(count, count + 500) if count > mean else range(count + 1)
        p = sum(math.exp(n * math.log(mean) - mean - math.lgamma(n + 1)) for n in tail)
        tests = math.comb(len(set().union(*baskets)), 2)
        assert 0.999 * p <= row["adjusted_p"] / tests <= 1.3 * p
