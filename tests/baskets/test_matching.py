"""One rule matches values for recount, recommend, compare, assign, named items and taxonomies."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Clusters, Error, Query, Rules, apriori

SAME = [
    ("true", "'True'"),
    ("'TRUE'", "'true'"),
    ("1", "'1.0'"),
    ("'1.0'", "1"),
    ("'2.50'", "'2.5'"),
    ("2.50", "2.5::double"),
    ("0.1::float", "0.1::double"),
    ("1e-7", "'1e-07'"),
    ("'tea '", "'tea'"),
    ("'tea'", "' tea'"),
    ("date '2024-01-31'", "'2024-01-31T00:00:00'"),
    ("timestamp '2024-01-31'", "date '2024-01-31'"),
    ("'2024-01-31 10:00:00.50'", "'2024-01-31T10:00:00.5'"),
    ("timestamptz '2024-01-31 10:00:00+00'", "'2024-01-31T05:00:00-05:00'"),
    ("timestamp '2024-01-31 10:00:00'", "timestamptz '2024-01-31 10:00:00+00'"),
]
DIFFERENT = [
    ("7", "'007'"),
    ("'007'", "7::double"),
    ("'10'", "'1'"),
    ("'12000'", "'12E3'"),
    ("2.50", "'2.504'"),
    ("date '2024-01-31'", "'2024-01-31 10:00:00'"),
    ("'Tea'", "'tea'"),
    ("'9007199254740993'", "'9007199254740992.0'"),
]


def rows(result, columns="*"):
    return result.relation.select(columns).fetchall()


def table(value):
    """Twenty rows have the value and x; twenty have neither."""
    return Query(
        f"select i, if(i < 20, {value}, null) as v, if(i < 20, 'x', 'y') as w, "
        "if(i < 20, 'x', 'y') as u from range(40) as ids (i)"
    )


def rules_of(baskets):
    return apriori(baskets, min_count=2).rules(min_confidence=1)


@pytest.mark.parametrize(("mined", "seen"), SAME + DIFFERENT)
def test_every_use_agrees_on_what_matches(mined, seen, con):
    con.execute("set timezone = 'Asia/Tokyo'")
    count = 20 * ((mined, seen) in SAME)
    one, other = table(mined), table(seen)

    def columns(source, names=("v", "w"), **options):
        return Baskets.from_columns(source, names, con=con, **options)

    rules = rules_of(columns(one))
    assert rows(rules.recount(columns(other)), "count") == [(count,)] * 2
    assert len(rules.recommend(columns(other, ["v"]))) == count
    compared = sqlmine.compare(columns(one), columns(other), min_count=2, min_confidence=1)
    assert rows(compared, "found_in = 'both'") == [(bool(count),)] * (2 if count else 4)

    def segments(source):
        return columns(source, ["w", "u"], by="v", where="i < 20")

    assert rows(rules_of(segments(one)).recount(segments(other)), "count") == [(count,)] * 2
    compared = sqlmine.compare(segments(one), segments(other), min_count=2, min_confidence=1)
    assert rows(compared, "found_in = 'both'") == [(bool(count),)] * (2 if count else 4)

    labelled = sqlmine.cactus(one, ["v", "w", "u"], con=con).assign(other)
    assert rows(labelled, "count(cluster) filter (i < 20)") == [(count,)]

    items = Baskets.from_rows(one, "i", "v", con=con)
    named = Query(f"select {seen} as v, 'c' as category")
    holding = 0 if mined.startswith("'") and seen.startswith("'") else count
    assert len(sqlmine.baskets_with(items, named_column(seen))) == holding
    assert len(apriori(items, min_count=1, include=named_column(seen))) == bool(holding)
    mapped = apriori(items.with_taxonomy(named, "v", "category", at="category"), min_count=1)
    assert rows(mapped, "count") == [(20,)] * bool(count)


def named_column(value):
    return Query(f"select {value}")


def test_a_frame_is_recounted_on_its_own_csv(tmp_path):
    frame = pd.DataFrame(
        {
            "trial": [True, False] * 5,
            "seats": [1, None] * 5,
            "plan": ["basic ", "pro"] * 5,
            "day": [pd.Timestamp(2024, 1, 31)] * 10,
        }
    )
    frame.to_csv(tmp_path / "frame.csv", index=False)
    rules = rules_of(Baskets.from_columns(frame))
    assert rows(rules.recount(Baskets.from_columns(tmp_path / "frame.csv"))) == rows(rules) != []


@pytest.mark.parametrize("ending", ["", "0", "000"])
def test_numbers_match_exactly_where_their_values_are_equal(ending):
    numbers = [
        sign + text for sign in ("", "-") for text in ("1.", "10.", "100.", "0.1", "0.01", "2.5")
    ]
    mined = pd.DataFrame({"items": [[f"{Decimal(text)}", f"is {text}"] for text in numbers]})
    carts = pd.DataFrame({"text": numbers, "items": [[text + ending] for text in numbers]})
    rules = apriori(Baskets.from_lists(mined, "items"), min_count=1).rules(min_confidence=1)
    offers = rules.recommend(Baskets.from_lists(carts, "items", basket="text"))
    assert dict(rows(offers, "text, item")) == {text: f"is {text}" for text in numbers}


def lists(*baskets):
    return Baskets.from_lists(pd.DataFrame({"items": baskets}), "items")


def test_a_code_is_not_respelt_where_the_data_has_the_known_one_too():
    mined, seen = lists(*[["3.1", "x"]] * 2), lists(["3.1", "x"], ["3.10", "x"], ["3.10", "x"])
    assert rows(rules_of(mined).recount(seen), "count") == [(1,)] * 2
    assert rows(rules_of(mined).recommend(lists(["3.1"], ["3.10"])), "basket") == [(1,)]


def test_text_names_only_the_item_with_that_text():
    baskets = lists(["1.10", "12E3", "2.50"])

    def left(exclude):
        found = apriori(baskets, min_count=1, max_length=1, exclude=exclude)
        return [item for (item,) in rows(found, "items[1]")]

    assert left("1.1") == left("12000") == left(12000) == ["1.10", "12E3", "2.50"]
    assert left(["1.1", 2.5]) == ["1.10", "12E3"]


def test_a_small_float_names_a_decimal_item():
    baskets = Baskets.from_lists(Query("select [0.00001, 2] as items"), "items")
    assert len(apriori(baskets, min_count=1, exclude=1e-5)) == 1


def test_scripts_leave_out_the_rule_where_both_sides_are_spelt_alike():
    rules = rules_of(lists(*[["1", "2.5", "tea"]] * 2))
    assert "plain" not in rules.sql
    assert "as plain" not in rules.recount(lists(["2.5", "7", "jam"])).sql
    assert "as plain" in rules.recount(lists(["2.50", "7", "jam"])).sql


@pytest.mark.parametrize(("common", "rare"), [("1.1", "1.10"), ("7", "007"), ("True", "true")])
def test_spellings_that_the_mined_data_kept_apart_stay_apart(common, rare, tmp_path):
    frame = pd.DataFrame({"v": [common] * 5 + [rare], "w": "x", "u": "x"})
    for options in ({"columns": ["v", "w"]}, {"columns": ["w", "u"], "by": "v"}):
        whole = Baskets.from_columns(frame, **options)
        rules = rules_of(whole)
        rules.write(tmp_path / "rules.parquet")
        loaded = Rules.load(tmp_path / "rules.parquet")
        assert rows(loaded.recount(whole)) == rows(rules) != []
        assert set(rows(loaded.recount(Baskets.from_columns(frame[5:], **options)), "count")) == {
            (0,)
        }
        before = Baskets.from_columns(frame[:5], **options)
        compared = sqlmine.compare(before, whole, min_count=2, min_confidence=1)
        assert set(rows(compared, "count_after")) == {(5,)}
    items = Baskets.from_rows(frame.reset_index(), "index", "v")
    assert rows(apriori(items, min_count=1, exclude=rare), "items") == [([common],)]
    taxonomy = pd.DataFrame({"v": [common], "kind": "k"})
    mapped = apriori(items.with_taxonomy(taxonomy, "v", "kind"), min_count=1)
    assert mapped.unmapped.fetchall() == [(rare,)]


def test_an_unknown_segment_is_not_the_segment_null():
    mined = Query("select null::date as day, ['a', 'b'] as items from range(2)")
    seen = Query("select unnest(['soon', null]) as day, ['a', 'b'] as items")
    rules = rules_of(Baskets.from_lists(mined, "items", by="day"))
    assert rows(rules.recount(Baskets.from_lists(seen, "items", by="day")), "count") == [(1,)] * 2


def test_compare_meets_items_of_two_types_and_keeps_new_ones():
    before = Baskets.from_lists(Query("select [1, 2] as items"), "items")
    after = Baskets.from_lists(Query("select ['1.0', 'new'] as items"), "items")
    compared = sqlmine.compare(before, after, min_count=1, min_confidence=1)
    assert sorted(rows(compared, "antecedent[1], consequent[1], count_before, count_after")) == [
        ("1", "2", 1, 0),
        ("1", "new", 0, 1),
        ("2", "1", 1, 0),
        ("new", "1", 0, 1),
    ]


def test_a_respelt_item_is_never_mined_with_its_own_category():
    def period(item, aisle):
        baskets = Baskets.from_lists(Query(f"select ['{item}', 'b'] as items"), "items")
        return baskets.with_taxonomy(Query(f"select 2.5 as i, '{aisle}' as aisle"), "i", "aisle")

    compared = sqlmine.compare(
        period("2.5", "1"), period("2.50", "1.0"), min_count=1, min_confidence=1
    )
    assert rows(compared, "found_in") == [("both",)] * 4


HOURS = """
    select to_timestamp(1730500000 + i * 600) as seen, to_timestamp(1730611800 + i // 720 * 3600) as shift,
        i // 720 as half
    from range(1440) as ids (i)
"""


@pytest.mark.parametrize(
    "setting",
    ["timezone = 'America/New_York'", "timezone = 'Asia/Kolkata'", "calendar = 'japanese'"],
)
def test_times_do_not_depend_on_the_session(setting, con, tmp_path):
    con.execute(f"set timezone = 'UTC'; create table t as {HOURS}")
    baskets = Baskets.from_columns("t", bins=2, con=con)
    found, rules = sqlmine.cactus("t", bins=2, con=con), rules_of(baskets)
    found.write(tmp_path / "clusters.parquet")
    rules.write(tmp_path / "rules.parquet")
    con.execute(f"set {setting}; copy t to '{tmp_path / 't.csv'}'")
    assert rows(sqlmine.cactus("t", bins=2, con=con)) == rows(found)
    assert rows(rules_of(baskets)) == rows(rules)
    for (predicate,) in rows(found, "predicate"):
        assert con.sql(f"select count(*) from t where {predicate}").fetchall() == [(720,)]
    for source in ("t", tmp_path / "t.csv"):
        labelled = Clusters.load(tmp_path / "clusters.parquet", con=con).assign(source)
        assert rows(labelled, "count(cluster)") == [(1440,)]
        loaded = Rules.load(tmp_path / "rules.parquet", con=con)
        assert rows(loaded.recount(Baskets.from_columns(source))) == rows(rules)


@pytest.mark.slow
def test_spark_matches_and_bins_as_duckdb_does(spark, con, tmp_path):
    con.execute(
        f"copy (select *, half * 2.5 as price from ({HOURS})) to '{tmp_path / 't.parquet'}'"
    )
    con.execute(f"""
        set timezone = 'Asia/Kolkata';
        copy (select * replace (price::text || '0' as price, seen::text as seen, shift::text as shift)
            from '{tmp_path / "t.parquet"}') to '{tmp_path / "text.parquet"}'
    """)
    mined, text = tmp_path / "t.parquet", tmp_path / "text.parquet"
    expected = sqlmine.cactus(mined, bins=2, con=con)
    rules = rules_of(Baskets.from_columns(mined, ["shift", "price"], con=con))
    rules.write(tmp_path / "rules.parquet")
    zone = spark.conf.get("spark.sql.session.timeZone")
    spark.conf.set("spark.sql.session.timeZone", "America/New_York")
    try:
        with (
            sqlmine.cactus(mined, bins=2, con=spark) as found,
            found.assign(text) as labelled,
            Rules.load(tmp_path / "rules.parquet", con=spark) as loaded,
            loaded.recount(Baskets.from_columns(text, ["shift", "price"])) as counted,
            sqlmine.baskets_with(
                Baskets.from_rows(mined, "seen", "price", con=spark), spark.sql("select '2.50'")
            ) as holders,
        ):
            clusters = found.relation.collect()
            assert [(row.region,) for row in clusters] == rows(expected, "region")
            for row in clusters:
                assert spark.read.parquet(str(mined)).where(row.predicate).count() == 720
            assert labelled.relation.where("cluster is not null").count() == 1440
            assert [row["count"] for row in counted.relation.collect()] == [720] * 4
            assert len(holders) == 720
    finally:
        spark.conf.set("spark.sql.session.timeZone", zone)


NAMES = ["gas", "oil"]
COLLECTIONS = {
    "relation": lambda con: con.sql("from fuel"),
    "query": lambda con: Query("from fuel"),
    "pandas": lambda con: pd.DataFrame({"product": [*NAMES, None]}),
    "series": lambda con: pd.Series([*NAMES, None]),
    "nullable": lambda con: pd.array([*NAMES, None], dtype="string"),
    "numpy": lambda con: np.array(NAMES),
    "polars": lambda con: pl.DataFrame({"product": NAMES}),
    "lazy": lambda con: pl.LazyFrame({"product": NAMES}),
    "polars series": lambda con: pl.Series([*NAMES, None]),
    "arrow": lambda con: pa.table({"product": NAMES}),
    "batch": lambda con: pa.record_batch({"product": NAMES}),
    "reader": lambda con: pa.table({"product": NAMES}).to_reader(),
    "array": lambda con: pa.array([*NAMES, None]),
    "chunks": lambda con: pa.chunked_array([NAMES]),
    "generator": lambda con: (name for name in NAMES),
    "keys": lambda con: dict.fromkeys(NAMES).keys(),
}


@pytest.fixture
def shop(con):
    con.execute("""
        create table fuel as select unnest(['oil', 'gas', 'oil', null]) as product;
        create table t as from (values
            ('gas', ['gas', 'oil', 'tea']), ('oil', ['gas', 'oil']), ('tea', ['gas', 'oil', 'jam'])
        ) t(store, items)
    """)
    return Baskets.from_lists("t", "items", con=con)


@pytest.mark.parametrize("kind", COLLECTIONS)
def test_one_column_of_anything_is_a_list_of_items(kind, shop, con):
    def agree(call):
        found, expected = call(COLLECTIONS[kind](con)), call(NAMES)
        assert (rows(found), found.settings) == (rows(expected), expected.settings)
        assert len(found)

    itemsets = apriori(shop, min_count=1)
    agree(lambda items: apriori(shop, min_count=1, include=items))
    agree(lambda items: apriori(shop, min_count=1, exclude=items))
    agree(lambda items: itemsets.rules(min_confidence=0, antecedent=items))
    agree(lambda items: itemsets.rules(min_confidence=0, consequent=items))
    agree(itemsets.baskets_with)
    agree(lambda items: itemsets.rules(min_confidence=0).baskets_with(items, "tea"))
    stores = Baskets.from_lists("t", "items", by="store", con=con)
    held = sqlmine.baskets_with(stores, "gas", segment={"store": COLLECTIONS[kind](con)})
    assert rows(held, "store") == [("gas",), ("oil",)]


def test_a_file_and_a_result_of_one_column_are_lists_of_items(shop, tmp_path):
    (tmp_path / "fuel.csv").write_text("product\ngas\noil\n")
    found = apriori(shop, min_count=1, exclude=tmp_path / "fuel.csv")
    assert rows(found, "items") == [(["jam"],), (["tea"],)]
    with pytest.raises(Error, match="not 4 columns"):
        apriori(shop, min_count=1, exclude=found)
    with pytest.raises(Error, match="dry run reads no rows"):
        apriori(shop, min_count=1, max_length=2, dry_run=True, exclude=Query("from fuel"))


@pytest.mark.parametrize(
    "given",
    [
        {"gas": 1},
        [["gas"]],
        [("gas",)],
        [Query("from fuel")],
        object(),
        len,
        np.array([["gas", "oil"]]),
        pd.DataFrame({"a": ["gas"], "b": ["oil"]}),
        pl.Series([["gas"]]),
        Query("select ['gas']"),
    ],
    ids=lambda given: type(given).__name__,
)
def test_what_is_not_plainly_items_is_refused(given, shop, con):
    stores = Baskets.from_lists("t", "items", by="store", con=con)
    for name, call in {
        "exclude": lambda: apriori(shop, min_count=1, exclude=given),
        "consequent": lambda: apriori(shop, min_count=3).rules(min_confidence=0, consequent=given),
        "items": lambda: sqlmine.baskets_with(shop, given),
        "segment": lambda: sqlmine.baskets_with(stores, "gas", segment={"store": given}),
    }.items():
        with pytest.raises(Error, match=f"{name} must be one value, a flat list"):
            call()


def test_two_names_for_one_item_are_one_item():
    baskets = Baskets.from_lists(Query("select [1, 2] as items"), "items")
    assert rows(apriori(baskets, min_count=1, include=[1, "1.0"]), "items") == [([1],), ([1, 2],)]
    assert len(sqlmine.baskets_with(baskets, [1, "1.0"])) == 1


def test_named_items_are_inputs_that_write_spares(shop, con, tmp_path):
    found = apriori(shop, min_count=1, exclude=con.sql("from fuel"))
    with pytest.raises(Error, match="fuel"):
        found.write(table="fuel", replace=True)
    file = tmp_path / "fuel.parquet"
    pl.DataFrame({"product": NAMES}).write_parquet(file)
    for named in (con.read_parquet(str(file)), pl.scan_parquet(file)):
        with pytest.raises(Error, match="fuel"):
            apriori(shop, min_count=1, exclude=named).write(file)


def test_a_relation_that_fails_says_that_the_transaction_is_lost(shop, con):
    con.execute("begin")
    with pytest.raises(Error, match="transaction"):
        apriori(shop, min_count=1, exclude=con.sql("select product::int from fuel"))
    con.execute("rollback")


def test_a_dry_run_takes_items_from_a_frame_but_not_from_the_database(shop, con):
    dry = {"min_count": 1, "max_length": 2, "dry_run": True}
    assert "'oil'" in apriori(shop, exclude=pd.DataFrame({"product": NAMES}), **dry).sql
    with pytest.raises(Error, match="dry run reads no rows"):
        apriori(shop, exclude=con.sql("from fuel"), **dry)


def test_unmapped_items_can_be_excluded():
    baskets = lists(["a", "b"])
    mapped = baskets.with_taxonomy(pd.DataFrame({"i": ["a"], "kind": "k"}), "i", "kind")
    found = apriori(mapped, min_count=1)
    assert rows(apriori(baskets, min_count=1, exclude=found.unmapped), "items") == [(["a"],)]


def test_a_note_names_the_column_that_shares_no_value(tmp_path):
    frame = pd.DataFrame({"wait": pd.to_timedelta([1, 2] * 5, unit="h"), "plan": ["a", "b"] * 5})
    frame.to_csv(tmp_path / "frame.csv", index=False)
    rules = rules_of(Baskets.from_columns(frame))
    (note,) = rules.recount(Baskets.from_columns(tmp_path / "frame.csv")).notes
    assert 'share no value of "wait" with' in note
    assert not rules.recount(Baskets.from_columns(frame)).notes
