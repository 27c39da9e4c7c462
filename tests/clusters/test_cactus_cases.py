"""Edge cases, real tables' oddities, limits and bad input."""

import random

import duckdb
import pytest
from cluster_helpers import (
    BLUE,
    K_COLUMNS,
    RED,
    K,
    connection_with,
    is_part_of_any,
    random_table,
    regions,
)

import sqlmine
from sqlmine import Error, LimitError, Limits, Query, generate


def test_two_plain_clusters():
    found = sqlmine.cactus("t", con=connection_with(K, K_COLUMNS))
    assert [row[:5] for row in found.relation.fetchall()] == [
        (1, BLUE, 10, 0.5, 2.5),
        (2, RED, 10, 0.5, 2.5),
    ]
    assert "2 clusters, covering 100.0% of 20 rows" in repr(found)
    assert found.projections.filter("attribute = 'size'").fetchall() == [
        ("size", ["L"], 1, 2),
        ("size", ["S"], 1, 2),
    ]
    assert found.profiles.filter("cluster = 2 and attribute = 'size'").fetchall() == [
        (2, "size", "L", 0, 0.5),
        (2, "size", "S", 1, 0.5),
    ]


@pytest.mark.parametrize("rows", [K, random_table(5)])
def test_row_order_and_threads_do_not_matter(rows):
    results = []
    for threads in (1, 4):
        con = connection_with(random.Random(threads).sample(rows, len(rows)))
        con.execute(f"set threads = {threads}")
        results.append(sqlmine.cactus("t", con=con).relation.fetchall())
    assert results[0]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ("'same'", "constant"),
        ("null::int", "empty"),
        ("rowid", "like an id"),
        ("uuid()", "like an id"),
        ("[rowid % 2]", "not single values"),
        ("'a long remark that somebody typed in here ' || rowid % 15", "free text"),
    ],
)
def test_useless_columns_are_set_aside(column, reason):
    con = connection_with(K, K_COLUMNS)
    found = sqlmine.cactus(Query(f"select {column} as extra, * from t"), con=con)
    assert regions(found) == [BLUE, RED]
    assert f'"extra" ({reason})' in found.notes[0]


def test_null_is_no_value():
    con = connection_with([*K, (None, "S", "web")], K_COLUMNS)
    found = sqlmine.cactus("t", con=con)
    assert sorted(regions(found), key=str) == [BLUE, RED]
    red = regions(found).index(RED) + 1
    assert found.assign("t").relation.fetchall()[-1] == (None, "S", "web", None)
    assert found.assign("t", nearest=True).relation.fetchall()[-1] == (None, "S", "web", red)


