"""Tables in which dozens of noisy columns follow the same segments."""

import random

import duckdb
from cluster_helpers import connection_with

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
    assert any("leave out 28 columns" in note for note in found.notes)
    labels = found.assign("t", nearest=True).relation.select("cluster").fetchall()
    assert len(set(zip(segments, labels, strict=True))) == 2
    assert con.execute(found.sql).fetchall() == found.relation.fetchall()


def test_more_noise_leaves_fewer_columns():
    found = sqlmine.cactus("t", con=connection_with(noisy(24, seed=1, kept=0.6)[1]))
    assert found.relation.select("cardinality(region)").fetchall() == [(6,), (6,)]


def test_columns_that_were_named_are_all_used():
    _, rows = noisy(36, seed=1)
    found = sqlmine.cactus("t", [f"c{at}" for at in range(36)], con=connection_with(rows))
    assert not any("leave out" in note for note in found.notes)


def test_each_group_of_columns_keeps_its_segments():
    rows = [[*a, *b] for a, b in zip(noisy(30, seed=1)[1], noisy(30, seed=2)[1], strict=True)]
    assert len(sqlmine.cactus("t", con=connection_with(rows))) == 4


def test_wide_regions_that_hold_their_rows_stay_whole():
    con = duckdb.connect()
    con.execute(f"create table t as select {', '.join(['i % 2'] * 20)} from range(60) t(i)")
    found = sqlmine.cactus("t", con=con)
    assert found.relation.select("cardinality(region)").fetchall() == [(20,), (20,)]
