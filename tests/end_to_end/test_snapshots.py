"""Whole scripts, kept so that a change to the SQL is read before it is accepted."""

import os
import re
from pathlib import Path

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets, Offline, apriori

from making import FIXTURES

SNAPSHOTS = Path(__file__).parent / "snapshots"


def orders(con, **roles):
    return Baskets.from_rows("orders", "order_id", "product", con=con, **roles)


def rules(baskets, **mining):
    return apriori(baskets, min_support=0.1, **mining).rules(min_confidence=0.8)


def plain_rules(con):
    itemsets = apriori(orders(con), min_support=0.1, max_length=3, dry_run=True)
    return itemsets.rules(min_confidence=0.8, max_consequent=1).plain_sql()


def clusters(con):
    return sqlmine.cactus("orders", ["product", "revenue", "quantity"], con=con)


KEPT = {
    "rules": lambda con: rules(orders(con)).sql,
    "plain_rules": plain_rules,
    "spark_pairs": lambda con: (
        apriori(orders(Offline("spark")), min_support=0.1, max_length=2, dry_run=True).sql
    ),
    "clusters": lambda con: clusters(con).sql,
}
SCRIPTS = KEPT | {
    "dry": lambda con: rules(orders(con), max_length=3, dry_run=True).sql,
    "hash": lambda con: rules(orders(con, by="store"), counting="hash").sql,
    "bitmap": lambda con: rules(orders(con, weight="sample_weight"), counting="bitmap").sql,
    "closed": lambda con: rules(orders(con), counting="projected", kind="closed").sql,
    "offers": lambda con: rules(orders(con)).recommend(orders(con)).sql,
    "labels": lambda con: clusters(con).assign("orders", con=con).sql,
}
CLUTTER = r"(?i)\bon true\b|% 1\b(?!\.)|prune, level 2|select \*(, 1)?\s+from \("


def script(name):
    with duckdb.connect(config={"threads": 2, "memory_limit": "1GB"}) as con:
        con.read_csv(str(FIXTURES / "orders.csv")).create("orders")
        return SCRIPTS[name](con)


@pytest.mark.parametrize("name", KEPT)
def test_a_script_is_as_it_was_accepted(name):
    kept = SNAPSHOTS / f"{name}.sql"
    if os.environ.get("SQLMINE_ACCEPT"):
        kept.write_text(script(name))
    assert script(name) == kept.read_text()


@pytest.mark.parametrize("name", SCRIPTS)
def test_equal_runs_give_one_script_without_clutter(name):
    text = script(name)
    assert text == script(name)
    assert re.findall(CLUTTER, text) == []
