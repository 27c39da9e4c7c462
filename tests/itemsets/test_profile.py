"""`profile` against counts made in Python, and its suggestion against mining."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

import sqlmine
from sqlmine import Baskets

from making import FIXTURES

ORDERS = FIXTURES / "orders.csv"


def listed(con, baskets, **options):
    con.execute("create or replace table carts (id int, items int[])")
    con.execute(
        "insert into carts select unnest(?), unnest(?)", [list(range(len(baskets))), baskets]
    )
    return Baskets.from_lists("carts", "items", basket="id", con=con, **options)


def test_figures_and_rows_match_a_direct_count(con):
    chance = random.Random(1)
    baskets = [chance.choices(range(40), range(1, 41), k=chance.randrange(7)) for _ in range(301)]
    found = sqlmine.profile(listed(con, baskets))
    lengths = sorted(len(set(basket)) for basket in baskets)
    counts = Counter(item for basket in baskets for item in set(basket))
    assert (found.baskets, found.items, found.segments) == (301, len(counts), 1)
    assert (found.median_length, found.longest) == (lengths[150], lengths[-1])
    assert found.mean_length == pytest.approx(sum(lengths) / 301)
    assert found.lengths.fetchall() == sorted(Counter(lengths).items())
    rows = found.relation.fetchall()
    assert [row[0] for row in rows] == [0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005]
    for support, min_count, items, mean_length in rows:
        assert min_count == math.ceil(Fraction(str(support)) * 301)
        kept = [count for count in counts.values() if count >= min_count]
        assert (items, mean_length) == (len(kept), pytest.approx(sum(kept) / 301))


def test_giants_are_named_by_key(con):
    found = sqlmine.profile(listed(con, [[1, 2]] * 60 + [list(range(21)), list(range(90))]))
    assert found.giants.fetchall() == [(61, 90), (60, 21)]
    assert "2 giant baskets of over 20 items" in repr(found)


def test_the_suggestion_is_the_lowest_round_support_with_few_itemsets(con):
    chance = random.Random(2)
    baskets = listed(con, [chance.sample(range(16), 10) for _ in range(400)])
    found = sqlmine.profile(baskets)
    at, below = (
        len(sqlmine.apriori(baskets, min_support=support, min_length=2))
        for support in (found.min_support, round(found.min_support - 0.01, 2))
    )
    assert 0 < at <= 1000 < below
    assert f"gives {at:,} itemsets" in repr(found)


@pytest.mark.parametrize(
    ("baskets", "reason"),
    [
        ([[1], [2], [3, 4]], "no two items are together"),
        ([[], []], "no baskets with items"),
        ([list(range(12))] * 9, "tie for the highest count"),
    ],
)
def test_no_suggestion_says_why(con, baskets, reason):
    found = sqlmine.profile(listed(con, baskets))
    assert (found.min_support, found.baskets) == (None, len(baskets))
    assert reason in found.notes[-1]


def test_no_baskets(con):
    found = sqlmine.profile(listed(con, [[1]], where="id > 5"))
    assert (found.baskets, len(found), found.longest) == (0, 0, 0)


@pytest.mark.parametrize(
    "baskets",
    [
        Baskets.from_rows(ORDERS, "order_id", "product", by="store", value="revenue"),
        Baskets.from_columns(ORDERS, ["store", "month", "product"]),
        Baskets.from_lines(FIXTURES / "baskets.txt"),
        Baskets.from_rows(ORDERS, "order_id", "product").with_taxonomy(
            FIXTURES / "products.csv", "product", "aisle"
        ),
    ],
    ids=["segments", "columns", "lines", "taxonomy"],
)
def test_survivors_are_the_frequent_items(baskets):
    found = sqlmine.profile(baskets)
    ((survivors,),) = found.relation.filter("min_support = 0.5").sum("items").fetchall()
    assert survivors == len(sqlmine.apriori(baskets, min_support=0.5, max_length=1))
    assert sqlmine.apriori(baskets, min_support=found.min_support, min_length=2)


def test_the_script_gives_the_same_rows_and_close_frees_everything(con):
    with sqlmine.profile(Baskets.from_rows(ORDERS, "order_id", "product", con=con)) as found:
        assert con.cursor().execute(found.sql).fetchall() == found.relation.fetchall()
    assert con.sql("from duckdb_tables()").fetchall() == []
    with pytest.raises(sqlmine.Error, match="closed"):
        _ = found.giants


def test_command(cli):
    code, out, err = cli(
        "profile", ORDERS, "--basket", "order_id", "--item", "product", "--weight", "sample_weight"
    )
    assert code == 0
    assert "Suggested min_support: 0.0" in out
    assert "counts every basket once" in err
