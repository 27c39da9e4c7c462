"""Wide tables: one item in each column, or a column for each item."""

import random

import duckdb
import pandas as pd
import pytest

from sqlmine import Baskets, Error, Query, apriori

from making import counts, item_counts, padded_rows, random_baskets

SHOP = {"figs": 3, "oats": 3, "soap": 2}
SLOTS = ["figs,oats,", "oats,figs,", "soap,figs,oats", "soap,,"]
FLAGS = ["1,1,0", "1,1,0", "1,1,1", "0,0,1"]


def table(header, rows, leads=None):
    rows = rows if leads is None else [f"{a},{b}" for a, b in zip(leads, rows, strict=True)]
    return "\n".join([header, *rows, ""])


def notes(baskets):
    return " ".join(apriori(baskets, min_count=1).notes)


@pytest.mark.parametrize("seed", range(4))
def test_slots_give_the_itemsets_of_their_lists(seed):
    lists = random_baskets(random.Random(seed))
    slots, listed = Baskets.from_slots(pd.DataFrame(padded_rows(lists))), Baskets.from_lists(lists)
    assert counts(apriori(slots, min_support=0.2)) == counts(apriori(listed, min_support=0.2))


@pytest.mark.parametrize("columns", [None, "Item*"])
@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Item(s)", [2, 2, 3, 1], "a count"),
        ("Item list", [71, 72, 75, 78], "like an id"),
        ("Item id", ["A", "A", "B", "C"], "like an id"),
        ("Items bought on", ["2025-01-01"] * 4, "unlike the slots"),
        ("Items from", ["north", "south"] * 2, "unlike the slots"),
    ],
)
def test_a_column_that_is_no_slot_is_set_aside(file_of, columns, name, values, reason):
    baskets = Baskets.from_slots(
        file_of(table(f"{name},Item 1,Item 2,Item 3", SLOTS, values)), columns
    )
    assert item_counts(baskets) == SHOP
    assert f'"{name}" ({reason})' in notes(baskets)


def test_slots_on_each_engine(file_of, engine):
    file = file_of(table("n,first,second,third", SLOTS, [2, 2, 3, 1]))
    assert item_counts(Baskets.from_slots(file, con=engine)) == SHOP
    query = Query("select 7 as a, cast(8 as double) as b, ' 7 ' as c, '' as d")
    assert item_counts(Baskets.from_slots(query, con=engine)) == {"7": 1, "8": 1}


def test_a_count_among_numbered_items(file_of):
    file = file_of("n,p1,p2,p3\n2,1,2,\n3,3,2,1\n1,2,,\n")
    assert item_counts(Baskets.from_slots(file)) == {"1": 2, "2": 3, "3": 1}


def test_a_slot_that_is_named_is_read_whatever_it_holds(file_of):
    file = file_of(table("n,a,b,c", SLOTS, [2, 2, 3, 1]))
    assert item_counts(Baskets.from_slots(file, ["n", "c"])) == {"1": 1, "2": 2, "3": 1, "oats": 1}


def test_slots_need_not_share_their_items(file_of):
    file = file_of("main,drink\nfish,tea\npie,tea\n")
    assert item_counts(Baskets.from_slots(file)) == {"fish": 1, "pie": 1, "tea": 2}


def test_numbers_that_padding_turned_into_floats(tmp_path):
    frame = pd.DataFrame([[1, 2], [2, None], [3, 1]])
    frame.to_csv(tmp_path / "slots.csv", index=False)
    for source in (frame, tmp_path / "slots.csv"):
        as_is = {"as_is": True} if source is not frame else {}  # its header is 0,1
        assert item_counts(Baskets.from_slots(source, **as_is)) == {"1": 2, "2": 2, "3": 1}


