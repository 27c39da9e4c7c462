"""Prepared baskets give what unprepared ones do, without their sources."""

import gc
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import duckdb
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Error, affinities, apriori, compare, profile
from sqlmine.baskets import codes
from sqlmine.itemsets.counting import kept_pairs, pair_passes

import oracle
from making import FIXTURES, as_json, counts, records, run_alone

SOURCES = ("sales", "carts", "products")


def shop(con, seed=0):
    rng, rows = random.Random(seed), []
    for key in range(160):
        whole = {
            "k": f"order {key}",
            "store": rng.choice(["north", "south", None]),
            "w": rng.choice([0, 0.5, 1, 2.25, 1 / 3, 5000.5]),
            "who": rng.choice([None, *range(25)]),
            "day": rng.choice(["Mon", "Sat", None]),
            "age": rng.randrange(18, 80),
        }
        items = [item for item in range(9) if rng.random() < 1.2 / (item + 2)]
        items += (
            [7, 8] * (key % 4 == 0) + items[:1] * rng.choice([0, 0, 2]) + [None] * (key % 9 == 0)
        )
        rows += [
            whole | {"i": item, "v": rng.choice([None, -1.5, 2, 0.1]), "label": f"item {item}"}
            for item in items
        ]
    con.from_arrow(pa.Table.from_pylist(rows)).create("sales")
    con.execute("""create table carts as select k, store, w, who, day, age, list(i) as items,
            round(sum(v), 1) as v, bool_or(i = 0) as a, bool_or(i = 1) as b, bool_or(i = 7) as c
        from sales group by all order by k""")
    con.execute("""create table products as select i, 'product ' || i as title,
        'aisle ' || i // 2 as aisle, 'floor ' || i // 4 as floor from range(8) as t(i)""")


def rows(con, **options):
    return Baskets.from_rows("sales", "k", "i", con=con, **options)


def taxonomy(baskets, **options):
    return baskets.with_taxonomy("products", "i", ["aisle", "floor"], **options)


EVERYTHING = {"by": "store", "weight": "w", "value": "v", "customer": "who", "where": "age > 20"}
SHAPES = {
    "rows": rows,
    "by": lambda con: rows(con, by="store"),
    "weight": lambda con: rows(con, weight="w"),
    "value": lambda con: rows(con, value="v"),
    "customer": lambda con: rows(con, customer="who"),
    "name": lambda con: rows(con, name="label"),
    "names": lambda con: rows(con).with_names("products", "i", "title"),
    "levels": lambda con: taxonomy(rows(con, value="v")),
    "at": lambda con: taxonomy(rows(con, value="v"), at="aisle"),
    "attributes": lambda con: rows(con, attributes=["day", "age"], bins={"age": 2}),
    "everything": lambda con: taxonomy(rows(con, attributes="day", name="label", **EVERYTHING)),
    "lists": lambda con: Baskets.from_lists("carts", "items", basket="k", con=con, **EVERYTHING),
    "columns": lambda con: Baskets.from_columns(
        "carts", ["day", "age", "a", "b"], bins={"age": 2}, con=con
    ),
    "flags": lambda con: Baskets.from_flags("carts", ["a", "b", "c"], value="v", con=con),
}


