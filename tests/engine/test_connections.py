"""The caller's connection: its settings, its transaction, its threads and its memory."""

import gc
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets, Query, Rules, apriori

from making import FIXTURES, baskets_of, words

ORDERS = FIXTURES / "orders.csv"


@pytest.fixture
def shop(con):
    con.execute(f"""create table orders as
        select * replace (if(product = 'jam', 'TEA', product) as product,
            nullif(store, 'south') as store, order_id - 1000 as order_id) from '{ORDERS}'""")
    return con


def orders(con, source="orders", **options):
    return Baskets.from_rows(source, "order_id", "product", con=con, **options)


def settings(con):
    return con.execute("select name, value from duckdb_settings() order by name asc").fetchall()


def scratch_tables(con):
    return con.sql("select count(*) from duckdb_tables() where temporary").fetchall()[0][0]


def answers(con):
    itemsets = apriori(orders(con, by="store", value="revenue"), min_support=0.15)
    rules = itemsets.rules(min_confidence=0.5, max_p=0.5)
    clusters = sqlmine.cactus("orders", ["store", "product", "revenue"], con=con)
    results = [itemsets, rules, rules.recommend(orders(con, by="store")), clusters]
    results.append(clusters.assign("orders", nearest=True, con=con))
    relations = [*(result.relation for result in results), clusters.connections]
    return [relation.fetchall() for relation in relations], list(map(str, results))


OTHER_VALUES = {
    "default_order": "desc",
    "default_null_order": "nulls_first",
    "default_collation": "nocase",
    "dialect_compatibility_mode": "spark",
    "preserve_identifier_case": "uppercase",
    "Calendar": "buddhist",
    "TimeZone": "Asia/Tokyo",
    "perfect_ht_threshold": 3,
}


def other_settings():
    """Every switch that a session can flip, but those that only print or log."""
    with duckdb.connect() as con:
        switches = con.execute("""select name, value <> 'true' from duckdb_settings()
            where input_type = 'BOOLEAN' and name not similar to '.*(progress|logging|lock_conf).*'""")
        for name, value in [*switches.fetchall(), *OTHER_VALUES.items()]:
            try:
                con.cursor().execute(f"set session {name} = ?", [value]).fetchall()
            except duckdb.Error:
                continue
            yield name, value


@pytest.mark.parametrize("names", ["all", *OTHER_VALUES, "integer_division"])
def test_no_setting_changes_a_result(shop, names):
    expected = answers(shop)
    assert all(expected[0])
    for name, value in other_settings():
        if names in ("all", name):
            shop.execute(f"set session {name} = ?", [value]).fetchall()
    before = settings(shop)
    assert answers(shop) == expected
    assert settings(shop) == before


def test_the_users_own_sql_keeps_the_meaning_that_their_settings_give_it(shop):
    expected = apriori(orders(shop, where="store = 'north' and order_id < 200"), min_count=9)
    expected = expected.relation.fetchall()
    shop.execute("set default_collation = 'nocase'; set integer_division = true")
    condition = "store = 'NORTH' and order_id / 200 = 0"
    for baskets in (
        orders(shop, where=condition),
        orders(shop, Query(f"from orders where {condition}")),
    ):
        assert apriori(baskets, min_count=9).relation.fetchall() == expected != []


@pytest.mark.parametrize("hindrance", ["begin", "set lock_configuration = true"])
def test_a_setting_that_cannot_be_set_aside_is_refused(shop, hindrance):
    shop.execute(f"set default_order = 'desc'; {hindrance}")
    with pytest.raises(sqlmine.Error, match="RESET default_order"):
        apriori(orders(shop), min_count=9)


def test_a_script_refuses_settings_that_change_its_meaning(shop):
    script = apriori(orders(shop), min_count=9, max_length=2, dry_run=True).sql
    shop.execute("set default_order = 'desc'")
    with pytest.raises(duckdb.Error, match="RESET default_order"):
        shop.execute(script)


def test_a_value_that_where_cannot_convert_leaves_the_transaction_alive(shop):
    shop.execute("begin; delete from orders where order_id > 1")
    with pytest.raises(sqlmine.Error, match="where"):
        apriori(orders(shop, where="product = 5"), min_count=1)
    shop.execute("commit")
    assert shop.sql("select max(order_id) from orders").fetchall() == [(1,)]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda con: apriori(orders(con), min_count=9).write(table="other.found"),
        lambda con: apriori(orders(con, "broken", by="store"), min_count=9),
    ],
)
def test_a_lost_transaction_is_told_and_no_setting_stays_changed(shop, mistake):
    shop.execute("""attach ':memory:' as other;
        create view broken as select * replace (product::int as product) from orders""")
    before = settings(shop)
    shop.execute("begin; delete from orders where order_id > 300")
    with pytest.raises(sqlmine.Error, match=r"transaction.*lost; roll it back"):
        mistake(shop)
    shop.execute("rollback")
    assert settings(shop) == before