def test_slots_without_a_header(file_of):
    file = file_of("figs,oats,\noats,soap,figs\nsoap,figs,\n")
    with pytest.raises(Error, match="header=False"):
        item_counts(Baskets.from_slots(file))
    assert item_counts(Baskets.from_slots(file, header=False)) == {"figs": 3, "oats": 2, "soap": 2}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("rice,nuts,figs\npie,eggs,\neggs,figs,\n", "header=False"),
        ("Item1,Item2,Item3\nfigs,oats\nfigs\nsoap,oats,figs\n", "from_lines"),
        ('TID,Items\nT1,"figs, oats"\nT2,figs\nT3,"soap, oats"\n', "from_lists"),
    ],
)
def test_other_shapes_are_no_slots(file_of, text, advice):
    with pytest.raises(Error, match=advice):
        item_counts(Baskets.from_slots(file_of(text)))


@pytest.mark.parametrize("padding", ["0", "-", "None"])
def test_padding_that_is_not_blank_gets_a_note(file_of, padding):
    rows = [",".join(cell or padding for cell in row.split(",")) for row in SLOTS]
    file = file_of(table("s1,s2,s3", rows))
    assert "pads the rows" in notes(Baskets.from_slots(file))
    assert item_counts(Baskets.from_slots(file, missing=padding)) == SHOP


def test_the_margins_of_a_crosstab_are_no_basket(file_of):
    file = file_of(table("order,figs,oats,soap", [*FLAGS, "3,3,2"], [1, 2, 3, 4, "All"]))
    with pytest.raises(Error, match="totals row"):
        item_counts(Baskets.from_flags(file))


def test_an_array_of_flags_is_no_list():
    with pytest.raises(Error, match="from_flags"):
        item_counts(Baskets.from_lists([[True, False], [True, True]]))


def test_flags_are_no_slots(file_of):
    with pytest.raises(Error, match="from_flags"):
        item_counts(Baskets.from_slots(file_of(table("figs,oats,soap", FLAGS))))


def test_a_dry_run_does_not_guess_at_slots(file_of, con):
    file = file_of(table("n,s1,s2,s3", SLOTS, [2, 2, 3, 1]))
    asked = {"min_count": 1, "max_length": 1, "dry_run": True}
    with pytest.raises(Error, match='whether "n" holds items'):
        apriori(Baskets.from_slots(file), **asked)
    assert len(con.execute(apriori(Baskets.from_slots(file, "s?"), **asked).sql).fetchall()) == 3


def test_slots_on_the_command_line(file_of, cli):
    file = file_of(table("n,s1,s2,s3", SLOTS, [2, 2, 3, 1]))
    named = cli("itemsets", file, "--slots", "s*", "--min-count", 3)
    every = cli("itemsets", file, "--all-slots", "--min-count", 3)
    assert named[:2] == every[:2]
    assert "figs, oats" in named[1]
    assert '"n" (a count)' in every[2]


def test_ways_to_write_a_flag(file_of, engine):
    pairs = [
        ("t", "?"),
        ("X", ""),
        ("Yes", "no"),
        ("TRUE", "NA"),
        ("2.5", "0.0"),
        ("✓", "-"),
        ("ja", "nein"),
    ]
    rows = [f"{yes},{no},soap" for yes, no in pairs]
    baskets = Baskets.from_flags(file_of(table("figs,oats,soap", rows)), con=engine)
    assert item_counts(baskets) == {"figs": len(pairs), "soap": len(pairs)}


def test_flags_of_several_types(engine):
    query = Query("select true as a, 2 as b, ' x ' as c, false as d, 0 as e, 'n/a' as f")
    assert item_counts(Baskets.from_flags(query, con=engine)) == {"a": 1, "b": 1, "c": 1}


