"""Tables in which dozens of noisy columns follow the same segments."""

import math
import random
from collections import Counter

import duckdb
import pytest
from cluster_helpers import connection_with, is_part_of_any, regions

import sqlmine


def noisy(columns, seed, kept=0.8):
    """Each row's segment, and rows that have its value in most cells."""
    rng = random.Random(seed)
    segments = [rng.choice("ab") for _ in range(600)]
    rows = [
        [s if rng.random() < kept else rng.choice("abxy") for _ in range(columns)] for s in segments
    ]
    return segments, rows


def test_segments_are_found_on_fewer_columns():
    segments, rows = noisy(36, seed=1)
    con = connection_with(rows)
    found = sqlmine.cactus("t", con=con)
    assert len(found) == 2
    assert found.coverage > 0.3
    labels = found.assign("t", nearest=True).relation.select("cluster").fetchall()
    assert len(set(zip(segments, labels, strict=True))) == 2
    assert con.execute(found.sql).fetchall() == found.relation.fetchall()


def test_more_noise_leaves_fewer_columns():
    clean, rough = (
        regions(sqlmine.cactus("t", con=connection_with(noisy(24, seed=1, kept=kept)[1])))
        for kept in (0.9, 0.6)
    )
    assert len(clean) == len(rough) == 2
    assert max(map(len, rough)) < min(map(len, clean))


def test_each_group_of_columns_keeps_its_segments():
    rows = [[*a, *b] for a, b in zip(noisy(30, seed=1)[1], noisy(30, seed=2)[1], strict=True)]
    assert len(sqlmine.cactus("t", con=connection_with(rows))) == 4


def test_wide_regions_that_hold_their_rows_stay_whole():
    con = duckdb.connect()
    con.execute(f"create table t as select {', '.join(['i % 2'] * 20)} from range(60) t(i)")
    found = sqlmine.cactus("t", con=con)
    assert found.relation.select("cardinality(region)").fetchall() == [(20,), (20,)]


def largest_statement(result, word):
    """Planning cannot be interrupted, and takes long where one SELECT has many of these."""
    return max(
        part.count(word)
        for step in result.steps
        for select in step.selects
        for part in select.split(" as materialized ")
    )


@pytest.mark.parametrize("columns", [70, pytest.param(300, marks=pytest.mark.slow)])
def test_hundreds_of_columns_take_few_and_small_statements(columns):
    rng = random.Random(0)
    rows = [[rng.choice("wxyz") for _ in range(columns)] for _ in range(2000)]
    planted = (0, 40, columns - 1)
    for row in rows[:600]:
        for at in planted:
            row[at] = "p"
    rows[-1][40] = None
    con = connection_with(rows)
    con.execute("set memory_limit = '1GB'")
    found = sqlmine.cactus("t", con=con)
    region = {f"c{at}": ["p"] for at in planted}
    assert found.relation.select("region, count").fetchall()[0] == (region, 600)
    assert largest_statement(found, "join ") <= 64
    assert sum(step.sql.count("group by") for step in found.steps) < 5 * columns + 100


def test_pairs_of_columns_are_counted_alike_in_shared_scans_and_their_own(monkeypatch):
    rows = [[cell if cell != "y" else None for cell in row] for row in noisy(9, seed=3)[1]]
    found = []
    for rows_worth_a_scan in (0, 10**9):
        monkeypatch.setattr("sqlmine.clusters.pairs._ROWS_WORTH_A_SCAN", rows_worth_a_scan)
        clusters = sqlmine.cactus("t", con=connection_with(rows), keep="all")
        (step,) = (step for step in clusters.steps if step.name == "dense_pairs")
        assert ("unnest" in step.sql) == bool(rows_worth_a_scan)
        found.append((step.rows, clusters.relation.fetchall()))
    assert found[0] == found[1]
    assert found[0][1]


def test_stirr_multiplies_the_weights_of_many_columns_in_groups():
    _, rows = noisy(43, seed=1, kept=0.9)
    con = connection_with(rows)
    before, after = (
        sqlmine.stirr("t", con=con, combiner="product", basins=1, max_iterations=iterations)
        for iterations in (1, 2)
    )
    assert largest_statement(after, " * ") < 10 * 43
    old, new = ({(a, v): w for a, v, _, w in each.relation.fetchall()} for each in (before, after))
    for column in (0, 20, 42):
        given = Counter()
        for row in rows:
            others = (old[f"c{at}", value] for at, value in enumerate(row) if at != column)
            given[f"c{column}", row[column]] += math.prod(others)
        blend = {key: w / math.hypot(*given.values()) + old[key] / 4 for key, w in given.items()}
        for key, weight in blend.items():
            assert new[key] == pytest.approx(weight / math.hypot(*blend.values()), abs=1e-4)


def test_the_limit_on_candidates_decides_where_the_best_search_narrows():
    source = sqlmine.Query(sqlmine.generate.clusters(400, attributes=6, domain=4, planted=0).sql)
    options = {"alpha": 1, "significance": 1, "min_share": 0}
    every = regions(sqlmine.cactus(source, keep="all", kappa=4, **options))
    whole = sqlmine.cactus(source, **options)
    narrow = sqlmine.cactus(source, limits=sqlmine.Limits(candidates=100_000), **options)
    assert not whole.notes
    assert "most promising" in narrow.notes[0]
    assert regions(narrow)
    assert all(is_part_of_any(region, every) for region in regions(narrow))
