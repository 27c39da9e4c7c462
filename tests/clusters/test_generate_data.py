"""Synthetic data: its seeds, its sizes, and the structure planted in it."""

import pytest

from sqlmine import Error, generate


@pytest.mark.parametrize("make", [generate.clusters, generate.baskets])
def test_a_seed_fixes_the_rows(make, con):
    rows = make(500, seed=1).relation.fetchall()
    con.execute("set threads = 1")
    assert make(500, seed=1, con=con).relation.fetchall() == rows
    assert make(500, seed=2).relation.fetchall() != rows


def test_each_cluster_adds_its_share_of_rows():
    planted = [[range(2, 8, 2), None, [9, 1]], [[5]]]
    rows = generate.clusters(2_000, attributes=3, domain=10, planted=planted).relation.fetchall()
    assert len(rows) == 2_200
    sides = [
        [set(side) for side in zip(*part, strict=True)]
        for part in (rows[:2000], rows[2000:2100], rows[2100:])
    ]
    every = set(range(10))
    assert sides == [[every] * 3, [{2, 4, 6}, every, {1, 9}], [{5}, every, every]]


def test_baskets_have_the_asked_size_and_recurring_patterns(con):
    generate.baskets(20_000, items=500, length=8, patterns=100, con=con).write(table="b")
    [(baskets, rows, different, highest)] = con.execute(
        "select count(distinct basket), count(*), count(distinct (basket, item)), max(item) from b"
    ).fetchall()
    assert (baskets, different) == (20_000, rows)
    assert rows / baskets == pytest.approx(8, rel=0.15)
    assert highest < 500
    [(together, expected)] = con.execute(
        "with n as (select item, count(*) as n from b group by item), p as (select x.item as i, "
        "y.item as j, count(*) as n from b x join b y on x.basket = y.basket and x.item < y.item "
        "group by all) select p.n, u.n * v.n / 20000 from p join n u on u.item = i "
        "join n v on v.item = j order by 1 desc limit 1"
    ).fetchall()
    assert together > 3 * expected


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (generate.clusters, {"planted": 11}, "planted must be at most 10"),
        (generate.clusters, {"planted": [[[100]]]}, "at most 99"),
        (generate.clusters, {"planted": [[[1]] * 11]}, "at most 10 sides"),
        (generate.clusters, {"rows": 0}, "rows must be"),
        (generate.baskets, {"length": 2}, "too short"),
        (generate.baskets, {"seed": -1}, "seed must be"),
    ],
)
def test_bad_arguments(make, options, message):
    with pytest.raises(Error, match=message):
        make(**options)
