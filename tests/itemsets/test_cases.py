"""Textbook examples, and edge cases that other miners get wrong."""

import json
import math

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import arrows, baskets_of, counts, records, words

WAYS = ["auto", "hash", "bitmap", "projected"]
THIRTY = [[f"i{at}" for at in range(30)]] * 2 + [["x", "y"]] * 1000


@pytest.mark.parametrize("counting", WAYS)
def test_four_transactions_pass_by_pass(counting):
    baskets = baskets_of([[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5]])
    found = apriori(baskets, min_support=0.5, counting=counting)
    assert counts(found) == {
        (1,): 2, (2,): 3, (3,): 3, (5,): 3, (1, 3): 2, (2, 3): 2, (2, 5): 3, (3, 5): 2, (2, 3, 5): 2,
    }  # fmt: skip
    assert [(level.counted, level.frequent) for level in found.levels] == [(5, 4), (6, 4), (1, 1)]
    if counting != "auto":
        assert found.levels[-1].counting == counting


@pytest.mark.parametrize("counting", WAYS)
def test_pruning_turns_41_candidates_into_13(counting):
    lines = "Bread Milk,Bread Diaper Beer Eggs,Milk Diaper Beer Coke,"
    lines += "Bread Milk Diaper Beer,Bread Milk Diaper Coke"
    found = apriori(baskets_of(map(str.split, lines.split(","))), min_count=3, counting=counting)
    assert [(level.counted, level.frequent) for level in found.levels] == [(6, 4), (6, 4), (1, 0)]


def test_a_candidate_with_an_infrequent_subset_is_pruned():
    found = apriori(baskets_of(["ab", "ac", "b", "b", "c", "c"]), min_count=1)
    assert found.levels[2][:5] == (3, 1, 1, 0, 0)


def test_support_on_the_threshold_is_frequent():
    found = apriori(baskets_of(["ab"] * 7 + ["c"] * 93), min_support=0.07)
    assert words(found) == {"a": 7, "b": 7, "ab": 7, "c": 93}
    assert "a" in words(apriori(baskets_of(["a"] * 5 + ["b"]), min_support=5 / 6))


def test_confidence_on_the_threshold_passes():
    found = apriori(baskets_of(["ab"] * 3 + ["a"] + ["c"] * 6), min_count=1)
    assert set(arrows(found.rules(min_confidence=0.75))) == {"a>b", "b>a"}


def test_a_repeated_item_counts_once():
    found = apriori(baskets_of(["aab", "a", "bc"]), min_count=1)
    assert (words(found)["a"], words(found)["ab"]) == (2, 1)
    assert arrows(found.rules(min_confidence=0))["b>a"]["confidence"] == 0.5


def test_heavy_repeats_do_not_hide_a_frequent_item():
    assert words(apriori(baskets_of(["a" * 50 + "b", "ab"]), min_support=1)) == {
        "a": 2,
        "b": 2,
        "ab": 2,
    }


def test_an_item_in_every_basket_is_an_itemset():
    first = records(apriori(baskets_of(["ab", "ab", "a"]), min_count=1))[0]
    assert first == {"items": ["a"], "length": 1, "count": 3, "support": 1}


def test_rows_with_nulls_are_left_out_and_reported():
    rows = pa.table({"k": [1, 1, 2, 2, 3, 4, None], "i": ["a", None, "a", "b", None, "b", "a"]})
    found = apriori(Baskets.from_rows(rows, basket="k", item="i"), min_count=1)
    assert words(found) == {"a": 2, "b": 2, "ab": 1}
    assert records(found)[0]["support"] == 2 / 3
    assert found.notes == ["Left out 3 rows with a NULL basket key or item."]


def test_an_empty_result_has_its_columns_and_says_why():
    found = apriori(baskets_of("abc"), min_support=0.9)
    assert (len(found), found.relation.columns) == (0, ["items", "length", "count", "support"])
    assert "highest support is 1/3" in found.notes[0]
    rules = found.rules(min_confidence=0.5)
    assert (len(rules), rules.relation.columns[:2]) == (0, ["antecedent", "consequent"])


@pytest.mark.parametrize("options", [{}, {"kind": "closed"}, {"top_k": 3}])
def test_no_rows_at_all(options):
    found = apriori(baskets_of(["ab"], where="false"), min_support=0.5, **options)
    assert len(found) == len(found.rules(min_confidence=0.5, max_p=0.05, drop_redundant=True)) == 0
    assert "no baskets" in found.notes[0]


@pytest.mark.parametrize(
    ("threshold", "message"),
    [
        ({"min_support": 5}, "min_support.*use min_count"),
        ({"min_support": 0}, "min_support"),
        ({"min_support": -1}, "min_support"),
        ({"min_support": math.nan}, "min_support"),
        ({"min_support": "0.1"}, "min_support"),
        ({"min_count": 0.5}, "min_count"),
        ({"min_support": 0.1, "min_count": 2}, "not both"),
        ({}, "min_support.*min_count"),
        ({"top_k": 3, "kind": "maximal"}, "threshold"),
        ({"min_count": 1, "min_length": 3, "max_length": 2}, "min_length"),
        ({"min_count": 1, "include": "a", "exclude": "a"}, "both name"),
    ],
)
def test_bad_arguments_are_named(threshold, message):
    with pytest.raises(sqlmine.Error, match=message):
        apriori(baskets_of(["ab"]), **threshold)