def test_results_that_nobody_holds_are_freed(shop):
    for _ in range(5):
        rules = apriori(orders(shop), min_count=40).rules(min_confidence=0.5)
        rules.relation.filter("lift > 1").fetchall()
    assert scratch_tables(shop) == 2  # the last rules, and their item totals
    del rules
    gc.collect()
    assert scratch_tables(shop) == 0


def test_a_rollback_does_not_bring_freed_tables_back_for_good(shop):
    found = apriori(orders(shop), min_count=40)
    shop.begin()
    del found
    shop.rollback()
    apriori(orders(shop), min_count=400).close()
    assert scratch_tables(shop) == 0


def named_in_sql(con, relation):
    return con.sql("from relation")


@pytest.mark.parametrize(
    "derive",
    [
        lambda con, relation: relation,
        lambda con, relation: relation.filter("count > 0"),
        named_in_sql,
        lambda con, relation: con.register("kept", relation).view("kept"),
    ],
)
def test_whatever_reads_a_result_keeps_it(shop, derive):
    expected = apriori(orders(shop), min_count=40).relation.fetchall()
    kept = derive(shop, apriori(orders(shop), min_count=40).relation)
    gc.collect()
    apriori(orders(shop), min_count=400).close()
    assert kept.fetchall() == expected != []
    del kept
    shop.unregister("kept")
    apriori(orders(shop), min_count=400).close()
    assert scratch_tables(shop) == 0


def test_freeing_a_result_spares_rows_that_the_caller_has_yet_to_fetch(shop):
    found = apriori(orders(shop), min_count=40)
    shop.execute("select 42")
    assert len(found) > 0
    del found
    assert shop.fetchall() == [(42,)]
    apriori(orders(shop), min_count=400).close()
    assert scratch_tables(shop) == 0


@pytest.fixture
def model(tmp_path):
    apriori(baskets_of(["ab", "abc"]), min_count=1).rules(min_confidence=1).write(
        tmp_path / "rules.parquet"
    )
    return Rules.load(tmp_path / "rules.parquet")


def offers(rules):
    return rules.recommend(baskets_of(["a"])).relation.select("item").fetchall()


def test_one_model_serves_several_threads_and_does_not_grow(model):
    def tables():
        return model.relation.query("r", "select count(*) from duckdb_tables()").fetchall()[0][0]

    gc.collect()
    before = tables()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(offers, [model] * 24)) == [[("b",)]] * 24
    gc.collect()
    model.to_text()
    assert tables() <= before


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_is_refused_the_parents_result_and_can_load_its_own(model, tmp_path):
    def child():
        with pytest.raises(sqlmine.Error, match="forked"):
            offers(model)
        model.close()
        assert offers(Rules.load(tmp_path / "rules.parquet")) == [("b",)]

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(60)
    process.kill()
    assert process.exitcode == 0
    assert offers(model) == [("b",)]


LATE = f"""
import atexit, threading, sqlmine

def mine():
    orders = sqlmine.Baskets.from_rows({str(ORDERS)!r}, "order_id", "product")
    print(len(sqlmine.apriori(orders, min_count=1, max_length=1)))

threading.Thread(target=lambda: (threading.main_thread().join(), mine())).start()
atexit.register(mine)
"""


def test_mining_goes_on_after_the_main_thread_has_ended():
    ran = subprocess.run([sys.executable, "-c", LATE], capture_output=True, text=True, check=False)
    assert (ran.stdout.split(), ran.stderr) == (["14", "14"], "")


def test_a_file_can_be_connected_to_twice_and_beside_duckdb(tmp_path):
    file = tmp_path / "shop.duckdb"

    def mine(con):
        return words(apriori(Baskets.from_rows("t", "k", "i", con=con), min_count=1))

    with duckdb.connect(file) as writer:
        writer.execute("create table t as select 1 as k, 'a' as i").fetchall()
        with sqlmine.connect(file) as beside:
            assert mine(beside) == {"a": 1}
    with (
        sqlmine.connect(file) as one,
        sqlmine.connect(file, threads=1) as other,
        duckdb.connect(file, read_only=True) as theirs,
    ):
        assert mine(one) == mine(other) == mine(theirs) == {"a": 1}
        with pytest.raises(sqlmine.Error, match="open read-only"):
            sqlmine.connect(file, read_only=False)


def test_the_name_of_a_service_reaches_duckdb_as_it_is(monkeypatch):
    opened = []

    def connect(name, read_only, real=duckdb.connect):
        opened.append(name)
        return real()

    monkeypatch.setattr(duckdb, "connect", connect)
    sqlmine.connect("md:shop").close()
    assert opened == ["md:shop"]