def test_another_word_is_no_flag(file_of):
    with pytest.raises(Error, match='"oats" holds "maybe"'):
        item_counts(Baskets.from_flags(file_of("figs,oats\nt,maybe\nt,maybe\n")))


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("till", [501, 502, 503, 504]),
        ("sale", [907, 15, 4410, 23]),
        ("Unnamed: 0", [0, 1, 2, 3]),
        ("sale", ["T1", "T2", "T3", "T4"]),
        ("CustomerID", [7, 7, 9, 9]),
    ],
)
def test_an_id_is_no_flag(file_of, name, ids):
    file = file_of(table(f"{name},figs,oats,soap", FLAGS, ids))
    for source in (file, pd.read_csv(file)):
        assert item_counts(Baskets.from_flags(source)) == SHOP
        assert f'"{name}" (like an id)' in notes(Baskets.from_flags(source))


def test_an_index_that_pandas_saved(tmp_path):
    frame = pd.DataFrame({"figs": [1, 0] * 15, "oats": 2}, index=[at * at for at in range(30)])
    frame.to_csv(tmp_path / "flags.csv")
    frame.to_parquet(tmp_path / "flags.parquet")
    for name in ("flags.csv", "flags.parquet"):
        assert item_counts(Baskets.from_flags(tmp_path / name)) == {"figs": 15, "oats": 30}


@pytest.mark.parametrize("write", ["{:,}", "{:.3E}", "{}.0", "S-{}"])
def test_an_id_as_a_spreadsheet_writes_it_with_a_gap(file_of, write):
    ids = ["", *(f'"{write.format(1001 + at)}"' for at in range(23))]
    file = file_of(table("sale,figs,oats,soap", FLAGS * 6, ids))
    assert item_counts(Baskets.from_flags(file)) == {"figs": 18, "oats": 18, "soap": 12}


def test_a_column_that_is_always_true_gets_a_note(file_of):
    file = file_of(table("year,figs,oats,soap", FLAGS * 6, [2025] * 24))
    assert 'in every basket: "year".' in notes(Baskets.from_flags(file))


@pytest.mark.parametrize("figs", [[2, 0, 1, 3], [2, -1, 0, 1], [5, 2, 9, 3], [20.5, 31, 14, 50]])
def test_a_few_quantities_beside_flags_and_an_id_at_the_end(figs):
    frame = pd.DataFrame({"figs": figs, "oats": [1, 0, 0, 1], "ref": [101, 102, 103, 104]})
    expected = {"figs": sum(map(bool, figs)), "oats": 2}
    assert item_counts(Baskets.from_flags(frame)) == expected
    assert item_counts(Baskets.from_flags(frame[["figs", "oats"]])) == expected


def test_amounts_that_all_differ_are_flags():
    frame = pd.DataFrame({"figs": [at / 7 for at in range(30)], "oats": [0, 2.5] * 15})
    assert item_counts(Baskets.from_flags(frame)) == {"figs": 29, "oats": 15}


def test_quantities_and_named_columns_are_no_ids(file_of):
    file = file_of("figs,oats,key\n3,2,1\n1,5,0\n7,1,1\n")
    assert item_counts(Baskets.from_flags(file)) == {"figs": 3, "oats": 3, "key": 2}
    file = file_of(table("id,figs,oats,soap", FLAGS, range(1, 5)))
    assert item_counts(Baskets.from_flags(file, ["id", "soap"])) == {"id": 4, "soap": 2}


def test_the_script_of_a_dry_run_stops_at_an_id(file_of, con):
    file = file_of(table("till,figs,oats,soap", FLAGS, range(4)))
    script = apriori(Baskets.from_flags(file), min_count=1, max_length=1, dry_run=True).sql
    with pytest.raises(duckdb.Error, match='"till" looks like an id'):
        con.execute(script)


def test_negative_quantities_get_a_note(file_of, engine):
    file = file_of("till,figs,oats\n1,-1,1\n2,-2,0\n3,1,-\n4,1,1\n")
    assert '2 negative numbers as true, in "figs".' in notes(Baskets.from_flags(file, con=engine))
    assert "1 negative number" in notes(Baskets.from_flags(Query("select -1 as a"), con=engine))