def test_consequents_of_any_length():
    rules = apriori(baskets_of(["abc", "abc", "a", "a"]), min_count=1).rules(min_confidence=0.9)
    assert set(arrows(rules)) == {
        "b>a",
        "c>a",
        "b>c",
        "c>b",
        "ab>c",
        "ac>b",
        "bc>a",
        "b>ac",
        "c>ab",
    }


def test_infinite_and_undefined_measures(tmp_path):
    rules = apriori(baskets_of(["ab", "ab", "b", "c"]), min_count=1).rules(min_confidence=0)
    assert arrows(rules)["a>b"]["conviction"] == math.inf
    rules.write(tmp_path / "rules.json")
    assert len(json.loads((tmp_path / "rules.json").read_text(), parse_constant=pytest.fail)) == 2
    everywhere = apriori(baskets_of(["ab", "b"]), min_count=1)
    assert arrows(everywhere.rules(min_confidence=1))["a>b"]["conviction"] is None
    assert len(everywhere.rules(min_confidence=1, minimums={"conviction": 0})) == 0


def test_large_counts_do_not_overflow():
    rules = apriori(baskets_of(["ab"] * 50_000 + ["c"] * 50_000), min_count=1).rules(
        min_confidence=1, min_lift=2
    )
    assert (arrows(rules)["a>b"]["lift"], arrows(rules)["a>b"]["chi_square"]) == (2, 100_000)


def test_rules_from_maximal_itemsets_have_true_confidences():
    found = apriori(baskets_of(["ab"] * 2 + ["ac"] * 3 + ["c"]), min_count=2, kind="maximal")
    assert words(found) == {"ab": 2, "ac": 3}
    confidences = {
        rule: row["confidence"] for rule, row in arrows(found.rules(min_confidence=0)).items()
    }
    assert confidences == {"b>a": 1, "c>a": 3 / 4, "a>c": 3 / 5, "a>b": 2 / 5}


def test_maximal_is_judged_within_max_length():
    found = apriori(baskets_of(["abc"] * 2), min_count=2, kind="maximal", max_length=2)
    assert set(words(found)) == {"ab", "ac", "bc"}


def test_an_explosion_is_stopped_early_and_has_ways_out():
    with pytest.raises(
        sqlmine.LimitError, match=r"2 baskets share the same 30 items.*max_length.*closed"
    ):
        apriori(baskets_of(THIRTY), min_count=2)
    assert len(apriori(baskets_of(THIRTY), min_count=2, max_length=2)) == 468
    assert len(apriori(baskets_of(THIRTY), min_count=2, kind="closed")) == 2
    assert len(apriori(baskets_of(THIRTY), min_count=2, kind="closed", max_length=40)) == 2
    assert len(apriori(baskets_of(THIRTY), top_k=10)) == 10


def test_memory_follows_rows_not_baskets_times_items():
    con = sqlmine.connect(memory_limit="150MB")
    rows = sqlmine.Query(
        "select i as k, unnest(['x', 'y', i::varchar]) as item from range(100000) t(i)"
    )
    found = apriori(Baskets.from_rows(rows, "k", "item", con=con), min_count=2)
    assert words(found) == {"x": 100_000, "y": 100_000, "xy": 100_000}


def test_a_constraint_never_changes_a_denominator():
    baskets = baskets_of(["ae", "ae", "a", "a", "be"])
    for options in ({}, {"include": "e"}):
        rule = arrows(
            apriori(baskets, min_count=1, **options).rules(min_confidence=0, consequent="e")
        )["a>e"]
        assert (rule["confidence"], rule["lift"]) == (1 / 2, 5 / 6)


def test_fisher_on_four_baskets():
    rules = apriori(baskets_of(["ab", "ab", "c", "c"]), min_count=1).rules(
        min_confidence=1, correction="none"
    )
    assert arrows(rules)["a>b"]["lift"] == 2
    assert arrows(rules)["a>b"]["p_value"] == pytest.approx(1 / 6, rel=1e-10)


def test_lists_as_text():
    table = pa.table({"items": ["tea,milk", "milk, tea", "tea"]})
    found = apriori(Baskets.from_lists(table, "items", sep=","), min_count=1)
    assert counts(found) == {("tea",): 3, ("milk",): 2, ("milk", "tea"): 2}
    with pytest.raises(sqlmine.Error, match='sep=","'):
        apriori(Baskets.from_lists(table, "items"), min_count=1)


def test_notes_point_to_bins_and_to_a_likely_item(con):
    con.execute(
        "create table t as select range / 7 as age, 'Jam' || range % 2 as kind from range(99)"
    )
    baskets = Baskets.from_columns("t", con=con)
    found = apriori(baskets, min_count=9, exclude=["kind=jam1", "tea"])
    assert found.notes == [
        'Each number in "age" is an item of its own; to cut continuous columns into ranges, pass bins=4.',
        'The data has no item "kind=jam1", "tea". Did you mean "kind=Jam1"?',
    ]
    binned = apriori(Baskets.from_columns("t", bins=2, con=con), min_count=40, max_length=1)
    assert not any("of its own" in note for note in binned.notes)
