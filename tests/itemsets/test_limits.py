"""Inputs that could exhaust the memory: each finishes, or ends in a LimitError, under a limit."""

import math
import random

import numpy as np
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, LimitError, Limits, apriori

import oracle
from making import baskets_of, by_rule, random_baskets, records

COLUMNS = [f"c{at}" for at in range(12)]


@pytest.fixture
def con():
    """Nothing can spill, so a step that needs more memory fails at once."""
    with sqlmine.connect(memory_limit="1GB") as connection:
        connection.execute("set threads = 2; set max_temp_directory_size = '0B'")
        yield connection


class Dense:
    """200,000 rows of twelve four-valued columns, as the tables `wide` and `long`."""

    def __init__(self, con, alike):
        rng = np.random.default_rng(0)
        shape = (len(COLUMNS), 200_000)
        self.con = con
        self.cells = np.where(
            rng.random(shape) < alike, rng.integers(4, size=shape[1]), rng.integers(4, size=shape)
        )
        self.prices = rng.integers(1000, size=shape[1])
        columns = dict(zip(COLUMNS, self.cells, strict=True))
        con.register("frame", pa.table({"k": range(shape[1]), "price": self.prices, **columns}))
        con.execute("""create table wide as from frame;
            create table long as select k, price, c || '=' || v as i
            from (unpivot wide on columns('^c') into name c value v)""")

    def baskets(self, **roles):
        return Baskets.from_columns("wide", COLUMNS, con=self.con, **roles)

    def holding(self, items):
        pairs = (item[1:].split("=") for item in items)
        return np.all([self.cells[int(column)] == int(value) for column, value in pairs], axis=0)

    def assert_counted(self, rules, count="count"):
        for row in some(rules):
            assert row[count] == self.holding(row["antecedent"] + row["consequent"]).sum()


def some(result):
    return random.Random(0).sample(records(result), 100)


@pytest.fixture(params=[0, 0.8], ids=["independent", "correlated"])
def dense(con, request):
    table = Dense(con, request.param)
    table.confidence = 0.845 if request.param else 0.25
    return table


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["wide", "long"])
def test_values_of_dense_itemsets(dense, con, shape):
    by_line = Baskets.from_rows("long", "k", "i", value="price", con=con)
    found = apriori(by_line if shape == "long" else dense.baskets(value="price"), min_support=0.05)
    for row in some(found):
        lines = row["length"] if shape == "long" else 1
        assert row["value"] == int(dense.prices[dense.holding(row["items"])].sum()) * lines


@pytest.mark.slow
def test_dense_rules_are_recounted_and_compared(dense):
    baskets, passing = dense.baskets(), {"min_confidence": dense.confidence}
    dense.assert_counted(apriori(baskets, min_support=0.05).rules(**passing).recount(baskets))
    dense.assert_counted(
        sqlmine.compare(baskets, baskets, min_support=0.05, **passing), "count_after"
    )


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"kind": "closed"}, {"counting": "hash"}], ids=str)
def test_dense_rules_whose_counts_come_from_the_baskets(dense, options):
    found = apriori(dense.baskets(), min_support=0.05, **options)
    rules = found.rules(min_confidence=dense.confidence, drop_redundant=True)
    dense.assert_counted(rules)
    for row in some(rules):
        assert row["antecedent_count"] == dense.holding(row["antecedent"]).sum()


@pytest.mark.slow
def test_dense_baskets_with_many_weights(dense):
    for row in some(apriori(dense.baskets(weight="price"), min_support=0.05)):
        assert row["weight"] == pytest.approx(dense.prices[dense.holding(row["items"])].sum())


@pytest.mark.slow
def test_dense_carts_get_recommendations(dense):
    rules = apriori(dense.baskets(), min_support=0.05).rules(min_confidence=dense.confidence)
    offered = rules.recommend(dense.baskets(basket="k"), top=1)
    best = {row[0]: row[1] for row in offered.relation.select("k, score").fetchall()}
    every = records(rules)
    for at in range(20):
        cart = {f"c{column}={value}" for column, value in enumerate(dense.cells[:, at])}
        assert best.get(at) == max(
            (
                rule["confidence"]
                for rule in every
                if cart >= set(rule["antecedent"]) and set(rule["consequent"]) - cart
            ),
            default=None,
        )


@pytest.mark.slow
def test_rows_of_only_four_kinds_are_valued_and_recounted(con):
    dense = Dense(con, alike=1)
    found = apriori(dense.baskets(value="price"), min_support=0.05)
    assert len(found) == 4 * (2**12 - 1)
    for row in some(found):
        assert row["value"] == int(dense.prices[dense.holding(row["items"])].sum())
    dense.assert_counted(found.rules(min_confidence=1, max_consequent=2).recount(dense.baskets()))


