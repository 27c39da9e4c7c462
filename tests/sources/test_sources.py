"""What a source holds reaches the miners as it is: every row, every name, every value."""

import json
import math

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import baskets_of, counts, records, words

NAN = math.nan
LINES = pa.table({"k": [1, 1, 2], "item": ["a", "b", "a"]})


def singles(baskets):
    found = counts(apriori(baskets, min_count=1, max_length=1))
    return {item: count for (item,), count in found.items()}


def json_file(folder, rows, name="rows.jsonl"):
    (folder / name).write_text("\n".join(map(json.dumps, rows)))
    return folder / name


UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"


@pytest.mark.parametrize(
    "values",
    [
        ["10:30", "10:30:00"],
        [UUID, UUID.upper()],
        ["2026-01-05T10:00:00Z", "2026-01-05T11:00:00+01:00"],
        ["2026-01-05", "2026-1-5"],
    ],
)
def test_json_text_stays_text(tmp_path, values):
    file = json_file(
        tmp_path, [{"k": 1, "one": v, "many": [v], "time": {"time": v}} for v in values]
    )
    apart = dict.fromkeys(values, 1)
    assert singles(Baskets.from_rows(file, "k", "one")) == apart
    assert singles(Baskets.from_lists(file, "many")) == apart
    assert singles(Baskets.from_rows(file, "one", "k")) == {1: 2}
    assert len(apriori(Baskets.from_rows(file, "k", "time"), min_count=1, max_length=1)) == 2


def test_json_numbers_are_not_rounded_together(tmp_path):
    file = json_file(tmp_path, [{"k": 10**30 + at, "item": 1} for at in (1, 2)])
    with pytest.raises(sqlmine.Error, match="too many digits"):
        singles(Baskets.from_rows(file, "k", "item"))
    json_file(tmp_path, [{"k": 1, "item": 1}])
    script = apriori(
        Baskets.from_rows(file, "k", "item"), min_count=1, max_length=1, dry_run=True
    ).sql
    json_file(tmp_path, [{"k": 1, "item": 1.2}])
    with pytest.raises(duckdb.Error, match="whole numbers"):
        duckdb.connect().execute(script)


class Once:
    def __init__(self, table):
        self.tables = [table]

    def __arrow_c_stream__(self, requested_schema=None):
        return self.tables.pop().__arrow_c_stream__()


class Drains:
    def __init__(self, table):
        self.reader = table.to_reader()

    def __arrow_c_stream__(self, requested_schema=None):
        return self.reader.__arrow_c_stream__()


def scanner(table):
    return ds.Scanner.from_batches(table.to_reader())


@pytest.mark.parametrize("stream", [Once, Drains, pa.Table.to_reader, scanner])
def test_a_stream_is_read_once_and_then_refused(stream):
    def lines(**options):
        return Baskets.from_rows(stream(LINES), "k", "item", **options)

    found = apriori(lines(), min_count=1)
    assert words(found) == {"a": 2, "b": 1, "ab": 1}
    assert words(apriori(lines(where="k > 1"), min_count=1)) == {"a": 1}
    assert len(apriori(lines(where="k > 2"), min_count=1)) == 0
    rules = found.rules(min_confidence=0.5)
    assert [row["count"] for row in records(rules.recount(lines()))] == [1, 1]
    with pytest.raises(sqlmine.Error, match=r"only once|already scanned"):
        found.baskets_with(["a"])
    twice = lines()
    with pytest.raises(sqlmine.Error, match=r"only once|already scanned"):
        sqlmine.compare(twice, twice, min_count=1, min_confidence=0.5)


def test_the_rest_of_a_stream_is_not_taken_for_all_of_it():
    class Batches:
        batches = iter([*LINES.to_batches(), None, *LINES.to_batches()])

        def __arrow_c_stream__(self, requested_schema=None):
            return pa.RecordBatchReader.from_batches(
                LINES.schema, self.batches
            ).__arrow_c_stream__()

    baskets = Baskets.from_rows(Batches(), "k", "item")
    with pytest.raises(sqlmine.Error):
        singles(baskets)
    with pytest.raises(sqlmine.Error, match="read in part"):
        singles(baskets)


