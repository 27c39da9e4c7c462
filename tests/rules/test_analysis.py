"""Measures, significance, recommendation, categories and comparison."""

import random
from collections import Counter
from datetime import date, datetime
from fractions import Fraction
from math import comb

import pandas as pd
import pyarrow as pa
import pytest
from mlxtend import frequent_patterns
from scipy import stats

import sqlmine
from sqlmine import Baskets, Rules, apriori

import oracle
from making import arrows, baskets_of, by_rule, counts, random_baskets, records


def loose_baskets(seed):
    rng = random.Random(seed)
    lists = [[x for x in "abcde" if rng.random() < 0.45] for _ in range(300)]
    return [[*items, "f"] if "a" in items and rng.random() < 0.6 else items for items in lists] + [
        ["f"]
    ] * 9


def test_measures_agree_with_mlxtend_and_scipy():
    lists = loose_baskets(1)
    frame = pd.DataFrame([{x: x in items for x in "abcdef"} for items in lists])
    ours = by_rule(
        apriori(Baskets.from_flags(frame), min_support=0.02).rules(
            min_confidence=0, correction="none"
        )
    )
    itemsets = frequent_patterns.apriori(frame, 0.02, use_colnames=True)
    theirs = frequent_patterns.association_rules(itemsets, len(frame), min_threshold=0)
    assert len(ours) == len(theirs) > 100
    for rule in theirs.rename(columns={"zhangs_metric": "zhang"}).to_dict("records"):
        row = ours[tuple(sorted(rule["antecedents"])), tuple(sorted(rule["consequents"]))]
        for name in (
            "support",
            "confidence",
            "lift",
            "leverage",
            "conviction",
            "zhang",
            "jaccard",
            "certainty",
            "kulczynski",
        ):
            assert row[name] == pytest.approx(rule[name], abs=1e-12), name
        both, a, c, n = (
            row[name] for name in ("count", "antecedent_count", "consequent_count", "baskets")
        )
        table = [[both, a - both], [c - both, n - a - c + both]]
        fisher = stats.fisher_exact(table, alternative="greater")
        assert (row["odds_ratio"], row["p_value"]) == pytest.approx(
            (fisher.statistic, fisher.pvalue), rel=1e-9
        )
        assert row["chi_square"] == pytest.approx(
            stats.chi2_contingency(table, correction=False).statistic
        )
        assert row["confidence_lower"] == pytest.approx(
            stats.binomtest(both, a).proportion_ci(method="wilson").low
        )
        assert (row["cosine"], row["imbalance"]) == pytest.approx(
            (both / (a * c) ** 0.5, abs(a - c) / (a + c - both))
        )


@pytest.mark.parametrize("tests", [None, 5000])
def test_corrections(tests):
    found = apriori(baskets_of(loose_baskets(2)), min_support=0.05, max_length=3)
    holm, bh = (
        records(found.rules(min_confidence=0.3, correction=way, tests=tests))
        for way in ("holm", "bh")
    )
    family = tests or comb(6, 2) * 2 + comb(6, 3) * 6
    assert {row["tests"] for row in holm + bh} == {family}
    padded = [row["p_value"] for row in bh] + [1] * (family - len(bh))
    assert [row["adjusted_p"] for row in bh] == pytest.approx(
        stats.false_discovery_control(padded)[: len(bh)]
    )
    highest = 0
    for place, row in enumerate(sorted(holm, key=lambda row: row["p_value"])):
        highest = max(highest, min(1, (family - place) * row["p_value"]))
        assert row["adjusted_p"] == pytest.approx(highest)
    kept = found.rules(min_confidence=0.3, max_p=0.05, tests=tests)
    assert 0 < len(kept) == sum(row["adjusted_p"] <= 0.05 for row in holm)


@pytest.mark.parametrize("correction", ["holm", "bh"])
def test_independent_items_leave_no_significant_rule(correction):
    rng = random.Random(3)
    found = apriori(baskets_of([rng.sample(range(60), 6) for _ in range(1500)]), min_count=4)
    assert len(found.rules(min_confidence=0.3, max_p=0.05, correction="none")) > 100
    assert len(found.rules(min_confidence=0.3, max_p=0.05, correction=correction)) == 0


