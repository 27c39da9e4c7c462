"""The customers behind each set, against sets of people in Python."""

import random

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Error, Rules

from making import as_json, records, run_alone

AISLES = {"a": "x", "b": "x", "c": "y"}


def random_orders(rng):
    return [
        {
            "b": b,
            "store": rng.choice(["n", "s", None]),
            "who": rng.choice([None, *range(rng.choice([3, 25]))]),
            "cost": rng.randint(1, 5),
            "items": rng.choices("abcde", k=rng.randint(1, 6)),
        }
        for b in range(120)
    ]


def as_rows(orders):
    return pa.Table.from_pylist(
        [order | {"items": item} for order in orders for item in order["items"]]
    )


def people(orders, row):
    wanted = {*row.get("items", ()), *row.get("antecedent", ()), *row.get("consequent", ())}
    return len(
        {
            order["who"]
            for order in orders
            if order["store"] == row.get("store", order["store"])
            and wanted <= {*order["items"], *(f"aisle={AISLES.get(i)}" for i in order["items"])}
        }
        - {None}
    )


def assert_counted(orders, found, plain, least=0):
    everything = [row | {"customers": people(orders, row)} for row in records(plain)]
    expected = [row for row in everything if row["customers"] >= least]
    assert expected
    assert not least or len(expected) < len(everything)
    assert records(found) == expected


@pytest.mark.parametrize("seed", range(4))
def test_itemsets_and_rules_against_brute_force(seed, tmp_path):
    orders = random_orders(random.Random(seed))
    options = [{}, {"by": "store"}, {"value": "cost"}, {"by": "store", "weight": "cost"}][seed]

    def baskets(**more):
        if seed == 3:
            return Baskets.from_lists(pa.Table.from_pylist(orders), "items", **options, **more)
        rows = Baskets.from_rows(as_rows(orders), "b", "items", **options, **more)
        aisles = pa.table({"item": list(AISLES), "aisle": list(AISLES.values())})
        return rows.with_taxonomy(aisles, "item", "aisle") if seed in (1, 2) else rows

    asked = {"min_count": 2, "kind": "closed" if seed == 2 else "all"}
    plain = sqlmine.apriori(baskets(), **asked)
    found = sqlmine.apriori(baskets(customer="who"), **asked)
    floored = sqlmine.apriori(baskets(customer="who"), min_customers=6, **asked)
    assert_counted(orders, found, plain)
    assert_counted(orders, floored, plain, 6)
    assert any("no customer" in note for note in found.notes)
    rules = plain.rules(min_confidence=0.3)
    assert_counted(orders, floored.rules(min_confidence=0.3), rules, 6)
    assert_counted(orders, found.rules(min_confidence=0.3, min_customers=6), rules, 6)
    assert_counted(orders, rules.recount(baskets(customer="who")), rules)
    found.rules(min_confidence=0.3).write(tmp_path / "rules.parquet")
    loaded = Rules.load(tmp_path / "rules.parquet")
    assert_counted(orders, loaded, rules)
    assert records(loaded.evaluate(baskets(customer="who"))) == records(loaded.evaluate(baskets()))


def test_attributes_keep_their_customers_and_their_own_text():
    orders = random_orders(random.Random(7))
    rows = as_rows([order | {"name": "fruit"} for order in orders])
    baskets = Baskets.from_rows(rows, "b", "items", attributes="cost", customer="who", name="name")
    found = sqlmine.apriori(baskets, min_count=3, max_length=2)
    described = [order | {"items": [*order["items"], f"cost={order['cost']}"]} for order in orders]
    assert all(row["customers"] == people(described, row) for row in records(found))
    assert ["fruit", "cost=1"] in [row["item_names"] for row in records(found)]
    assert not any("no name" in note for note in found.notes)


def habits():
    """Two households always buy p with q, and two r with s. Many people like t with u."""
    rng = random.Random(0)
    orders = []
    for b in range(1200):
        who, items = 4 + rng.randrange(200), rng.sample("abcdefgh", 2)
        if b % 2 == 0:
            who = b // 2 % 4
            items += "pq" if who < 2 else "rs"
        else:
            items += "tu" if b % 20 == 1 else rng.sample("ijklmn", 2)
        orders.append({"b": b, "store": "ns"[b % 7 < 3], "who": who, "items": items})
    return orders


