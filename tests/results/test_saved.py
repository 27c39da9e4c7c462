"""What is saved comes back the same, and holds nothing that the result does not show."""

import csv
import json
import re
from collections import Counter

import pytest

import sqlmine
from sqlmine import Baskets, Clusters, Error, Query, Rules, apriori

from making import FIXTURES

FORMAT_1 = FIXTURES / "format_1"
ORDERS = FIXTURES / "orders.csv"
CUSTOMERS = FORMAT_1 / "customers.parquet"
HUGE = Query(
    "select order_id, 1000000000000000000000000000000::hugeint + ascii(product) * 100 "
    f"+ length(product) as product from '{ORDERS}'"
)


def carts(source=ORDERS, **options):
    return Baskets.from_rows(source, "order_id", "product", where="order_id % 20 = 0", **options)


CARTS = {
    "plain": carts(),
    "weighted": carts(by="store"),
    "tested": carts(by="store"),
    "taxonomy": carts().with_taxonomy(
        FIXTURES / "products.csv", "product", ["aisle", "department"]
    ),
    "hugeint": carts(HUGE),
    "binned": Baskets.from_columns(CUSTOMERS, ["trial", "age", "joined"], where="id < 20"),
}


def rows(result):
    return result.relation.fetchall()


def texts(result):
    return result.relation.select("columns(*)::varchar").fetchall()


def recorded(name):
    with (FORMAT_1 / f"{name}.csv").open() as file:
        return [tuple(cell or None for cell in row) for row in csv.reader(file)][1:]


@pytest.mark.parametrize("name", CARTS)
def test_rules_in_format_1_give_the_recommendations_that_they_gave(name, con, tmp_path):
    loaded = Rules.load(FORMAT_1 / f"{name}.parquet", con=con)
    stored = con.sql(f"select * exclude (sqlmine_model) from '{FORMAT_1 / name}.parquet'")
    assert texts(loaded) == stored.select("columns(*)::varchar").fetchall()
    loaded.write(tmp_path / "again.parquet")
    for rules in (loaded, Rules.load(tmp_path / "again.parquet")):
        assert texts(rules.recommend(CARTS[name], top=2)) == recorded(f"{name}_recommended")


@pytest.mark.parametrize("name", ["clusters", "timed_clusters"])
def test_clusters_in_format_1_give_the_labels_that_they_gave(name, con):
    con.execute("set timezone = 'UTC'")
    loaded = Clusters.load(FORMAT_1 / f"{name}.parquet", con=con)
    inside, nearest = (texts(loaded.assign(CUSTOMERS, nearest=near)) for near in (False, True))
    found = [(one[0], one[-1], other[-1]) for one, other in zip(inside, nearest, strict=True)]
    assert found == recorded(f"{name}_labels")


def test_rules_in_format_1_take_no_number_in_text_for_another(con):
    con.execute("create table t as select ['1.1', 'true'] as items")
    apriori(Baskets.from_lists("t", "items", con=con), min_count=1).rules(min_confidence=1).write(
        table="saved"
    )
    con.execute("""update saved set sqlmine_model = '{"kind": "rules", "format": 1, "bins": {}}'""")
    new = Query("from (values (['1.10', 'True']), (['True'])) t(items)")
    counted = Rules.load("saved", con=con).recount(Baskets.from_lists(new, "items"))
    assert sorted(counted.relation.select("antecedent, antecedent_count").fetchall()) == [
        (["1.1"], 0),
        (["true"], 2),
    ]


def rules_over(con, one, other):
    con.execute(
        f"create table t as from (values (1, {one}, {one}), (1, {other}, {one}), (2, {one}, {one}), "
        f"(3, {one}, {other}), (3, {other}, {other})) t(k, i, s)"
    )
    baskets = Baskets.from_rows("t", "k", "i", by=None if "{" in one else "s", con=con)
    return baskets, apriori(baskets, min_count=1).rules(min_confidence=0)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("interval 5 microsecond", "interval '-1 month 3 microseconds'"),
        ("timetz '10:00:00+02'", "timetz '10:00:00-03:30'"),
        ("timestamp_s '2020-01-01'", "timestamp_s '2020-01-01 00:00:01'"),
        ("timestamp_ns '2020-01-01'", "timestamp_ns '2020-01-01 00:00:00.000000001'"),
        ("9::bignum", "10::bignum"),
        ("'101'::bit", "'0101'::bit"),
        ("9::uhugeint", "340282366920938463463374607431768211455::uhugeint"),
        ("{'a b': 1.5, 'c': date '2020-01-01'}", "{'a b': 2.5, 'c': null}"),
    ],
)
def test_items_and_segments_come_back_the_same(one, other, con, tmp_path):
    baskets, rules = rules_over(con, one, other)
    rules.write(tmp_path / "rules.parquet")
    loaded = Rules.load(tmp_path / "rules.parquet", con=con)
    assert (loaded.relation.types, texts(loaded)) == (rules.relation.types, texts(rules))
    assert texts(loaded.recommend(baskets)) == texts(rules.recommend(baskets)) != []