def test_combinations_without_meaning_are_refused():
    table = pa.table({"l": [["a", "b"]], "w": [2], "count": [1]})
    with pytest.raises(sqlmine.Error, match="without weight"):
        apriori(Baskets.from_lists(table, "l", weight="w"), min_count=1).rules(
            min_confidence=0, max_p=0.05
        )
    with pytest.raises(sqlmine.Error, match="name of a column of the result"):
        apriori(Baskets.from_lists(table, "l", by="count"), min_count=1)
    segmented = apriori(Baskets.from_lists(table, "l", by="w"), min_count=1)
    with pytest.raises(sqlmine.Error, match='by="w"'):
        segmented.rules(min_confidence=0).recommend(baskets_of(["a"]))
    with pytest.raises(sqlmine.Error, match="2 rules were tested"):
        segmented.rules(min_confidence=0, max_p=0.1, tests=1)


@pytest.mark.parametrize(
    "weights", [[1, 2], [None, None], [-1, -1], [1e-15, 1e-15], [float("nan")] * 2]
)
def test_unusable_weights_are_refused(weights):
    table = pa.table({"k": [1, 1], "i": ["a", "b"], "w": pa.array(weights, pa.float64())})
    with pytest.raises(sqlmine.Error, match="weight is unusable"):
        apriori(Baskets.from_rows(table, "k", "i", weight="w"), min_support=0.1)


def test_weight_and_value_of_baskets_that_are_rows():
    table = pa.table(
        {"x": ["a", "a", "b"], "y": ["c", "c", "c"], "w": [0.1, 0.2, 0.7], "v": [1.5, 2.25, 4.0]}
    )
    found = apriori(Baskets.from_columns(table, weight="w", value="v"), min_support=0.3)
    row = next(row for row in records(found) if row["items"] == ["x=a", "y=c"])
    assert [row[name] for name in ("count", "support", "weight", "value")] == [2, 0.3, 0.3, 3.75]


def test_the_best_rule_for_an_item_is_named_once():
    lists = ["abc"] * 6 + ["ab"] + ["ac"] * 3 + ["b"] * 3
    rules = apriori(baskets_of(lists), min_count=1, max_length=2).rules(min_confidence=0.5)
    assert [arrows(rules)[rule]["confidence"] for rule in ("a>c", "b>c", "a>b")] == [0.9, 0.6, 0.7]
    assert records(rules.recommend(baskets_of(["ab"]))) == [
        {"basket": 1, "rank": 1, "item": "c", "score": 0.9, "antecedent": ["a"]}
    ]


@pytest.mark.parametrize("seed", range(8))
def test_recommend_recount_and_partners_against_brute_force(seed, tmp_path):
    rng = random.Random(seed)
    training, carts = ({store: random_baskets(rng) for store in (1, None)} for _ in range(2))

    def by_store(lists):
        rows = [{"s": s, "id": at, "l": items} for s in lists for at, items in enumerate(lists[s])]
        return Baskets.from_lists(pa.Table.from_pylist(rows), "l", basket="id", by="s")

    mined = apriori(by_store(training), min_support=0.1).rules(min_confidence=0.4)
    mined.write(tmp_path / "rules.parquet")
    rules = Rules.load(tmp_path / "rules.parquet")
    assert records(rules) == records(mined)
    ranked = sorted(
        records(rules),
        key=lambda r: (
            -r["confidence"],
            -r["lift"],
            -r["count"],
            len(r["antecedent"]),
            r["antecedent"],
        ),
    )
    place = {
        id(rule): (
            -rule["confidence"],
            -rule["lift"],
            -rule["count"],
            len(rule["antecedent"]),
            rule["antecedent"],
        )
        for rule in ranked
    }
    expected = []
    for store, lists in carts.items():
        for at, cart in enumerate(lists):
            offers = sorted(
                (place[id(rule)], item)
                for rule in ranked
                if rule["s"] == store and set(rule["antecedent"]) <= set(cart)
                for item in set(rule["consequent"]) - set(cart)
            )
            best = list({item: None for _, item in offers})[:2]
            for rank, item in enumerate(best, 1):
                order = min(order for order, offered in offers if offered == item)
                expected.append((store, at, rank, item, -order[0], order[-1]))
    assert rules.recommend(by_store(carts), top=2).relation.fetchall() == expected

    recounted = records(rules.recount(by_store(carts)))
    assert len(recounted) == len(rules)
    totals = {store: oracle.supports(lists) for store, lists in carts.items()}
    for row in recounted:
        given, then = tuple(row["antecedent"]), tuple(row["consequent"])
        assert [row[name] for name in ("count", "antecedent_count", "consequent_count")] == [
            totals[row["s"]][items] for items in (tuple(sorted(given + then)), given, then)
        ]
        assert row["baskets"] == len(carts[row["s"]])

    for row in records(rules.partners(top=1)):
        rivals = [
            r
            for r in ranked
            if (r["s"], r["antecedent"], len(r["consequent"])) == (row["s"], [row["item"]], 1)
        ]
        assert row["confidence"] == max(rule["confidence"] for rule in rivals)


