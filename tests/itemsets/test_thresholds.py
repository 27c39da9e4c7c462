"""Any mix of the paths that large inputs take gives what brute force does, prepared or not."""

import random
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import pyarrow as pa
import pytest

from sqlmine import Baskets, apriori
from sqlmine.baskets import codes, guess, matching, planes, ranges
from sqlmine.itemsets import top_k
from sqlmine.itemsets.counting import baskets as counted
from sqlmine.itemsets.counting import kept_pairs, pair_passes, sizes

import oracle
from making import records

NEVER = 10**12
# Each choice is a set of thresholds that together open or shut one path.
CHOICES = [
    (codes, [{"_MOST_ITEMS_IN_MASKS": -1}, {"_ROWS_A_BIT": 1}, {}]),
    (
        guess,
        [
            {"_ROWS_WORTH_A_GUESS": 0},
            dict.fromkeys(
                ["_ROWS_WORTH_A_GUESS", "_ROWS_WORTH_A_SAMPLE", "_LONG_BASKET", "_FEW_ITEMS"], 0
            )
            | {"_SAMPLE_ONE_IN": 3},
            {},
        ],
    ),
    (
        matching,
        [
            {"_BITS_A_STEP": NEVER, "_STEPS_AN_ENTRY": 0},
            {"_STEPS_AN_ENTRY": NEVER, "_FEW_BASKETS": 0},
            {"_STEPS_AN_ENTRY": NEVER, "_BASKETS_WORTH_PROJECTING": 0},
            {"_STEPS_AN_ENTRY": NEVER, "_BASKETS_WORTH_PROJECTING": 0, "_COMPARISONS_A_BASKET": 0},
        ],
    ),
    (planes, [{"_BASKETS_FOR_WIDE_BLOCKS": 0}, {"_BASKETS_FOR_WIDE_BLOCKS": NEVER}]),
    (planes, [{"_BLOCKS_A_STATEMENT": 200}, {}]),
    (ranges, [{"range_count": lambda *_: 3}, {}]),
    (top_k, [{"_ROWS_WORTH_A_SAMPLE": 100, "_ONE_IN": 3, "_FEWEST_IN_SAMPLE": 2}, {}]),
    (counted, [{"_WORTH_MERGING": 0}, {}]),
    (kept_pairs, [{"_COUNTER_BITS": 10, "_FEWEST_BITS": 2}, {"_PAIRS_AN_ENTRY": 0}, {}]),
    (pair_passes, [{"_PAIRS_WORTH_A_GRID": 0, "_COUNTERS_A_PAIR": NEVER}, {}]),
    (pair_passes, [{"_LARGEST_GRID_BITS": 10, "_FEWEST_HEAD_BITS": 3, "_PAIRS_A_PASS": 500}, {}]),
    (sizes, [{"_FEW_PAIRS": 0, "_FEW_CANDIDATES": 0}, {}]),
]
LONGEST = 3


def sales(rng):
    """Rows with gaps, repeats and refunds, of few items or of more than a word has bits."""
    width, rows = rng.choice([7, 90, 250]), []
    spelt = rng.choice([int, lambda item: -1000 * item, "item {}".format])
    for key in range(rng.choice([150, 400])):
        whole = {
            "k": key,
            "s": rng.choice([1, 1, 2, None]),
            "w": Decimal(rng.choice(["0", "0.25", "1", "1", "37.5"])),
            "who": rng.choice([None, *range(30)]),
        }
        items = [int(width * rng.random() ** 2.5) for _ in range(rng.randrange(6))]
        items += [width - 1, width - 2, key % 3] * (key % 11 == 0) + items[:1] * rng.randrange(3)
        for item in [*map(spelt, items), *[None] * (key % 13 == 0)]:
            value = rng.choice([None, *map(Decimal, ["-19.99", "0", "0.01", "2.5", "123456.78"])])
            rows.append(whole | {"i": item, "v": value})
    rng.shuffle(rows)
    return rows


def brute_force(rows, roles):
    """The figures of each (segment, items), where no items stand for the whole segment."""
    baskets, figures = defaultdict(list), defaultdict(lambda: defaultdict(int))
    for row in rows:
        if row["i"] is not None:
            baskets[row["k"]].append(row)
    people = defaultdict(set)
    for lines in baskets.values():
        first, held = lines[0], {line["i"] for line in lines}
        for items in [(), *oracle.subsets(held, LONGEST)]:
            key = first["s"] if "by" in roles else None, items
            people[key] |= {first["who"]} - {None}
            figures[key]["count"] += 1
            figures[key]["weight"] += first["w"]
            figures[key]["value"] += sum(line["v"] or 0 for line in lines if line["i"] in items)
            figures[key]["customers"] = len(people[key])
    return figures


def same_figures(row, expected):
    return all(row[name] == figure for name, figure in expected.items() if name in row)


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_paths_matches_brute_force(monkeypatch, seed):
    rng = random.Random(seed)
    for module, choices in CHOICES:
        for name, value in rng.choice(choices).items():
            monkeypatch.setattr(module, name, value)
    every_role = {"by": "s", "weight": "w", "value": "v", "customer": "who"}
    roles = {role: column for role, column in every_role.items() if rng.random() < 0.5}
    rows, mass = sales(rng), "weight" if "weight" in roles else "count"
    figures = brute_force(rows, roles)
    baskets = Baskets.from_rows(pa.Table.from_pylist(rows), "k", "i", **roles)
    if seed % 2:
        baskets = baskets.prepare()

    for support in rng.sample(["0.2", "0.03", "0.006"], 2):
        counting = rng.choice(["auto", "auto", "hash", "bitmap", "projected"])
        itemsets = apriori(
            baskets, min_support=float(support), max_length=LONGEST, counting=counting
        )
        found = {(row.get("s"), tuple(row["items"])): row for row in records(itemsets)}
        assert found.keys() == {
            (segment, items)
            for (segment, items), each in figures.items()
            if items and each[mass] >= Fraction(support) * Fraction(figures[segment, ()][mass])
        }
        assert all(same_figures(row, figures[key]) for key, row in found.items())

    top = records(apriori(baskets, top_k=15, min_length=2, max_length=LONGEST))
    for segment in {segment for segment, _ in figures}:
        ranked = sorted(
            (-each[mass], len(items), items)
            for (at, items), each in figures.items()
            if at == segment and len(items) > 1
        )
        found = {tuple(row["items"]): row for row in top if row.get("s") == segment}
        assert found.keys() == {items for *_, items in ranked[:15]}
        assert all(same_figures(row, figures[segment, items]) for items, row in found.items())

    later = [row for row in rows if row["k"] % 3]
    figures, rules = brute_force(later, roles), itemsets.rules(min_confidence=0.2)
    baskets = Baskets.from_rows(pa.Table.from_pylist(later), "k", "i", **roles)
    recounted = records(rules.recount(baskets.prepare() if seed % 4 > 1 else baskets))
    assert len(recounted) == len(rules)
    for row in recounted:
        segment, items = row.get("s"), tuple(sorted(row["antecedent"] + row["consequent"]))
        assert same_figures(row, {"count": 0} | figures[segment, items])
        assert row["antecedent_count"] == figures[segment, tuple(row["antecedent"])]["count"]
        assert row["consequent_count"] == figures[segment, tuple(row["consequent"])]["count"]
        assert row["baskets"] == figures[segment, ()]["count"]