def answers(baskets):
    def mine(**options):
        return apriori(baskets, **{"min_support": 0.08, "max_length": 3} | options)

    itemsets = mine()
    rules = itemsets.rules(min_confidence=0.4)
    some = records(itemsets)[-1]["items"]
    calls = {
        "itemsets": lambda: itemsets,
        "rules": lambda: rules,
        "higher": lambda: mine(min_support=0.3),
        "none": lambda: mine(min_support=1),
        "count": lambda: mine(min_support=None, min_count=9, counting="hash"),
        "top": lambda: mine(min_support=None, top_k=7, min_length=2),
        "closed": lambda: mine(kind="closed", max_length=None).rules(min_confidence=0.9),
        "maximal": lambda: mine(kind="maximal"),
        "include": lambda: mine(include=some[0]),
        "exclude": lambda: mine(exclude=some[0]),
        "profile": lambda: profile(baskets),
        "recount": lambda: rules.recount(baskets),
        "compare": lambda: compare(baskets, baskets, min_support=0.2, min_confidence=0.6),
        "evaluate": lambda: rules.evaluate(baskets, top=2),
        "recommend": lambda: rules.recommend(baskets, top=2),
        "baskets_with": lambda: itemsets.baskets_with(some),
        "affinities": lambda: affinities(baskets, min_count=2, max_p=1, min_ratio=1.1),
        "across": lambda: affinities(baskets, min_count=2, max_p=1, min_ratio=1.1, across="floor"),
    }
    found = {}
    for name, call in calls.items():
        try:
            result = call()
            found[name] = (result.to_text(None), rounded(records(result)), sorted(result.notes))
        except Error as refusal:
            found[name] = str(refusal)
    return found


def rounded(table):
    """Sums of logarithms differ in their last digits."""
    return [{k: f"{v:.11g}" if isinstance(v, float) else v for k, v in r.items()} for r in table]


def scratch_tables(con):
    return con.sql("select table_name from duckdb_tables() where temporary").fetchall()


@pytest.fixture
def in_lists(monkeypatch):
    """As with many items, where baskets are not merged and pairs are kept."""
    monkeypatch.setattr(codes, "_MOST_ITEMS_IN_MASKS", -1)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_call_gives_the_same_without_the_sources(con, shape, request):
    if list(SHAPES).index(shape) % 2 == 0:
        request.getfixturevalue("in_lists")
    shop(con)
    baskets = SHAPES[shape](con)
    expected, prepared = answers(baskets), baskets.prepare()
    for table in SOURCES:
        con.execute(f"drop table {table}")
    found = answers(prepared)
    for call, answer in expected.items():
        assert found[call] == answer, call
    assert {call for call in found if isinstance(found[call], str)} <= {"affinities", "across"}
    prepared.close()
    gc.collect()
    assert scratch_tables(con) == []


@pytest.mark.parametrize(("counter_bits", "segments"), [(8, 1), (10, 3), (22, 1)])
@pytest.mark.parametrize("in_grid", [False, True])
def test_falling_thresholds_match_brute_force(
    monkeypatch, in_lists, counter_bits, segments, in_grid
):
    monkeypatch.setattr(kept_pairs, "_COUNTER_BITS", counter_bits)
    monkeypatch.setattr(kept_pairs, "_FEWEST_BITS", 2)
    monkeypatch.setattr(pair_passes, "_PAIRS_WORTH_A_GRID", 0 if in_grid else 10**9)
    rng = random.Random(segments)
    lists = [[int(40 * rng.random() ** 2) for _ in range(rng.randrange(7))] for _ in range(900)]
    table = pa.table({"items": lists, "s": [at % segments for at in range(900)]})
    prepared, tables = Baskets.from_lists(table, "items", by="s").prepare(), set()
    for support in (0.1, 0.03, 0.01, 0.05):
        found = apriori(prepared, min_support=support)
        assert {(r["s"], tuple(r["items"])): r["count"] for r in records(found)} == {
            (s, items): count
            for s in range(segments)
            for items, count in oracle.frequent(lists[s::segments], min_support=support).items()
        }
        passes = [step.table for step in found.steps if step.name == "count_pairs"]
        tables.add(passes[0])
        if support == 0.01:  # only the pairs of rarer items than the kept ones are counted now
            assert (len(passes) > 1) == (counter_bits < 22)
    assert len(tables) == 1