def test_loaded_rules_keep_their_bins(tmp_path, con):
    table = pa.table(
        {"age": [float(age) + 0.5 for age in range(100)], "plan": ["teen"] * 50 + ["senior"] * 50}
    )
    rules = apriori(Baskets.from_columns(table, bins=2, con=con), min_count=5).rules(
        min_confidence=1
    )
    rules.write(table="saved")
    newcomers = Baskets.from_columns(pa.table({"age": [3.0, 4.0, 90.0]}), bins=2)
    suggested = Rules.load("saved", con=con).recommend(newcomers)
    assert [row["item"] for row in records(suggested)] == ["plan=teen", "plan=teen", "plan=senior"]


def test_only_saved_rules_load(tmp_path):
    rules = apriori(baskets_of(["ab"]), min_count=1).rules(min_confidence=1)
    rules.write(tmp_path / "rules.csv")
    with pytest.raises(sqlmine.Error, match="exports"):
        Rules.load(tmp_path / "rules.csv")
    apriori(baskets_of(["a"]), min_count=1).rules(min_confidence=1).write(tmp_path / "none.parquet")
    assert len(Rules.load(tmp_path / "none.parquet").recommend(baskets_of(["a"]))) == 0


def test_a_rule_under_the_threshold_shows_its_true_count():
    before, after = baskets_of(["ab"] * 5 + ["cd"]), baskets_of(["ab"] + ["a"] * 3 + ["cd"] * 4)
    rows = arrows(sqlmine.compare(before, after, min_count=3, min_confidence=0.9))
    shown = ("found_in", "count_before", "count_after", "confidence_change")
    assert [rows["a>b"][name] for name in shown] == ["before", 5, 1, -0.75]
    assert [rows["c>d"][name] for name in shown] == ["after", 1, 4, 0]


def test_the_baskets_behind_a_row():
    table = pa.table(
        {"k": [1, 1, 2, 2, 2, 3, 1, 1], "i": list("ababcaab"), "s": ["x"] * 6 + [None] * 2}
    )
    found = apriori(Baskets.from_rows(table, "k", "i", by="s"), min_count=1)
    assert found.baskets_with(["a", "b"], segment={"s": "x"}).relation.fetchall() == [
        ("x", 1, ["a", "b"]),
        ("x", 2, ["a", "b", "c"]),
    ]
    behind = found.rules(min_confidence=0).baskets_with(["a"], ["b"], segment={"s": None})
    assert behind.relation.fetchall() == [(None, 1, ["a", "b"])]


def test_an_item_is_not_paired_with_its_category():
    shelves = pa.table({"item": ["milk", "brie"], "aisle": ["dairy", "dairy"]})
    baskets = baskets_of([["milk", "brie"], ["milk", "z"]])
    found = apriori(baskets.with_taxonomy(shelves, "item", "aisle"), min_count=1)
    assert counts(found)["aisle=dairy",] == 2
    assert found.unmapped.fetchall() == [("z",)]
    assert '"z"' in found.notes[0]
    assert (("milk",), ("aisle=dairy",)) not in by_rule(found.rules(min_confidence=0))
    assert counts(
        apriori(baskets.with_taxonomy(shelves, "item", "aisle", at="aisle"), min_count=1)
    ) == {("dairy",): 2}


