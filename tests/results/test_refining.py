"""A refined result has the right rows, and is still a result."""

import json
import random
import sys

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Rules, apriori
from sqlmine.results.display import Percent, text_width

from making import FIXTURES, as_json, baskets_of, random_baskets, records, run_alone


def orders(**options):
    return Baskets.from_rows(FIXTURES / "orders.csv", "order_id", "product", **options)


@pytest.fixture(scope="module")
def rules():
    return apriori(orders(by="store"), min_support=0.05).rules(min_confidence=0.5)


def items_of(row):
    return [item for name in ("items", "antecedent", "consequent") for item in row.get(name, ())]


REFINEMENTS = [
    (lambda found: found.filter("count >= 3"), lambda rows: [r for r in rows if r["count"] >= 3]),
    (lambda found: found.filter("s = 1"), lambda rows: [r for r in rows if r["s"] == 1]),
    (lambda found: found.sort("count"), lambda rows: sorted(rows, key=lambda r: r["count"])),
    (
        lambda found: found.sort("s desc, count % 3 desc"),
        lambda rows: sorted(rows, key=lambda r: (-r["s"], -(r["count"] % 3))),
    ),
    (lambda found: found.head(7), lambda rows: rows[:7]),
    (lambda found: found.involving("b"), lambda rows: [r for r in rows if "b" in items_of(r)]),
]


@pytest.mark.parametrize("seed", range(12))
def test_refinements_in_any_order(seed):
    rng = random.Random(seed)
    lists = random_baskets(rng, "abcd")
    table = pa.table({"l": lists, "s": [at % 2 for at in range(len(lists))], "w": [2] * len(lists)})
    weight = rng.choice(["w", None])
    found = apriori(Baskets.from_lists(table, "l", by="s", weight=weight), min_count=1)
    found = found.rules(min_confidence=0.3) if seed % 2 else found
    kind, expected = type(found), records(found)
    for refine, by_hand in rng.choices(REFINEMENTS, k=4):
        with found:
            found, expected = refine(found), by_hand(expected)
        assert (type(found), records(found), len(found)) == (kind, expected, len(expected))


def test_refined_rules_save_recommend_report_and_have_their_script(rules, tmp_path):
    best = rules.filter("lift > 2.5 -- strong").involving("basil").sort("lift desc").head(9)
    assert run_alone(best.sql) == as_json(best)
    assert "--     .sort('lift desc')\n--     .head(9)\n" in best.sql
    best.write(tmp_path / "best.parquet")
    loaded = Rules.load(tmp_path / "best.parquet")
    assert sorted(as_json(loaded)) == sorted(as_json(best))
    offers = records(best.recommend(orders(by="store")))
    assert offers == records(loaded.recommend(orders(by="store"))) != []
    assert {tuple(row["antecedent"]) for row in offers} <= {
        tuple(row["antecedent"]) for row in records(best)
    }
    best.report(tmp_path / "best.html")
    assert f"9 of {len(rules)} rules" in (tmp_path / "best.html").read_text()
    assert best.df()["lift"].tolist() == best.pl()["lift"].to_list()