@pytest.mark.parametrize(
    "field", ["{}::hugeint", "to_microseconds({})", "[{}]::int[1]", "({}::text)::enum('2', '1')"]
)
def test_a_type_that_would_change_is_refused_and_a_table_keeps_it(field, con, tmp_path):
    _, rules = rules_over(con, *(f"{{'a': {field.format(number)}}}" for number in (1, 2)))
    with pytest.raises(Error, match='cannot hold the column "antecedent"'):
        rules.write(tmp_path / "rules.parquet")
    assert not list(tmp_path.iterdir())
    rules.write(table="saved")
    assert rows(Rules.load("saved", con=con)) == rows(rules)


@pytest.mark.parametrize("place", ["file", "table"])
def test_an_enum_keeps_its_order_and_not_its_unused_values(place, con, tmp_path):
    con.execute("""
        create type size as enum ('small', 'secret', 'it''s medium', 'large');
        create table t as select 1 as k, i::size as i, s::size as s
        from unnest(['small', 'it''s medium', 'large']) a(i), unnest(['small', 'large']) b(s)
    """)
    mined = Baskets.from_rows("t", "k", "i", by="s", con=con)
    rules = apriori(mined, min_count=1).rules(min_confidence=0)
    target = tmp_path / "rules.parquet" if place == "file" else "saved"
    rules.write(target) if place == "file" else rules.write(table=target)
    loaded = Rules.load(target, con=con)
    cart = Baskets.from_rows("t", "k", "i", by="s", where="i = 'it''s medium'", con=con)
    assert rows(loaded) == rows(rules)
    assert rows(loaded.partners()) == rows(rules.partners())
    assert rows(loaded.recommend(cart)) == rows(rules.recommend(cart))
    assert [row[3] for row in rows(loaded.recommend(cart))] == ["small", "large"] * 2
    stored = con.sql(f"from '{target}'")
    assert "secret" not in str(stored.types) + str(stored.fetchall())


PEOPLE = """
    select ['free', 'pro', 'team'][1 + i % 3] as plan, ['shop', 'web', 'phone'][1 + i % 3] as channel,
        if(i % 3 = 0 and i % 7 < 3 or i % 11 = 0, 'yes', 'no') as student,
        'person' || if(i % 59 = 0, 0, hash(i) % 1200) || '@example.org' as email,
        if(i % 200 = 0, 'rare' || i % 400, 'usual') as diagnosis
    from range(3000) as ids (i)
"""


def test_saved_clusters_hold_no_rare_value(con, tmp_path):
    con.execute(f"create table t as {PEOPLE}")
    found = sqlmine.cactus("t", con=con)
    assert {"email", "diagnosis"} <= set(found.columns)
    found.write(tmp_path / "saved.parquet")
    found.report(tmp_path / "report.html")
    saved = str(con.sql(f"from '{tmp_path / 'saved.parquet'}'").fetchall())
    for text in (saved, found.sql, (tmp_path / "report.html").read_text()):
        assert not re.findall(r"person\d+@|rare\d", text)
    assert "usual" in saved
    assert json.loads(re.search(r'\{"kind.*?\}(?=\'\))', saved)[0])["format"] == 2
    new = Query("select * replace ('other' as channel) from t")
    loaded = Clusters.load(tmp_path / "saved.parquet", con=con)
    labelled = rows(loaded.assign(new, nearest=True))
    assert labelled == rows(found.assign(new, nearest=True))
    assert sorted(Counter((row[0], row[-1]) for row in labelled).values()) == [1000] * 3
    emails = found.profiles.filter("attribute = 'email' and cluster = 1").sum("share").fetchall()
    assert emails == [(pytest.approx(1),)]


def test_addresses_that_repeat_but_tell_nothing_are_not_saved(con, tmp_path):
    con.execute(
        f"create table t as select * replace ('person' || hash(email) % 40 || '@a.org' as email) "
        f"from ({PEOPLE})"
    )
    found = sqlmine.cactus("t", con=con)
    assert "email" in found.columns
    found.write(table="saved")
    assert "@" not in str(con.sql("from saved").fetchall())


def test_the_edges_of_bins_are_nobodys_values(con, tmp_path):
    con.execute("""
        create table t as select i // 50 as half, 5551234567 + i * 7654321 as phone,
            timestamp '2020-01-01 03:04:05.678901' + to_hours(i * 50) as seen
        from range(100) as ids (i)
    """)
    found = sqlmine.cactus("t", con=con, bins={"phone": 2, "seen": 2})
    found.write(table="saved")
    assert len(found) == 2
    saved = str(con.sql("from saved").fetchall())
    for (value,) in con.sql("select unnest([phone::text, seen::text]) from t").fetchall():
        assert value not in saved
        assert value not in found.sql