def test_weights_values_and_customers_match_brute_force(con, in_lists):
    shop(con)
    prepared = rows(con, weight="w", value="v", customer="who").prepare()
    baskets = con.sql("""select any_value(w), any_value(who), list((i, coalesce(v, 0)))
        from sales where i is not null group by k""").fetchall()
    weights, values, people = Counter(), Counter(), {}
    for weight, who, lines in baskets:
        held = sorted({item for item, _ in lines})
        for items in (each for n in range(1, 10) for each in combinations(held, n)):
            weights[items] += weight
            values[items] += sum(value for item, value in lines if item in items)
            people.setdefault(items, set()).add(who)
    for support in (0.2, 0.03):
        least = support * sum(weight for weight, *_ in baskets)
        assert {
            tuple(r["items"]): (r["weight"], r["value"], r["customers"])
            for r in records(apriori(prepared, min_support=support))
        } == {
            items: (
                pytest.approx(weight),
                pytest.approx(values[items]),
                len(people[items] - {None}),
            )
            for items, weight in weights.items()
            if weight >= least
        }


def test_long_baskets_keep_no_pairs(in_lists):
    lists = [[0, 1, *range(2 + 200 * at, 202 + 200 * at)] for at in range(3)] + [list(range(602))]
    found = apriori(Baskets.from_lists(pa.table({"i": lists}), "i").prepare(), min_count=3)
    assert counts(found) == {(0,): 4, (1,): 4, (0, 1): 4}
    assert "kept_pairs" not in [step.name for step in found.steps]


@pytest.mark.parametrize("dry_run", [False, True])
def test_the_script_starts_from_the_source(tmp_path, in_lists, dry_run):
    with duckdb.connect(tmp_path / "shop.db") as con:
        shop(con)
        prepared = SHAPES["everything"](con).prepare()
        apriori(prepared, min_support=0.3, counting="hash")  # so that the pairs are another run's
        asked = {"min_support": 0.15, "max_length": 3, "counting": "hash"}
        expected = as_json(apriori(prepared, **asked))
        script = apriori(prepared, **asked, dry_run=dry_run).sql
    assert ".prepare()" in script
    assert ("Keep pairs" in script) != dry_run
    assert expected
    assert run_alone(script, tmp_path / "shop.db") == expected


def test_the_script_of_two_prepared_periods_runs(tmp_path):
    with duckdb.connect(tmp_path / "shop.db") as con:
        shop(con)
        periods = [rows(con, where=f"day = '{day}'").prepare() for day in ("Mon", "Sat")]
        changes = compare(*periods, min_support=0.1, min_confidence=0.5)
        expected, script = as_json(changes), changes.sql
    assert expected
    assert run_alone(script, tmp_path / "shop.db") == expected


def test_a_file_is_read_once_and_may_change(tmp_path):
    path = tmp_path / "baskets.txt"
    path.write_text("a,b\na,b,c\nc\n")
    baskets = Baskets.from_lines(path)
    prepared = baskets.prepare()
    path.write_text("x\nx\n")
    assert counts(apriori(prepared, min_count=2)) == {
        ("a",): 2,
        ("b",): 2,
        ("c",): 2,
        ("a", "b"): 2,
    }
    assert counts(apriori(baskets, min_count=2)) == {("x",): 2}


def test_items_of_another_type_meet_prepared_ones(con):
    shop(con)
    rules = apriori(rows(con), min_support=0.1).rules(min_confidence=0.3)
    as_text = sqlmine.Query("select k, i::varchar as i from sales")
    recounted = rules.recount(Baskets.from_rows(as_text, "k", "i", con=con).prepare())
    assert records(recounted) == records(rules)


def test_results_outlast_the_baskets(con, in_lists):
    shop(con)
    with taxonomy(rows(con, name="label")).prepare() as prepared:
        itemsets = apriori(prepared, min_support=0.1, kind="closed")
    expected = apriori(taxonomy(rows(con, name="label")), min_support=0.1, kind="closed")
    rules, expected_rules = (each.rules(min_confidence=0.5) for each in (itemsets, expected))
    assert records(rules) == records(expected_rules)
    assert records(rules.recommend([7])) == records(expected_rules.recommend([7]))
    assert itemsets.unmapped.fetchall() == [(8,)]
    for call in (lambda: apriori(prepared, min_count=1), prepared.prepare):
        with pytest.raises(Error, match="prepared baskets are closed"):
            call()


