"""Wherever columns are listed, a pattern stands for those that fit it."""

import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import item_counts, records


@pytest.fixture
def shop(con):
    con.execute("""create table shop as
        select i // 2 as key_day, i % 2 as key_till, 'tea' as item, i % 2 as q_tea, 1 as "q_[jam]",
            'w' || i % 2 as who, 'x' || i % 2 as "why?", 'y' as why2, 2 as q_weight
        from range(40) as numbers (i)""")
    return {"source": "shop", "con": con}


def test_a_pattern_ignores_letter_case_and_passes_over_other_roles(shop):
    flags = Baskets.from_flags(**shop, columns="Q_*", weight="q_weight")
    assert item_counts(flags) == {"q_tea": 20, "q_[jam]": 40}


def test_a_bracket_is_no_wildcard(shop):
    assert item_counts(Baskets.from_flags(**shop, columns="*[jam]")) == {"q_[jam]": 40}


def test_a_column_of_that_very_name_comes_first(shop):
    assert set(item_counts(Baskets.from_columns(**shop, columns="why?"))) == {"why?=x0", "why?=x1"}
    assert set(item_counts(Baskets.from_columns(**shop, columns="w??"))) == {"who=w0", "who=w1"}


def test_a_column_that_is_listed_twice_over_is_read_once(shop):
    found = apriori(
        Baskets.from_rows(**shop, basket="key*", item="item", by=["wh*", "who"]), min_count=1
    )
    assert list(records(found)[0])[:3] == ["why?", "why2", "who"]


def test_keys_and_attributes(shop):
    baskets = Baskets.from_rows(**shop, basket="key_*", item="item", attributes="*o")
    assert item_counts(baskets) == {"tea": 40, "who=w0": 20, "who=w1": 20}


def test_bins(shop):
    baskets = Baskets.from_columns(**shop, columns="*day", bins={"*day": 2})
    assert list(item_counts(baskets).values()) == [20, 20]


def test_plain_sql(shop, con):
    found = apriori(
        Baskets.from_rows(**shop, basket="key_*", item="item"), min_count=1, max_length=1
    )
    ((item, count, _),) = con.execute(found.plain_sql()).fetchall()
    assert (item, count) == ("tea", 40)


@pytest.mark.parametrize(("at", "items"), [(None, 3), ("level_2", 1)])
def test_levels_of_a_taxonomy(shop, at, items):
    tree = sqlmine.Query("select 'tea' as item, 'hot' as level_1, 'drink' as level_2")
    baskets = Baskets.from_rows(**shop, basket="key_*", item="item")
    assert len(item_counts(baskets.with_taxonomy(tree, "item", "level_*", at=at))) == items


@pytest.mark.parametrize("find", [sqlmine.cactus, sqlmine.segment, sqlmine.stirr])
def test_clusters(shop, find):
    named = find(**shop, columns=["q_tea", "who"])
    assert records(find(**shop, columns=["q_t*", "wh?"])) == records(named) != []


def test_a_pattern_that_fits_nothing_is_an_error(shop):
    with pytest.raises(sqlmine.Error, match=r'No column "slot\*"'):
        item_counts(Baskets.from_flags(**shop, columns="slot*"))
