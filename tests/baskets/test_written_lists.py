"""Lists that Python, JSON and PostgreSQL wrote into cells are lists."""

import csv
import json
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from sqlmine import Baskets, Error, apriori

from making import item_counts, records


@pytest.fixture
def cells(tmp_path):
    def write(texts):
        with (tmp_path / "cells.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("order", "items"), *enumerate(texts)])
        return tmp_path / "cells.csv"

    return write


WRITTEN = {
    "['tea', 'jam']": ["tea", "jam"],
    '["tea","jam"]': ["tea", "jam"],
    '{tea,"green tea",NULL,"NULL",baker\'s}': ["tea", "green tea", "NULL", "baker's"],
    "{'tea', 'jam'}": ["tea", "jam"],
    "frozenset({'tea'})": ["tea"],
    "('tea',)": ["tea"],
    "(1, 2)": ["1", "2"],
    'c("tea", "jam")': ["tea", "jam"],
    "[baker's, miller's, tea (green), 7 up]": ["baker's", "miller's", "tea (green)", "7 up"],
    "['tea' 'green jam']": ["tea", "green jam"],
    "<ArrowStringArray> ['tea', 'jam'] Length: 2, dtype: str": ["tea", "jam"],
    "[ 3 14]": ["3", "14"],
    "[np.str_('tea'), np.int64(3)]": ["tea", "3"],
    "['salt, coarse', ' rye ', None, nan, 'None', '']": ["salt, coarse", "rye", "None"],
    r'["cr\u00e8me", "\ud83c\udf75", null]': ["crème", "🍵"],
    **{empty: [] for empty in ("[]", "{}", "()", "set()", "character(0)", "")},
}


@pytest.mark.parametrize("sep", [None, ","])
def test_each_way_to_write_a_list(cells, sep, engine):
    baskets = Baskets.from_lists(cells(WRITTEN), "items", sep, con=engine)
    assert item_counts(baskets) == Counter(item for each in WRITTEN.values() for item in each)


def test_arrays_that_pandas_printed_on_several_lines(cells):
    items = [f"item number {at}" for at in range(12)]
    found = apriori(
        Baskets.from_lists(cells([pd.array(items)]), "items"), min_count=1, max_length=1
    )
    assert ({row["items"][0] for row in records(found)}, list(found.notes)) == (set(items), [])


def test_records_as_items_get_a_note(tmp_path):
    (tmp_path / "carts.jsonl").write_text('{"items": [{"sku": "tea", "units": 2}]}\n')
    (note,) = apriori(Baskets.from_lists(tmp_path / "carts.jsonl"), min_count=1).notes
    assert "whole record" in note


def test_an_empty_list_is_a_basket(cells):
    (tea,) = records(apriori(Baskets.from_lists(cells(["['tea']", "[]"]), "items"), min_count=1))
    assert tea["support"] == 0.5


def test_awkward_items_come_back_as_they_were_written(cells, engine):
    rng = random.Random(1)
    marks = [*"ab'\"\\,[]{}() \té\xa0;", "\\x", "\\'", "None", "u"]
    lists = [
        list({"<" + "".join(rng.choices(marks, k=rng.randint(0, 4))) + ">" for _ in range(3)})
        for _ in range(300)
    ]
    writers = [
        repr,
        json.dumps,
        lambda x: repr(tuple(x)),
        lambda x: repr(set(x)),
        lambda x: str(np.array(x)),
    ]
    texts = [writers[at % len(writers)](each) for at, each in enumerate(lists)]
    found = item_counts(Baskets.from_lists(cells(texts), "items", con=engine))
    assert found == Counter(item for each in lists for item in each)


def test_postgresql_arrays(cells, postgres):
    items = ["tea", "green tea", 'a "b"', "baker's", "c\\d", "e,f", "{g}", "null", "(h)", ".net"]
    ((text,),) = postgres.execute("select %s::text[]::text", [[*items, None]]).fetchall()
    assert item_counts(Baskets.from_lists(cells([text]), "items")) == dict.fromkeys(items, 1)


@pytest.mark.parametrize("sep", [None, ","])
@pytest.mark.parametrize(
    "text",
    [
        "['tea', 'ja",
        "[tea, jam",
        "[['a'], ['b']]",
        "{'tea': 2}",
        "['a', ...]",
        "[('a', 1)]",
        "[a] b, c [d]",
    ],
)
def test_a_broken_list_is_an_error(cells, text, sep):
    with pytest.raises(Error, match="looks like a list but cannot be read"):
        item_counts(Baskets.from_lists(cells(["['tea']", text]), "items", sep))


def test_brackets_can_belong_to_items(cells):
    mixed = cells(["[new] tea;jam (red)", "['tea']", "[jam;tea]"])
    expected = {"[new] tea": 1, "jam (red)": 1, "tea": 2, "jam": 1}
    assert item_counts(Baskets.from_lists(mixed, "items", ";")) == expected
    kept = Baskets.from_lists(cells(["[a],[b]"]), "items", ",", as_is=True)
    assert item_counts(kept) == {"[a]": 1, "[b]": 1}


def test_plain_text_still_needs_its_separator(cells):
    with pytest.raises(Error, match=r'"tea,jam", which is text and no list.*sep=","'):
        item_counts(Baskets.from_lists(cells(["['tea']", "tea,jam"]), "items"))


def test_lists_that_are_read_as_single_items_get_a_note(cells):
    (note,) = apriori(Baskets.from_rows(cells(["['tea']"]), "order", "items"), min_count=1).notes
    assert "from_lists" in note


def test_a_saved_result_can_be_read_as_baskets(cells, tmp_path):
    apriori(Baskets.from_lists(cells(["['a', 'b']"]), "items"), min_count=1).write(
        tmp_path / "r.csv"
    )
    assert item_counts(Baskets.from_lists(tmp_path / "r.csv", "items")) == {"a": 2, "b": 2}


def test_a_script_reads_lists_that_were_not_there_before(cells, con):
    baskets = Baskets.from_lists(cells(["tea,jam"]), "items", ",")
    script = apriori(baskets, min_count=1, max_length=1, dry_run=True).sql
    cells(["['rye']"])
    assert [row[0] for row in con.execute(script).fetchall()] == [["rye"]]