@pytest.mark.parametrize("rows", [1_000, pytest.param(10_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("value", ["{} % 7", "floor(10 * pow({} / 1000, 6))::int"])
def test_independent_columns_have_no_clusters(rows, value):
    for seed in range(5 if rows == 1_000 else 1):
        uniform = generate.clusters(rows, attributes=4, domain=1000, planted=0, seed=seed).sql
        columns = ", ".join(value.format(f"a{at}") + f" as a{at}" for at in range(1, 5))
        found = sqlmine.cactus(Query(f"select {columns} from ({uniform})"))
        assert len(found) == 0
        assert "look independent" in found.notes[-1]


@pytest.mark.parametrize(
    ("select", "options", "why"),
    [
        ("* from t where false", {}, "no rows"),
        ("colour, 1 as one from t", {}, "fewer than two columns"),
        ("1 as one, 2 as two from t", {}, "fewer than two columns"),
        ("*, rowid % 2 as odd from t", {"subspace": False}, 'nothing is connected to "odd"'),
        ("* from t", {"min_share": 0.6}, "Try min_share=0."),
    ],
)
def test_an_empty_result_says_why_and_still_works(select, options, why, tmp_path):
    con = connection_with(K, K_COLUMNS)
    found = sqlmine.cactus(Query(f"select {select}"), con=con, **options)
    assert len(found) == 0
    assert why in found.notes[-1]
    assert con.execute(found.sql).fetchall() == []
    for relation in (found.connections, found.similarities, found.projections):
        assert "attribute" in relation.df()
    found.write(tmp_path / "none.parquet")
    loaded = sqlmine.Clusters.load(tmp_path / "none.parquet", con=con)
    assert loaded.assign("t", nearest=True).relation.select("cluster").fetchall() == [(None,)] * 20


def test_awkward_names_and_values_survive(tmp_path):
    names = ['order "id"', "value", "a.b\n{{ x }} -- '"]
    one, other = ("茶", "O'Neil", "a,b\nc"), ("{{ x }}", "", "\\'); drop table t; --")
    con = connection_with([one, other] * 10, names)
    found = sqlmine.cactus("t", con=con)
    assert regions(found) == [{n: [v] for n, v in zip(names, r, strict=True)} for r in (other, one)]
    rows = found.relation.fetchall()
    assert con.execute(found.sql).fetchall() == rows
    for *_, predicate in rows:
        assert con.execute(f"select count(*) from t where {predicate}").fetchall() == [(10,)]
    found.write(tmp_path / "saved.parquet")
    labelled = sqlmine.Clusters.load(tmp_path / "saved.parquet", con=con).assign("t")
    assert labelled.relation.fetchall() == [(*one, 2), (*other, 1)] * 10


@pytest.mark.parametrize(
    "column",
    [
        "x = 1",
        "x::hugeint",
        "(x + 0.1)::float",
        "(x + 0.5)::decimal(4, 2)",
        "date '2024-01-01' + x::int",
        "md5(x::text)::uuid",
        "(['a', 'b'][x + 1])::enum('b', 'a')",
        "['a', 'A'][x + 1] collate nocase",
        "[x]",
    ],
)
def test_predicates_and_labels_agree_with_counts_for_any_type(column, con):
    con.execute(
        f"create table t as select x, {column} as y from (select range % 2 x from range(40))"
    )
    found = sqlmine.cactus("t", ["x", "y"], con=con)
    assert found.relation.select("count").fetchall() == [(20,), (20,)]
    for (predicate,) in found.relation.select("predicate").fetchall():
        alone = predicate.partition(" and ")[2]
        assert con.execute(f"select count(*) from t where {alone}").fetchall() == [(20,)]
    assert found.assign("t").relation.filter("cluster = x + 1").shape[0] == 40


def test_the_source_is_read_once_and_nothing_is_left_behind():
    con = connection_with(K, K_COLUMNS, name="customers")
    with sqlmine.cactus("customers", con=con) as found:
        reading = [step.name for step in found.steps if "customers" in step.sql]
        assert reading == ["total", "rows"]  # the first only asks how large the table is
    assert con.execute("select table_name from duckdb_tables()").fetchall() == [("customers",)]
    with pytest.raises(Error, match="closed"):
        found.connections  # noqa: B018


def tangle(columns):
    """Random columns: with alpha 1, chance connects half of all pairs."""
    return Query(generate.clusters(400, attributes=columns, domain=4, planted=0).sql)


@pytest.mark.parametrize("limits", [Limits(clusters=50), Limits(candidates=100)])
def test_an_explosion_is_a_limit_error(limits):
    con = duckdb.connect()
    with pytest.raises(LimitError, match=r'raise alpha.*keep="best"'):
        sqlmine.cactus(tangle(30), alpha=1, significance=1, keep="all", limits=limits, con=con)
    assert con.execute("select count(*) from duckdb_tables()").fetchall() == [(0,)]


def test_a_narrowed_search_says_so_and_returns_true_clusters(monkeypatch):
    options = {"alpha": 1, "significance": 1, "min_share": 0}
    every = regions(sqlmine.cactus(tangle(6), keep="all", kappa=4, **options))
    monkeypatch.setattr("sqlmine.clusters.budget._BEST_REGIONS", 20)
    monkeypatch.setattr("sqlmine.clusters.budget._MOST_CANDIDATES", 60)
    monkeypatch.setattr("sqlmine.clusters.projections._BEST_PER_LANE", 3)
    best = sqlmine.cactus(tangle(6), **options)
    assert "most promising" in best.notes[0]
    assert regions(best)
    assert all(is_part_of_any(region, every) for region in regions(best))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 0.5}, "alpha must be at least 1"),
        ({"alpha": float("nan")}, "alpha must be a finite"),
        ({"kappa": 0}, "kappa must be"),
        ({"keep": "some"}, "keep must be one of"),
        ({"expected": "equal"}, "expected must be one of"),
        ({"subspace": "no"}, "subspace must be"),
        ({"max_clusters": 0}, "max_clusters must be"),
        ({"min_share": 5}, "min_share must be"),
        ({"columns": ["colour"]}, "two or more"),
        ({"columns": ["colour", "sise"]}, 'Did you mean "size"'),
        ({"bins": 1}, "at least 2"),
        ({"bins": {"colour": 3}}, "neither numbers nor dates"),
        ({"k": 3}, "no argument named k"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(Error, match=message):
        sqlmine.cactus("t", con=connection_with(K, K_COLUMNS), **options)