def rows(con, select, **roles):
    con.execute(f"create table t as {select}")
    return Baskets.from_rows("t", "k", "i", con=con, **roles)


def equal_baskets(con, items, groups=1, kind="closed"):
    select = f"""select k + 100 * g as k, i + 100 * g as i
        from range(100) a(k), range({items}) b(i), range({groups}) c(g)"""
    return apriori(rows(con, select), min_count=50, kind=kind)


@pytest.mark.parametrize(
    ("items", "groups", "kind", "options"),
    [
        (24, 1, "closed", {}),
        (60, 1, "closed", {}),
        (60, 1, "maximal", {"max_consequent": 6}),
        (60, 1, "closed", {"antecedent": list(range(30))}),
        (60, 1, "closed", {"consequent": list(range(30))}),
        (21, 6, "closed", {}),
    ],
)
def test_too_many_rules_of_long_itemsets(con, items, groups, kind, options):
    with pytest.raises(LimitError, match=r"max_consequent.*Limits\(rules="):
        equal_baskets(con, items, groups, kind).rules(min_confidence=0.5, **options)


def test_too_many_rules_though_no_single_item_is_a_confident_antecedent(con):
    select = """from range(100) a(k), range(24) b(i)
        union all select 100 + 24 * k + i, i from range(900) a(k), range(24) b(i)"""
    with pytest.raises(LimitError, match="rules"):
        apriori(rows(con, select), min_count=50, kind="closed").rules(min_confidence=0.5)


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"antecedent": [1, 2]}, 3),
        ({"antecedent": [1, 2], "max_consequent": 58}, 1),
        ({"max_consequent": 3}, sum(math.comb(60, size) for size in (1, 2, 3))),
    ],
)
def test_few_rules_of_a_long_itemset_are_found(con, options, rules):
    found = by_rule(equal_baskets(con, 60).rules(min_confidence=0.5, **options))
    assert len(found) == rules
    assert {len({*given, *then}) for given, then in found} == {60}


@pytest.mark.parametrize("seed", range(8))
def test_rules_that_just_fit_their_limit_are_not_refused(seed):
    rng = random.Random(seed)
    lists = [list("abcdefghijk")] * 30 + random_baskets(rng, "abcdefghijk")[:12]
    confidence, most = rng.choice([0.7, 0.9, 1]), rng.choice([None, 3, 7])
    sides = rng.choice([{}, {"antecedent": list("abcdefghi")}, {"consequent": list("bcdefghijk")}])
    itemsets = [tuple("abcdefghijk")]
    expected = {
        (given, then)
        for given, then in oracle.rules(itemsets, lists, confidence, max_consequent=most)
        if set(given) <= set(sides.get("antecedent", given))
        and set(then) <= set(sides.get("consequent", then))
    }

    def rules(limit):
        found = apriori(baskets_of(lists), min_count=30, kind="maximal", limits=Limits(rules=limit))
        return found.rules(min_confidence=confidence, max_consequent=most, **sides)

    assert by_rule(rules(len(expected))).keys() == expected
    with pytest.raises(LimitError):
        rules(len(expected) - 1)


TWINS = "select k, k % 2 as s, i + k // 2 * 4000 as i from range(8) a(k), range(4000) b(i)"
CROWDS = """select k, k % 2 as s, (hash(k * 1000 + i) % 20000)::int as i
    from range(2000) a(k), range(1000) b(i)"""


@pytest.mark.slow
@pytest.mark.parametrize("select", [TWINS, CROWDS], ids=["twins", "crowds"])
@pytest.mark.parametrize(
    ("by", "options"),
    [
        (None, {"min_count": 2}),
        (None, {"min_count": 2, "max_length": 2, "kind": "closed"}),
        (None, {"top_k": 10, "min_length": 2}),
        ("s", {"min_support": 0.001}),
    ],
    ids=str,
)
def test_too_many_pairs(con, select, by, options):
    with pytest.raises(LimitError, match="pairs"):
        apriori(rows(con, select, by=by), **options)


@pytest.mark.slow
@pytest.mark.parametrize("select", [TWINS, CROWDS], ids=["twins", "crowds"])
def test_a_profile_of_too_many_pairs_suggests_nothing(con, select):
    assert any("grew too large" in note for note in sqlmine.profile(rows(con, select)).notes)


def test_many_pairs_of_which_few_are_frequent_are_not_refused(con):
    select = "select k // 8 as k, (hash(k) % 3000)::int as i from range(160000) t(k)"
    baskets, limits = rows(con, select), Limits(itemsets=5000, candidates=5000)
    lists = [items for (items,) in con.sql("select list(i) from t group by k").fetchall()]
    expected = oracle.frequent(lists, 3, max_length=2)
    assert len(apriori(baskets, min_count=3, max_length=2, limits=limits)) == len(expected)
    assert len(apriori(baskets, top_k=5, min_length=2, max_length=2, limits=limits)) == 5
