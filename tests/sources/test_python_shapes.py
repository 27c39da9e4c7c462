"""Baskets as Python holds them: lists of lists, Series, sets, arrays and sparse frames."""

import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import sqlmine
from sqlmine import Baskets, Error, apriori

from making import item_counts, padded_rows, records

LISTS = [["figs", "oats"], ["oats", "figs"], ["soap", "figs", "oats"], ["soap"]]
SHOP = {"figs": 3, "oats": 3, "soap": 2}
ROWS = pd.DataFrame(
    [(10 * at, i) for at, items in enumerate(LISTS) for i in items], columns=["order", "item"]
)
GROUPED = ROWS.groupby("order")["item"]
FLAGS = np.array([[item in items for item in SHOP] for items in LISTS])

SOURCES = {
    "lists": lambda: LISTS,
    "tuples": lambda: tuple(map(tuple, LISTS)),
    "sets": lambda: list(map(set, LISTS)),
    "arrays": lambda: list(map(np.array, LISTS)),
    "a generator": lambda: (items for items in LISTS),
    "values of a dict": lambda: dict(enumerate(LISTS)).values(),
    "an array of lists": lambda: np.array(LISTS, dtype=object),
    "a padded array": lambda: np.array(padded_rows(LISTS)),
    "a Series of lists": lambda: GROUPED.agg(list),
    "a Series of sets": lambda: GROUPED.agg(set),
    "a Series of frozen sets": lambda: GROUPED.agg(frozenset),
    "a Series of tuples": lambda: GROUPED.agg(tuple),
    "a Series of arrays": GROUPED.unique,
    "a Series without names": lambda: pd.Series([*LISTS, None]),
    "a Series of texts": lambda: pd.Series(map(str, LISTS)),
    "a frame of sets": lambda: GROUPED.agg(set).reset_index(),
    "a frame of arrays": lambda: GROUPED.unique().reset_index(),
    "a Polars Series": lambda: pl.Series(LISTS),
    "an Arrow array": lambda: pa.array(LISTS),
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_baskets_in_python(source):
    baskets = Baskets.from_lists(source())
    assert item_counts(baskets) == item_counts(baskets) == SHOP


def test_a_frame_is_left_as_it_was():
    frame = GROUPED.agg(set).reset_index()
    assert item_counts(Baskets.from_lists(frame, "item")) == SHOP
    assert frame["item"][3] == {"soap"}


def test_the_index_of_a_series_names_its_baskets():
    found = sqlmine.baskets_with(Baskets.from_lists(GROUPED.agg(set)), ["soap"])
    assert [row["order"] for row in records(found)] == [20, 30]


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ([[1, np.int64(2)], [2, None, float("nan"), pd.NA], [], None], {1: 1, 2: 2}),
        ([[1, 2.5], [1.0]], {1: 2, 2.5: 1}),
        ([["a", 1], [date(2025, 1, 2), "1"]], {"a": 1, "1": 2, "2025-01-02": 1}),
        ([[2**70, 2**70 + 1]], {str(2**70): 1, str(2**70 + 1): 1}),
        ([[" a", 'b"\n', "é"]], {" a": 1, 'b"\n': 1, "é": 1}),
        ([[], []], {}),
        ([], {}),
    ],
)
def test_types_of_items(lists, expected):
    assert item_counts(Baskets.from_lists(lists)) == expected


def test_a_list_of_texts_with_a_separator():
    assert item_counts(Baskets.from_lists([";".join(items) for items in LISTS], sep=";")) == SHOP


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ([{"order": 1, "item": "figs"}], "Element 1 .* dict"),
        ([["figs"], 7], "Element 2 .* int"),
        ([["figs"], "oats"], "some are text"),
        (["figs", "oats"], "is text and no list"),
        ([[("colour", "red")]], "is a tuple"),
        (np.zeros((2, 2, 2)), "rows and columns"),
        (pd.DataFrame({"a": [["x"]], "b": [["y"]]}), "items="),
    ],
)
def test_what_is_no_list_of_baskets(lists, message):
    with pytest.raises(Error, match=message):
        item_counts(Baskets.from_lists(lists))


def test_only_from_lists_takes_lists():
    with pytest.raises(Error, match="from_lists also takes"):
        item_counts(Baskets.from_flags([[1, 0], [1, 1]]))


def test_lists_need_no_other_library():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['pandas', 'numpy', 'pyarrow', 'polars']));"
        "import sqlmine; print(len(sqlmine.apriori(sqlmine.Baskets.from_lists([[1, 2]]), min_count=1)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"3"


def test_lists_on_spark(spark):
    assert item_counts(Baskets.from_lists(LISTS, con=spark)) == SHOP
    assert item_counts(Baskets.from_lists([[1, 2], [], [2]], con=spark)) == {1: 1, 2: 2}


@pytest.mark.parametrize(
    "flags",
    [
        FLAGS,
        FLAGS.astype("uint8"),
        FLAGS.astype("float16"),
        np.asfortranarray(FLAGS),
        sparse.csr_matrix(FLAGS),
    ],
)
def test_arrays_of_flags(flags):
    assert item_counts(Baskets.from_flags(flags)) == {"column0": 3, "column1": 3, "column2": 2}


def test_sparse_frames_and_records_of_flags():
    dense = pd.DataFrame(FLAGS, columns=list(SHOP))
    of_matrix = pd.DataFrame.sparse.from_spmatrix(
        sparse.csr_matrix(FLAGS * 1.0), columns=list(SHOP)
    )
    for flags in (
        dense.astype(pd.SparseDtype(bool, False)),
        of_matrix,
        dense.to_records(index=False),
    ):
        assert item_counts(Baskets.from_flags(flags)) == SHOP


def test_sparse_flags_with_quantities_roles_and_empty_rows():
    frame = pd.DataFrame({"id": [1, 2, 3, 4], "figs": [0, 3, 1, 0], "oats": [1, 1, 0, 0]})
    thin = frame.astype(pd.SparseDtype(int, 0))
    assert item_counts(Baskets.from_flags(thin)) == {"figs": 2, "oats": 2}
    assert item_counts(Baskets.from_flags(thin, where="id > 1")) == {"figs": 2, "oats": 1}
    for fill in (0, 1):
        oats = Baskets.from_flags(frame[["oats"]].astype(pd.SparseDtype(int, fill)))
        (found,) = records(apriori(oats, min_count=1, include=sqlmine.Column("oats")))
        assert found["support"] == 0.5


def test_arrays_and_sparse_frames_are_clustered_as_dense_frames_are():
    cells = np.array([["a", "x", "p"], ["b", "y", "q"]] * 40)
    dense = pd.DataFrame(cells, columns=["column0", "column1", "column2"])
    assert records(sqlmine.cactus(cells)) == records(sqlmine.cactus(dense)) != []
    codes = dense.isin(["a", "x", "p"]).astype(int)
    thin = codes.astype(pd.SparseDtype(int, 0))
    assert records(sqlmine.cactus(thin)) == records(sqlmine.cactus(codes)) != []


def test_equal_lists_give_equal_scripts():
    one, other = (apriori(Baskets.from_lists(LISTS), min_count=1).sql for _ in range(2))
    assert one == other
    assert "soap" not in one