@pytest.mark.parametrize("by", [None, "store"])
def test_affinities_pass_over_the_habits_of_a_few_before_taking_the_top(by):
    orders = habits()
    plain = Baskets.from_rows(as_rows(orders), "b", "items", by=by)
    known = Baskets.from_rows(as_rows(orders), "b", "items", by=by, customer="who")
    everything = sqlmine.affinities(plain, top=None)
    assert records(everything)[0]["items"] in (["p", "q"], ["r", "s"])
    assert_counted(orders, sqlmine.affinities(known, top=None, min_customers=0), everything)
    assert_counted(orders, sqlmine.affinities(known, top=None), everything, 10)
    best = sqlmine.affinities(known, top=1)
    assert [row["items"] for row in records(best)] == [["t", "u"]] * (2 if by else 1)
    assert f"baskets of {records(best)[0]['customers']} customers" in str(best)


def test_each_item_of_a_pair_that_is_apart_needs_enough_customers():
    orders = habits()
    known = Baskets.from_rows(as_rows(orders), "b", "items", customer="who")
    everything = records(sqlmine.affinities(known, apart=True, top=None, min_customers=0))
    expected = [
        row
        for row in everything
        if all(people(orders, {"items": [item]}) >= 10 for item in row["items"])
    ]
    assert 0 < len(expected) < len(everything)
    assert all(row["customers"] == people(orders, row) for row in everything)
    assert records(sqlmine.affinities(known, apart=True, top=None)) == expected


def test_equal_rows_of_different_customers_are_not_taken_for_one():
    table = pa.table({"who": [1, 2, 2], "drink": ["tea"] * 3})
    found = sqlmine.apriori(Baskets.from_columns(table, customer="who"), min_count=1)
    assert as_json(found) == [[["drink=tea"], 1, 3, 1.0, 2]]


def test_refusals():
    rows = pa.table({"b": [1, 2, 2, 2], "item": list("aabc"), "who": ["al", "al", None, "bo"]})
    known = Baskets.from_rows(rows, "b", "item", customer="who")
    with pytest.raises(Error, match="b=2 has more than one customer, such as al and bo"):
        sqlmine.apriori(known, min_count=2)
    with pytest.raises(Error, match="b=2 has more than one customer"):
        sqlmine.affinities(known)
    with pytest.raises(Error, match="whose each basket is"):
        sqlmine.apriori(Baskets.from_rows(rows, "b", "item"), min_count=1, min_customers=2)
    for more in ({"top_k": 3}, {"kind": "maximal"}):
        with pytest.raises(Error, match="after the search"):
            sqlmine.apriori(known, min_count=1, min_customers=2, **more)
    with pytest.raises(Error, match="Plain SQL does not cover customer"):
        sqlmine.apriori(known, min_count=1, max_length=2, dry_run=True).plain_sql()


def test_the_command_line_and_its_script(cli, tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text("b,item,who\n1,a,al\n1,b,al\n2,a,bo\n2,b,bo\n2,c,bo\n3,c,bo\n")
    options = [path, "--basket", "b", "--item", "item", "--customer", "who", "--min-count", 2]
    options += ["--min-customers", 2, "--max-length", 2]
    script = cli("itemsets", *options, "--dry-run")[1]
    assert [(row[0], row[-1]) for row in run_alone(script)] == [
        (["a"], 2),
        (["b"], 2),
        (["a", "b"], 2),
    ]
    printed = cli("rules", *options, "--min-confidence", 1)[1]
    assert printed.startswith("2 rules")
    assert "customers" in printed


@pytest.mark.slow
def test_spark_counts_and_names_as_duckdb_does(spark, tmp_path):
    import pyarrow.parquet as pq

    rows = as_rows(random_orders(random.Random(5)))
    names = [None if item == "a" else item.upper() for item in rows["items"].to_pylist()]
    pq.write_table(rows.append_column("name", [names]), path := tmp_path / "orders.parquet")
    found = []
    for con in (None, spark):
        baskets = Baskets.from_rows(path, "b", "items", name="name", customer="who", con=con)
        itemsets = sqlmine.apriori(baskets, min_count=2, max_length=2, min_customers=11)
        itemsets.rules(min_confidence=0.3).write(saved := tmp_path / f"{bool(con)}.parquet")
        rules = Rules.load(saved, con=con)
        offers = rules.recommend(["a"], fallback=True).pl()
        columns = ("antecedent_names", "consequent_names", "customers")
        found.append((rules.pl().select(columns).rows(), offers["item_name"].to_list()))
    assert all(found[0])
    assert found[0] == found[1]
