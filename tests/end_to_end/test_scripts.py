"""The SQL that users read and run."""

import re

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import FIXTURES, as_json, baskets_of, run_alone

ORDERS = FIXTURES / "orders.csv"


def orders(**options):
    return Baskets.from_rows(ORDERS, "order_id", "product", **options)


def rules_of(baskets, mining=None, **ruling):
    return apriori(baskets, min_support=0.03, **(mining or {})).rules(min_confidence=0.5, **ruling)


RESULTS = {
    "hash": lambda: rules_of(orders(), {"counting": "hash"}),
    "bitmap": lambda: rules_of(orders(where="quantity < 3"), {"counting": "bitmap"}),
    "projected": lambda: rules_of(orders(by="store"), {"counting": "projected"}),
    "closed": lambda: rules_of(
        orders(value="revenue"), {"kind": "closed"}, max_p=0.05, drop_redundant=True
    ),
    "top": lambda: apriori(orders(weight="sample_weight"), top_k=9, min_length=2),
    "lines": lambda: apriori(Baskets.from_lines(FIXTURES / "baskets.txt"), min_count=2),
    "columns": lambda: apriori(
        Baskets.from_columns(ORDERS, ["store", "revenue"], bins=3), min_count=2
    ),
    "recommend": lambda: rules_of(orders()).recommend(
        Baskets.from_rows(FIXTURES / "carts.csv", "cart_id", "product")
    ),
    "compare": lambda: sqlmine.compare(
        orders(where="store = 'north'"),
        orders(where="store = 'south'"),
        min_support=0.05,
        min_confidence=0.6,
    ),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_script_gives_the_same_rows_without_sqlmine(name):
    result = RESULTS[name]()
    assert len(result) > 0
    assert run_alone(result.sql) == as_json(result)


@pytest.mark.parametrize(
    ("roles", "mining", "ruling"),
    [
        ({}, {}, {}),
        ({}, {"counting": "hash"}, {"max_p": 0.5}),
        ({"by": "store"}, {"counting": "bitmap", "kind": "maximal"}, {"drop_redundant": True}),
        ({"weight": "sample_weight", "value": "revenue"}, {"include": "jam"}, {}),
        ({}, {"top_k": 20, "min_length": 2}, {}),
    ],
)
def test_a_dry_run_stays_right_when_the_table_changes(tmp_path, roles, mining, ruling):
    def mine(con, **dry):
        baskets = Baskets.from_rows("orders", "order_id", "product", con=con, **roles)
        return rules_of(baskets, {"max_length": 4, **mining, **dry}, **ruling)

    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute(f"create table orders as from '{ORDERS}' limit 3")
        script = mine(con, dry_run=True).sql
        con.execute(f"insert into orders from '{ORDERS}'")
        expected = as_json(mine(con))
    assert expected
    assert run_alone(script, tmp_path / "shop.duckdb") == expected


def test_a_dry_run_reads_no_row(con):
    con.execute(
        "create view explosive as select i as k, "
        "case when i >= 0 then error('read') else 1 end as item from range(9) t(i)"
    )
    baskets = Baskets.from_rows("explosive", "k", "item", con=con)
    dry = apriori(baskets, min_support=0.1, max_length=3, dry_run=True)
    assert "explosive" in dry.sql
    with pytest.raises(sqlmine.Error, match="dry run has no rows"):
        len(dry)
    with pytest.raises(sqlmine.Error, match="max_length"):
        apriori(baskets, min_support=0.1, dry_run=True)
    with pytest.raises(sqlmine.Error, match=r"read.*In the step"):
        apriori(baskets, min_support=0.1)


def test_the_header_names_the_view_of_a_frame(con):
    baskets = baskets_of(["ab", "abc"])
    found = apriori(baskets, min_count=1)
    con.register(re.search(r"as the view (\w+)", found.sql)[1], baskets.source.target)
    assert con.execute(found.sql).fetchall() == found.relation.fetchall()


def test_steps_record_what_ran():
    found = apriori(baskets_of(["abc", "abc", "ab"]), min_count=2)
    stored = {(step.name, step.level): step for step in found.steps}
    assert [stored["frequent", level].rows for level in (1, 2, 3)] == [3, 3, 1]
    assert stored["prune", 3].sql in found.sql
    assert all(step.seconds > 0 for step in found.steps)


def grow(con):
    con.execute("""insert into lines
        select i // 12 + 5000 as k, hash(i, 1) % 40 + 280 as i from range(9000) t(i)""")


def reshuffle(con):
    """The same rows of each item, in other baskets."""
    con.execute("update lines set k = k + i % 2")


@pytest.mark.parametrize("change", [grow, reshuffle])
@pytest.mark.parametrize(
    "mine",
    [
        lambda con: apriori(Baskets.from_rows("lines", "k", "i", con=con), min_count=6),
        lambda con: apriori(Baskets.from_rows("lines", "k", "i", con=con), top_k=9, min_length=2),
        lambda con: sqlmine.cactus(
            sqlmine.Query("select k % 2 as x, (k + i) % 2 + k % 2 * i as y from lines"),
            bins=2,
            con=con,
        ),
    ],
)
def test_the_script_of_a_real_run_fails_on_other_data(con, mine, change):
    con.execute(
        "create table lines as select i // 12 as k, hash(i) % 300 as i from range(30000) t(i)"
    )
    with mine(con) as found:
        script = found.sql
        assert con.execute(script).fetchall() == found.relation.fetchall() != []
    change(con)
    failures = []
    for statement in con.extract_statements(script):  # as a client that goes on after an error
        try:
            con.execute(statement).fetchall()
        except duckdb.Error as failure:
            failures.append((statement.type, str(failure)))
    assert "dry run" in failures[0][1]
    assert failures[-1][0] == duckdb.StatementType.SELECT