@pytest.fixture(params=["arrow", "parquet", "query"])
def floats(request, tmp_path):
    table = pa.table(
        {
            "k": [1, 2, 3],
            "x": [1.0, NAN, 1.0],
            "zero": pa.array([0.0, NAN, 0.0], pa.float32()),
            "many": [[1.0, NAN], [NAN], [1.0]],
        }
    )
    pq.write_table(table, file := tmp_path / "floats.parquet")
    return {"arrow": table, "parquet": file, "query": sqlmine.Query(f"from '{file}'")}[
        request.param
    ]


def test_nan_is_missing_in_every_role(floats):
    assert singles(Baskets.from_flags(floats, ["x", "zero"])) == {"x": 2}
    assert singles(Baskets.from_rows(floats, "k", "x")) == {1.0: 2}
    assert singles(Baskets.from_rows(floats, "x", "k")) == {1: 1, 3: 1}
    assert singles(Baskets.from_lists(floats, "many")) == {1.0: 2}
    assert singles(Baskets.from_columns(floats, ["x", "zero"])) == {"x=1": 2, "zero=0": 2}
    segments = apriori(Baskets.from_columns(floats, "k", by="zero"), min_count=1)
    assert {row["zero"] for row in records(segments)} == {0.0, None}
    valued = apriori(Baskets.from_columns(floats, "k", value="x"), min_count=1)
    assert [row["value"] for row in records(valued)] == [1, 0, 1]
    with pytest.raises(sqlmine.Error, match="weight is unusable in 1 "):
        singles(Baskets.from_columns(floats, "k", weight="x"))


def test_nan_is_no_value_of_a_cluster():
    rows = {"a": [NAN] * 50 + [1.0] * 50, "b": ["p"] * 50 + ["q"] * 50}
    clusters = records(sqlmine.cactus(pa.table(rows), ["a", "b"]))
    missing = records(sqlmine.cactus(pa.table(rows | {"a": [None] * 50 + [1.0] * 50}), ["a", "b"]))
    assert clusters == missing


def test_nan_in_a_text_file_adds_no_value(tmp_path):
    (tmp_path / "a.csv").write_text("k,item,paid\n1,nan,NaN\n2,nan,2\n")
    found = apriori(Baskets.from_rows(tmp_path / "a.csv", "k", "item", value="paid"), min_count=1)
    assert [(row["items"], row["value"]) for row in records(found)] == [(["nan"], 2)]


def test_keys_that_by_splits_are_counted():
    lines = pa.table(
        {
            "k": [1, 1, 1, 2, 2, 3, 3],
            "item": list("abcabab"),
            "coupon": ["x", "y", "z", "x", None, "x", "x"],
            "store": [1, 1, 1, 2, 2, None, None],
        }
    )
    (note,) = apriori(
        Baskets.from_rows(lines, "k", "item", by=["coupon", "store"]), min_count=1
    ).notes
    assert note.startswith('Split 2 basket keys whose rows differ in "coupon"')
    assert apriori(Baskets.from_rows(lines, "k", "item", by="store"), min_count=1).notes == []


TEAS = {"Tea": [1, 1, 1], "tea": [1, 0, 0], "tea_1": [1, 1, 0]}


@pytest.mark.parametrize(
    "frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table, lambda t: pa.table(t).to_reader()]
)
def test_a_frame_keeps_names_that_differ_in_case(frame):
    assert singles(Baskets.from_flags(frame(TEAS))) == {"Tea": 3, "tea": 1, "tea_1": 2}
    assert singles(Baskets.from_columns(frame(TEAS), "tea")) == {"tea=0": 2, "tea=1": 1}
    with pytest.raises(sqlmine.Error, match='both "Tea" and "tea"'):
        singles(Baskets.from_flags(frame(TEAS), "TEA"))
    with pytest.raises(sqlmine.Error, match="letter case"):
        singles(Baskets.from_flags(frame(TEAS), where="tea = 1"))


def test_a_query_keeps_names_that_differ_in_case():
    query = sqlmine.Query('select 1 as "Tea", 1 as tea')
    assert singles(Baskets.from_flags(query)) == {"Tea": 1, "tea": 1}


