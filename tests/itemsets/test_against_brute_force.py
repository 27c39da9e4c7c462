"""Seeded random baskets in every shape, counted in every way, with options in combination."""

import random
import uuid
from fractions import Fraction

import pyarrow as pa
import pytest

from sqlmine import Baskets, apriori
from sqlmine.baskets import codes as encoding
from sqlmine.baskets import guess, matching, planes, ranges
from sqlmine.itemsets.counting import pair_passes, sizes

import oracle
from making import by_rule, counts, random_baskets, records

WAYS = ["auto", "hash", "bitmap", "projected"]
KEYS = {
    "sparse": lambda at: {"k": (at - 20) * 2**55 // 7},
    "text": lambda at: {"k": f"order {at}"},
    "uuid": lambda at: {"k": uuid.UUID(int=at * 7919)},
    "two": lambda at: {"k": at // 3, "k2": str(at % 3)},
}


def as_rows(rng, lists, key):
    rows = [KEYS[key](at) | {"i": item} for at, items in enumerate(lists) for item in items]
    rng.shuffle(rows)
    return Baskets.from_rows(pa.Table.from_pylist(rows), list(KEYS[key](0)), "i"), list(
        filter(None, lists)
    )


def in_shape(shape, rng, lists, folder):
    """The baskets as a source, and as the lists that it stands for."""
    letters = sorted({item for items in lists for item in items})
    if shape in KEYS:
        return as_rows(rng, lists, shape)
    if shape == "lists":
        return Baskets.from_lists(
            pa.table({"l": [[*items, None] for items in lists] + [None]}), "l"
        ), [*lists, []]
    if shape == "flags":
        return Baskets.from_flags(
            pa.table({x: [x in items for items in lists] for x in letters})
        ), lists
    if shape == "columns":
        table = {x: [rng.choice("yyn") if x in items else None for items in lists] for x in letters}
        rows = pa.table(table).to_pylist()
        return Baskets.from_columns(pa.table(table)), [
            [f"{x}={v}" for x, v in row.items() if v] for row in rows
        ]
    (folder / "lines.txt").write_text("\n".join(map(",".join, lists)))
    return Baskets.from_lines(folder / "lines.txt"), list(filter(None, lists))


def assert_same_rules(rules, expected):
    found = by_rule(rules)
    assert found.keys() == expected.keys()
    for rule, (*three_counts, confidence, lift) in expected.items():
        row = found[rule]
        assert [row["count"], row["antecedent_count"], row["consequent_count"]] == three_counts
        assert row["confidence"] == pytest.approx(float(confidence))
        assert row["lift"] == (lift and pytest.approx(float(lift)))


@pytest.fixture(params=["masks", "lists"])
def grouping(request, monkeypatch):
    """Small data would always take the paths made for few items; send half down the others."""
    if request.param == "lists":
        monkeypatch.setattr(encoding, "_MOST_ITEMS_IN_MASKS", -1)
        monkeypatch.setattr(ranges, "range_count", lambda *_: 3)
        monkeypatch.setattr(pair_passes, "_PAIRS_WORTH_A_GRID", 0)
        monkeypatch.setattr(pair_passes, "_COUNTERS_A_PAIR", 10**12)
        monkeypatch.setattr(guess, "_ROWS_WORTH_A_GUESS", 0)
        monkeypatch.setattr(sizes, "_FEW_PAIRS", 0)
        monkeypatch.setattr(planes, "_BASKETS_FOR_WIDE_BLOCKS", 0)
        monkeypatch.setattr(matching, "_BITS_A_STEP", 10**12)
        monkeypatch.setattr(matching, "_STEPS_AN_ENTRY", 0)


@pytest.mark.parametrize("counting", WAYS)
@pytest.mark.parametrize("shape", [*KEYS, "lists", "flags", "columns", "lines"])
def test_every_shape_and_way_of_counting(shape, counting, grouping, tmp_path, request):
    rng = random.Random(request.node.name)
    baskets, lists = in_shape(shape, rng, random_baskets(rng), tmp_path)
    support, confidence = rng.choice([0.02, 0.1, 0.25]), rng.choice([0, 0.5, 0.8])
    found = apriori(baskets, min_support=support, counting=counting)
    expected = oracle.frequent(lists, min_support=support)
    assert counts(found) == expected
    assert all(row["support"] == row["count"] / len(lists) for row in records(found))
    assert_same_rules(
        found.rules(min_confidence=confidence), oracle.rules(expected, lists, confidence)
    )


@pytest.mark.parametrize("counting", WAYS)
@pytest.mark.parametrize(
    ("items", "segments", "grid_bits"), [(150, 1, 24), (400, 1, 14), (60, 12, 15), (250, 3, 15)]
)
def test_many_items_span_several_masks_and_grids(items, segments, grid_bits, counting, monkeypatch):
    monkeypatch.setattr(pair_passes, "_PAIRS_WORTH_A_GRID", 0)
    monkeypatch.setattr(pair_passes, "_COUNTERS_A_PAIR", 10**12)
    monkeypatch.setattr(encoding, "_ROWS_A_BIT", 1)
    monkeypatch.setattr(pair_passes, "_LARGEST_GRID_BITS", grid_bits)
    rng = random.Random(items)
    patterns = [rng.sample(range(items), 4) for _ in range(items // 2)]
    lists = [
        rng.choice(patterns)[rng.randint(0, 1) :] + rng.sample(range(items), 3) for _ in range(2400)
    ]
    table = pa.table({"l": lists, "s": [at % segments for at in range(len(lists))]})
    found = apriori(Baskets.from_lists(table, "l", by="s"), min_count=3, counting=counting)
    assert {(row["s"], tuple(row["items"])): row["count"] for row in records(found)} == {
        (segment, itemset): count
        for segment in range(segments)
        for itemset, count in oracle.frequent(lists[segment::segments], 3).items()
    }


def random_options(rng):
    def sometimes(*values):
        return rng.choice(values) if rng.random() < 0.35 else None

    mining = {
        "min_support": rng.choice([0.05, 0.2, 0.4]),
        "kind": rng.choice(["all", "closed", "maximal", "generators"]),
        "min_length": sometimes(2, 3) or 1,
        "max_length": sometimes(3, 4, 5, 6),
        "top_k": sometimes(1, 4, 15),
        "include": sometimes(["a"], ["b", "c"]),
        "exclude": sometimes(["d"], ["e", "g"]),
        "counting": rng.choice(WAYS),
    }
    if mining["top_k"] and mining["kind"] != "maximal" and rng.random() < 0.6:
        mining["min_support"] = None
    ruling = {
        "min_confidence": rng.choice([0, 0.5, 0.75]),
        "min_lift": sometimes(1, 1.1),
        "max_consequent": sometimes(1, 2),
        "antecedent": sometimes(list("abd"), list("bcefg")),
        "consequent": sometimes(["a"], list("bcd")),
        "drop_redundant": bool(sometimes(True)),
    }
    return mining, ruling


def expected_itemsets(lists, weights, mining):
    found = oracle.frequent(
        lists, mining.get("min_count", 1), mining["min_support"] or 0, mining["max_length"], weights
    )
    kept = {
        items: count
        for items, count in oracle.of_kind(found, mining["kind"], len(lists)).items()
        if len(items) >= mining["min_length"]
        and set(mining["include"] or ()) <= set(items)
        and not set(mining["exclude"] or ()) & set(items)
    }
    masses = oracle.supports(lists, weights)
    best = sorted(kept, key=lambda items: (-masses[items], len(items), items))
    return {items: kept[items] for items in best[: mining["top_k"]]}


def expected_rules(itemsets, lists, weights, ruling):
    found = oracle.rules(
        itemsets,
        lists,
        ruling["min_confidence"],
        ruling["min_lift"] or 0,
        ruling["max_consequent"],
        weights,
    )
    allowed = {
        (given, then): row
        for (given, then), row in found.items()
        if set(given) <= set(ruling["antecedent"] or given)
        and set(then) <= set(ruling["consequent"] or then)
    }
    return {
        (given, then): row
        for (given, then), row in allowed.items()
        if not ruling["drop_redundant"]
        or not any(
            part != given and (part, then) in allowed and allowed[part, then][3] >= row[3]
            for part in oracle.subsets(given)
        )
    }


@pytest.mark.parametrize("seed", range(50))
def test_options_in_combination(seed, grouping, request):
    rng = random.Random(request.node.name)
    mining, ruling = random_options(rng)
    segments = rng.choice([["all"], ["north", None, "south"]])
    weighted, valued = rng.random() < 0.3, rng.random() < 0.3
    lists = {segment: list(filter(None, random_baskets(rng))) for segment in segments}
    weights = {s: [rng.choice(["0", "0.1", "1", "2.5"]) for _ in each] for s, each in lists.items()}
    rows = [
        {"s": segment, "k": at, "i": item, "w": float(weights[segment][at]), "v": ord(item) + at}
        for segment in segments
        for at, items in enumerate(lists[segment])
        for item in items
    ]
    rng.shuffle(rows)
    roles = {
        "by": "s" if len(segments) > 1 else None,
        "weight": "w" if weighted else None,
        "value": "v" if valued else None,
    }
    if roles["by"] and rng.random() < 0.5:
        mining["min_count"] = 3
    found = apriori(Baskets.from_rows(pa.Table.from_pylist(rows), "k", "i", **roles), **mining)
    rules = found.rules(**ruling)
    for segment in segments:
        masses = [Fraction(weight) for weight in weights[segment]] if weighted else None
        expected = expected_itemsets(lists[segment], masses, mining)
        mine = [row for row in records(found) if row.get("s", "all") == segment]
        assert {tuple(row["items"]): row["count"] for row in mine} == expected
        assert len(mine) == len(expected)
        for row in mine if valued else ():
            holding = [
                (at, items)
                for at, items in enumerate(lists[segment])
                if set(row["items"]) <= set(items)
            ]
            assert row["value"] == sum(
                ord(x) + at for at, items in holding for x in items if x in row["items"]
            )
        assert_same_rules(
            InSegment(rules, segment), expected_rules(expected, lists[segment], masses, ruling)
        )


class InSegment:
    """The rows of one segment, in the guise of a result."""

    def __init__(self, result, segment):
        condition = "s is null" if segment is None else f"s = '{segment}'"
        self.relation = result.relation if segment == "all" else result.relation.filter(condition)

    def __len__(self):
        return len(self.relation.fetchall())


@pytest.mark.parametrize("by", [None, "s"])
@pytest.mark.parametrize("values", [3, 40, 300])
def test_a_stored_wide_table_is_read_by_column(con, by, values, monkeypatch):
    monkeypatch.setattr(encoding, "_ROWS_A_BIT", 1)
    rng = random.Random(values)
    rows = [
        {
            "s": rng.choice([1, None]),
            "a": rng.choice([None, *range(values)]),
            "a=1": rng.choice("xy"),
            "c": rng.random() < 0.7,
        }
        for _ in range(900)
    ]
    con.register("frame", pa.Table.from_pylist(rows))
    con.execute("create table wide as from frame")
    stored, by_row = (
        apriori(Baskets.from_columns(source, ["a", "a=1", "c"], by=by, con=con), min_support=0.002)
        for source in ("wide", "frame")
    )
    assert records(stored) == records(by_row) != []
    assert [
        any(step.name == "numbered_rows" for step in each.steps) for each in (stored, by_row)
    ] == [False, True]


@pytest.mark.parametrize("counting", WAYS)
@pytest.mark.parametrize("by", [None, "s"])
def test_items_with_many_rows_in_few_baskets_disturb_no_count(counting, by, monkeypatch):
    monkeypatch.setattr(pair_passes, "_PAIRS_WORTH_A_GRID", 0)
    monkeypatch.setattr(pair_passes, "_COUNTERS_A_PAIR", 10**12)
    lists = [list("abc")] * 9 + [[*"abc", *"wxyz" * 4]] + [[*"bc", *"uv" * 3]] * 2
    table = pa.table({"l": lists * 2, "s": [1] * 12 + [2] * 12} if by else {"l": lists})
    found = apriori(Baskets.from_lists(table, "l", by=by), min_count=3, counting=counting)
    expected = sorted(oracle.frequent(lists, 3).items())
    assert sorted((tuple(row["items"]), row["count"]) for row in records(found)) == sorted(
        expected * (2 if by else 1)
    )