@pytest.mark.parametrize(("call", "library"), [("df", "pandas"), ("pl", "pyarrow")])
def test_a_frame_names_the_library_that_it_lacks(rules, monkeypatch, call, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(sqlmine.Error, match=f"pip install {library}"):
        getattr(rules, call)()


def test_rules_come_from_the_itemsets_that_are_left():
    itemsets = apriori(orders(by="store"), min_support=0.05)
    asked = {"min_confidence": 0.5, "max_p": 1}
    every = records(itemsets.rules(**asked))
    found = records(itemsets.filter("length = 3").sort("count").rules(**asked))
    wanted = [row for row in every if len(items_of(row)) == 3]
    assert 0 < len(wanted) < len(every)
    assert [(items_of(row), row["count"], row["tests"]) for row in found] == [
        (items_of(row), row["count"], row["tests"]) for row in wanted
    ]


def test_plain_sql_does_not_ignore_a_refinement():
    itemsets = apriori(orders(), min_support=0.05, max_length=2)
    for refined in (itemsets.head(3), itemsets.head(3).rules(min_confidence=0.5)):
        with pytest.raises(sqlmine.Error, match="Plain SQL does not cover head"):
            refined.plain_sql()


@pytest.mark.slow
def test_spark_refines_as_duckdb_does(spark):
    def refined(con):
        baskets = orders(con=con, where="store <> 'nowhere'")
        found = apriori(baskets, min_support=0.1, max_length=2).filter("length = 2")
        return found.sort("count").involving("jam").head(3)

    on_spark = [(row["items"], row["count"]) for row in refined(spark).relation.collect()]
    assert on_spark == refined(None).relation.select("items, count").fetchall() != []


def test_a_dry_run_can_be_refined():
    def best(**dry):
        found = apriori(orders(), min_support=0.1, max_length=2, **dry)
        return found.filter("length = 2").sort("count").head(3)

    assert run_alone(best(dry_run=True).sql) == as_json(best())


def test_refined_clusters_label_rows_and_outlive_their_parent(con):
    source = sqlmine.Query("select i % 2 as x, i % 2 as y from range(100) t(i)")
    with sqlmine.cactus(source, con=con) as clusters:
        second = clusters.filter("cluster = 2")
    with second, second.assign(source) as labelled:
        assert {row["cluster"] for row in records(labelled)} == {2, None}
        assert second.connections.fetchall()
    assert con.sql("from duckdb_tables()").fetchall() == []


def test_an_item_of_another_type_is_found():
    found = apriori(baskets_of([[7, 8], [8, 9]]), min_count=1)
    assert [row["items"] for row in records(found.involving("7"))] == [[7], [7, 8]]
    assert "Check its spelling" in found.involving(100).notes[-1]


def test_a_misspelt_item_gets_the_nearest_even_beside_a_known_one():
    baskets = sqlmine.Baskets.from_rows(
        sqlmine.Query("from (values (1, 7, 'tea'), (1, 8, 'bread')) t(id, sku, label)"),
        basket="id",
        item="sku",
        name="label",
    )
    found = apriori(baskets, min_count=1)
    assert found.involving([7, "bread"]).notes == found.notes
    note = found.involving([7, "bred"]).notes[-1]
    assert note == 'No itemset has the item "bred". Did you mean "bread"?'


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda found: found.filter("lfit > 1"), "filter is not valid.*lfit"),
        (lambda found: found.filter("true); select (1"), "filter is not valid"),
        (lambda found: found.sort("count sideways"), "sort is not valid"),
        (lambda found: found.sort("3 desc"), "columns by name"),
        (lambda found: found.sort("length, 'count'"), "columns by name"),
        (lambda found: found.filter(len), "SQL as text"),
        (lambda found: found.head(-1), "whole number"),
    ],
)
def test_a_mistake_is_named_and_spares_the_transaction(con, mistake, message):
    con.begin()
    with pytest.raises(sqlmine.Error, match=message):
        mistake(apriori(baskets_of(["ab"], con=con), min_count=1))
    assert con.sql("select 1").fetchall() == [(1,)]


def test_a_printed_table_says_its_order_and_shows_its_key(rules):
    assert str(rules).startswith(f"{len(rules):,} rules, sorted by store, then confidence\n")
    heading, _, names, *_ = str(rules.sort("zhang desc")).splitlines()
    assert heading.endswith("rules, sorted by zhang desc")
    assert "zhang" in names.split()
    assert "zhang" not in str(rules)


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.5, "50.0%"),
        (0.99996, "99.996%"),
        (2e-7, "0.0000200%"),
        (-0.25, "-25.0%"),
    ],
)
def test_a_share_is_a_percentage(share, text):
    assert str(Percent(share)) == text


def test_only_our_own_shares_are_percentages():
    source = sqlmine.Query("select i % 2 as x, i % 2 as y, 0.5 as support from range(100) t(i)")
    assert "%" not in str(sqlmine.cactus(source, ["x", "y"]).assign(source))
    assert "100%" in str(apriori(baskets_of(["a"]), min_count=1))


@pytest.mark.parametrize("width", [30, 60, 80])
def test_a_printed_table_fits_the_terminal_and_loses_no_item(monkeypatch, width):
    items = ["茶" * 50, "wholemeal rye bread, sliced", "x" * 100]
    found = apriori(baskets_of([items]), min_count=1, min_length=3)
    monkeypatch.setenv("COLUMNS", str(width))
    text = found.to_text()
    assert max(map(text_width, text.splitlines())) <= width
    assert (text.count("茶"), text.count("x"), "sliced" in text) == (50, 100, True)


def test_the_command_line_filters_and_sorts(cli, rules):
    command = ["rules", FIXTURES / "orders.csv", "--basket", "order_id", "--item", "product"]
    command += ["--by", "store", "--min-support", 0.05, "--min-confidence", 0.5, "--format", "json"]
    _, out, _ = cli(*command, "--sort", "lift desc", "--filter", "count > 30")
    expected = records(rules.filter("count > 30").sort("lift desc"))
    assert [row["antecedent"] for row in json.loads(out)] == [row["antecedent"] for row in expected]
    assert "--filter is not valid" in cli(*command, "--filter", "nope")[2]