@pytest.mark.parametrize("seed", range(12))
def test_mining_across_levels_against_brute_force(seed):
    rng = random.Random(seed)
    lists = random_baskets(rng, "abcde")
    above = {
        "a": ["l1=x", "l2=p"],
        "b": ["l1=x", "l2=p"],
        "c": ["l1=y", "l2=p"],
        "d": ["l1=z", "l2=q"],
    }
    shelves = pa.table({"i": list("abcd"), "l1": list("xxyz"), "l2": list("pppq")})
    related = {
        pair
        for item, wider in above.items()
        for pair in oracle.subsets([item, *wider])
        if len(pair) == 2
    }
    widened = [[name for item in items for name in (item, *above.get(item, ()))] for items in lists]
    allowed = {
        items: count
        for items, count in oracle.frequent(widened, min_support=0.1).items()
        if not related & set(oracle.subsets(items, 2))
    }
    kind, counting = (
        rng.choice(["all", "closed", "maximal", "generators"]),
        rng.choice(["hash", "bitmap", "projected"]),
    )
    baskets = baskets_of(lists).with_taxonomy(shelves, "i", ["l1", "l2"])
    assert counts(
        apriori(baskets, min_support=0.1, kind=kind, counting=counting)
    ) == oracle.of_kind(allowed, kind, len(lists))
    departments = Counter(name for items in widened for name in set(items))
    at_top = apriori(
        baskets_of(lists).with_taxonomy(shelves, "i", ["l1", "l2"], at="l2"), min_count=1
    )
    assert next(row for row in records(at_top) if row["items"] == ["p"])["support"] == float(
        Fraction(departments["l2=p"], len(lists))
    )


@pytest.mark.parametrize("item", [10.0, "10"])
@pytest.mark.parametrize("day", [datetime(2026, 5, 1), "2026-05-01"])
def test_items_and_segments_match_across_types(item, day):
    def rows(items, day):
        return Baskets.from_rows(
            pa.table({"k": [1] * len(items), "i": items, "d": [day] * len(items)}), "k", "i", by="d"
        )

    rules = apriori(rows([10, 20], date(2026, 5, 1)), min_count=1).rules(min_confidence=1)
    assert [row["item"] for row in records(rules.recommend(rows([item], day)))] == [20]
    assert "No basket holds" in rules.recommend(rows([11], day)).notes[0]


def test_columns_match_across_header_case_and_float_gaps():
    before = Baskets.from_columns(pa.table({"Size": [1], "Colour": ["red"]}))
    after = Baskets.from_columns(pa.table({"size": [1.0], "colour": ["red"]}))
    compared = records(sqlmine.compare(before, after, min_count=1, min_confidence=1))
    assert [(row["found_in"], row["count_after"]) for row in compared] == [("both", 1)] * 2


def test_rules_across_levels_need_their_taxonomy(tmp_path):
    shelved = baskets_of(["ab"]).with_taxonomy(
        pa.table({"i": ["a", "b"], "aisle": ["x", "y"]}), "i", "aisle"
    )
    apriori(shelved, min_count=1).rules(min_confidence=1).write(tmp_path / "rules.parquet")
    with pytest.raises(sqlmine.Error, match="levels=aisle"):
        Rules.load(tmp_path / "rules.parquet").recount(baskets_of(["ab"]))


def test_a_segment_short_of_its_top_k_does_not_drag_down_the_others(con):
    con.execute("""create table t as
        select 'dense' as store, basket, item from range(200) b(basket), range(40) i(item)
        where hash(basket, item) % 10 < 7
        union all select 'tiny', basket, basket % 3 from range(9) b(basket)""")
    options = {"top_k": 10, "kind": "closed", "limits": sqlmine.Limits(candidates=5_000)}
    found = apriori(Baskets.from_rows("t", "basket", "item", by="store", con=con), **options)
    assert found.relation.aggregate("store, count(*)").order("1").fetchall() == [
        ("dense", 10),
        ("tiny", 3),
    ]