def test_the_garbage_collector_frees_the_tables(con, in_lists):
    shop(con)
    prepared = SHAPES["everything"](con).prepare()
    apriori(prepared, min_support=0.1, counting="hash").close()
    assert scratch_tables(con)
    del prepared
    gc.collect()
    assert scratch_tables(con) == []


def test_a_failure_leaves_no_tables(con):
    shop(con)
    with pytest.raises(Error, match="weight is unusable"):
        rows(con, weight="v").prepare()
    with pytest.raises(Error, match="more than one customer"):
        rows(con, customer="i").prepare()
    assert scratch_tables(con) == []


def test_a_taxonomy_can_be_added_and_prepared_afterwards(con):
    shop(con)
    expected = records(apriori(taxonomy(rows(con, attributes="day")), min_support=0.2))
    first = rows(con, attributes="day").prepare()
    con.execute("drop table sales")
    assert records(apriori(taxonomy(first), min_support=0.2)) == expected
    second = taxonomy(first).prepare()
    con.execute("drop table products")
    first.close()
    assert records(apriori(second, min_support=0.2)) == expected
    second.close()
    assert scratch_tables(con) == []


def test_another_connection_is_refused(con):
    def orders(**options):
        return Baskets.from_rows(FIXTURES / "orders.csv", "order_id", "product", **options)

    rules = apriori(orders(con=con), min_support=0.1).rules(min_confidence=0.5)
    with pytest.raises(Error, match="prepared on another connection"):
        rules.recount(orders().prepare())


def test_other_bins_are_refused(con):
    shop(con)
    rules = apriori(SHAPES["columns"](con), min_support=0.1).rules(min_confidence=0.5)
    unbinned = Baskets.from_columns("carts", ["day", "age", "a", "b"], con=con).prepare()
    with pytest.raises(Error, match=r'other bins.*"age"'):
        rules.recount(unbinned)


def test_a_rollback_takes_no_kept_pairs_away(con, in_lists):
    shop(con)
    prepared = rows(con).prepare()
    con.begin()
    expected = counts(apriori(prepared, min_support=0.05))
    con.rollback()
    assert counts(apriori(prepared, min_support=0.05)) == expected


def test_threads_share_prepared_baskets(in_lists):
    baskets = Baskets.from_rows(FIXTURES / "orders.csv", "order_id", "product")
    prepared, supports = baskets.prepare(), [0.2, 0.1, 0.05, 0.02]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda s: counts(apriori(prepared, min_support=s)), supports))
    assert found == [counts(apriori(baskets, min_support=support)) for support in supports]


def test_on_spark(spark, con, in_lists):
    shop(con)
    frames = {name: spark.createDataFrame(con.table(name).to_arrow_table()) for name in SOURCES}
    for name, frame in frames.items():
        frame.createOrReplaceTempView(name)

    def results(baskets):
        with (
            apriori(baskets, min_support=0.3, max_length=3, counting="hash") as itemsets,
            itemsets.rules(min_confidence=0.6) as rules,
            rules.recount(baskets) as recounted,
        ):
            return [rounded(each.pl().to_dicts()) for each in (rules, recounted)]

    before = {table.name for table in spark.catalog.listTables()} - set(SOURCES)
    with SHAPES["everything"](spark).prepare() as prepared:
        for name in SOURCES:
            spark.catalog.dropTempView(name)
        found = results(prepared)
    assert found[0]
    assert found == results(SHAPES["everything"](con))
    assert {table.name for table in spark.catalog.listTables()} <= before