def test_files_with_names_that_differ_in_case_are_refused(tmp_path):
    pq.write_table(pa.table(TEAS), tmp_path / "teas.parquet")
    json_file(tmp_path, [{"Tea": 1}], "one.json")
    json_file(tmp_path, [{"tea": 1}], "two.json")
    rows = json_file(tmp_path, [{"Tea": 1, "tea": 0}])
    for source in (tmp_path / "teas.parquet", rows, tmp_path / "*.json"):
        with pytest.raises(sqlmine.Error, match="cannot tell apart"):
            singles(Baskets.from_flags(source))
    pq.write_table(pa.table(TEAS).drop_columns("tea"), tmp_path / "teas.parquet")
    assert singles(Baskets.from_flags(tmp_path / "teas.parquet")) == {"Tea": 3, "tea_1": 2}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("items", [["a", "b"], [1, 2]])
def test_an_empty_cart_gets_no_recommendation(frame, items):
    rules = apriori(baskets_of([items]), min_count=1).rules(min_confidence=1)
    for cart in (
        Baskets.from_lists(frame({"items": [[]]}), "items"),
        Baskets.from_lists(frame({"items": [None]}), "items"),
        Baskets.from_lists(frame({"items": []}), "items"),
        Baskets.from_rows(frame({"k": [], "item": []}), "k", "item"),
        Baskets.from_rows(frame({"k": [1], "item": [None]}), "k", "item"),
    ):
        assert len(rules.recommend(cart)) == len(apriori(cart, min_count=1)) == 0


def test_a_column_of_nulls_fits_every_role(tmp_path):
    rows = [{"a": 1, "none": None}]
    for source in (pa.Table.from_pylist(rows), json_file(tmp_path, rows)):
        assert singles(Baskets.from_flags(source)) == {"a": 1}
        assert singles(Baskets.from_columns(source)) == {"a=1": 1}
        assert singles(Baskets.from_columns(source, by="none")) == {"a=1": 1}
        assert singles(Baskets.from_columns(source, value="none")) == {"a=1": 1}
        assert singles(Baskets.from_lists(source, "none")) == {}
        assert singles(Baskets.from_lists(source, "none", sep=",")) == {}


@pytest.mark.parametrize(("usual", "odd"), [(7, "007"), (1, 1.4), ([7], ["007"]), (0.5, "0.50")])
def test_python_objects_are_not_cast_to_fit_a_sample(usual, odd):
    def baskets(values):
        frame = pd.DataFrame({"k": range(5000), "item": pd.Series(values, dtype=object)})
        if isinstance(usual, list):
            return Baskets.from_lists(frame, "item")
        return Baskets.from_rows(frame, "k", "item")

    assert list(singles(baskets([usual] * 4999 + [None])).values()) == [4999]
    with pytest.raises(sqlmine.Error, match=r'"item" .* mixes Python types'):
        singles(baskets([usual] * 2501 + [odd] + [usual] * 2498))


def test_large_python_integers_are_not_rounded_among_floats():
    frame = pd.DataFrame({"k": 1, "item": pd.Series([2**60 + 1, 2**60 + 2, 0.5], dtype=object)})
    with pytest.raises(sqlmine.Error, match="mixes Python types"):
        singles(Baskets.from_rows(frame, "k", "item"))


def test_a_relation_with_a_renamed_column_is_refused(con):
    with pytest.raises(sqlmine.Error, match="letter case"):
        singles(Baskets.from_flags(con.from_df(pd.DataFrame({"Tea": [1], "tea": [1]})), con=con))
    numbered = con.from_df(pd.DataFrame({"tea": [1], "tea_1": [1]}))
    assert singles(Baskets.from_flags(numbered, con=con)) == {"tea": 1, "tea_1": 1}


def test_json_times_are_not_ranked_as_text(tmp_path):
    times = {"a": "2024-01-05T10:00:00Z", "b": "2024-01-06T10:00:00Z"}
    file = json_file(tmp_path, [{"k": 1, "item": item, "d": d} for item, d in times.items()])
    assert singles(Baskets.from_rows(file, "k", "item", where="d >= '2024-01-06'")) == {"b": 1}
    with pytest.raises(sqlmine.Error, match=r'"d" holds "2024-01-05T10:00:00Z".*try_cast'):
        singles(Baskets.from_rows(file, "k", "item", where="d >= '2024-01-05 12:00'"))
