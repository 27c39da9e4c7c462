"""Marks for missing values, and the cleaning that JSON shares with CSV."""

import json
from functools import partial

import pandas
import polars
import pytest

import sqlmine
from sqlmine import Baskets, Query, apriori, cactus

from making import counts

FROM_R = '"sale","ware"\n1,"oats"\n1,NA\n2,"oats"\n2,"NA"\n3,"figs"\nNA,"figs"\n'


def saved(tmp_path, text, name="rows.csv"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def items(baskets, **options):
    found = apriori(baskets, min_count=1, max_length=1, **options)
    return {item: count for (item,), count in counts(found).items()}, " ".join(found.notes)


def scripted(con, baskets):
    script = apriori(baskets, min_count=1, max_length=1, dry_run=True).sql
    return {row[0][0]: row[2] for row in con.execute(script).fetchall()}


@pytest.mark.parametrize("ending", ["", ",\n \n"], ids=["regular", "with blank rows"])
def test_a_bare_na_is_missing_where_all_text_is_quoted(tmp_path, con, ending):
    baskets = Baskets.from_rows(saved(tmp_path, FROM_R + ending), "sale", "ware")
    expected = {"oats": 2, "NA": 1, "figs": 1}
    assert items(baskets)[0] == scripted(con, baskets) == expected


def test_plain_sql_agrees_about_missing_values(tmp_path, con):
    for text in (FROM_R, "sale,ware,qty\n1,oats,10\nn/a,oats,10\n2,figs,NA\n3,rye,9\n4,nuts,1\n"):
        where = "qty > 2" if "qty" in text else None
        baskets = Baskets.from_rows(saved(tmp_path, text), "sale", "ware", where=where)
        plain = apriori(baskets, min_count=1, max_length=1).plain_sql()
        assert {row[0]: row[-2] for row in con.execute(plain).fetchall()} == items(baskets)[0]


@pytest.mark.parametrize("marker", ["NA", "n/a", "#N/A", "NULL", "NaN", "\\N", " NA "])
@pytest.mark.parametrize(
    "values", [("1.5", "-2"), ("yes", "no"), ("t", "f"), ("2026-01-31", "1/2/26")]
)
def test_a_marker_among_numbers_flags_or_dates_is_missing(tmp_path, con, marker, values):
    file = saved(tmp_path, "a,b\n" + "".join(f"{value},k\n" for value in (*values, marker)))
    found, notes = items(Baskets.from_columns(file))
    assert found == {f"a={values[0]}": 1, f"a={values[1]}": 1, "b=k": 3}
    assert f'"{marker.strip()}" is read as missing in "a"' in notes
    if marker == "NA":
        assert scripted(con, Baskets.from_columns(file)) == found


def test_a_marker_that_could_be_a_value_stays_with_a_note(tmp_path, con):
    file = saved(tmp_path, "land,vote,age\nNA,y,?\nZA,?,30\n")
    found, notes = items(Baskets.from_columns(file))
    assert set(found) == {"land=NA", "land=ZA", "vote=y", "vote=?", "age=30"}
    assert scripted(con, Baskets.from_columns(file)) == found
    assert '"NA" counts as a value in "land"' in notes and "missing=['NA']" in notes

    named = Baskets.from_columns(file, missing="NA")
    found, notes = items(named)
    assert set(found) == set(scripted(con, named)) == {"land=ZA", "vote=y", "vote=?", "age=30"}
    assert "counts as a value" not in notes


def test_an_empty_list_keeps_every_value(tmp_path, cli):
    file = saved(tmp_path, '"age","b"\nNA,"k"\n30,"k"\n')
    assert items(Baskets.from_columns(file, missing=[])) == (
        {"age=NA": 1, "age=30": 1, "b=k": 2},
        "",
    )
    command = ["itemsets", file, "--columns", "age", "--min-count", 1]
    assert "age=NA" in cli(*command, "--missing", "")[1]
    assert "age=" not in cli(*command, "--missing", "?,30")[1]


ROWS = {"a": ["x", "?", "x"], "n": [1, -99, -99], "f": [-99.0, 2.5, 2.5], "m": ["?", "k", "k"]}
SOURCES = {
    "pandas": lambda _: pandas.DataFrame(ROWS).astype({"m": "category"}),
    "polars": lambda _: polars.DataFrame(ROWS),
    "query": lambda folder: Query(f"from '{SOURCES['parquet'](folder)}'"),
    "parquet": lambda folder: polars.DataFrame(ROWS).write_parquet(f := folder / "r.parquet") or f,
    "json": lambda folder: polars.DataFrame(ROWS).write_ndjson(f := folder / "r.jsonl") or f,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_named_markers_work_for_every_source_and_in_where(tmp_path, kind):
    source, missing = SOURCES[kind](tmp_path), ["?", -99]
    found, _ = items(Baskets.from_columns(source, missing=missing))
    assert found == {"a=x": 2, "n=1": 1, "f=2.5": 2, "m=k": 2}
    found, _ = items(Baskets.from_columns(source, ["a"], missing=missing, where="n is null"))
    assert found == {"a=x": 1}


def test_a_named_number_is_matched_as_it_is_written_in_a_file(tmp_path):
    file = saved(tmp_path, "a,b\n99,0\n7,0\n")
    assert items(Baskets.from_columns(file, missing=99))[0] == {"a=7": 1, "b=0": 2}


def test_markers_do_not_make_the_best_cluster(tmp_path):
    file = saved(
        tmp_path, "tier,way,x,y\n" + "gold,app,NA,NA\nbase,till,NA,NA\n" * 40 + "gold,app,p,q\n"
    )
    assert "missing=['NA']" in " ".join(cactus(file).notes)
    assert len(cactus(file, missing=["NA"])) == 2


def test_missing_takes_only_text_and_numbers():
    with pytest.raises(sqlmine.Error, match="missing takes text or numbers"):
        Baskets.from_columns("t", missing=[None])


MESSY = [
    (1, "oats", "1.25"),
    (1, " figs", "2"),
    (2, "oats\xa0", "NA"),
    (2, "", "1"),
    (3, "Oats", "4"),
]


@pytest.mark.parametrize("where", [None, "ware = 'oats'"])
def test_json_is_cleaned_as_csv_is(tmp_path, where):
    names = ("sale", "ware", "paid")
    lines = "\n".join(json.dumps(dict(zip(names, row, strict=True))) for row in MESSY)
    text = "\n".join(",".join(map(str, row)) for row in (names, *MESSY))
    results = [
        apriori(Baskets.from_rows(file, "sale", "ware", value="paid", where=where), min_count=1)
        for file in (saved(tmp_path, lines, "rows.jsonl"), saved(tmp_path, text))
    ]
    assert results[0].relation.fetchall() == results[1].relation.fetchall()
    assert results[0].notes == results[1].notes
    assert results[0].relation.project("items, count, value").fetchall()[0] == (["oats"], 2, 1.25)


def test_lists_in_json_are_cleaned(tmp_path, con):
    file = saved(tmp_path, '{"w": ["oats ", "", "-"]}\n{"w": ["oats", "figs"]}\n', "rows.jsonl")
    baskets = Baskets.from_lists(file, "w", missing="-")
    assert items(baskets)[0] == scripted(con, baskets) == {"oats": 2, "figs": 1}


def test_a_word_among_amounts_in_json_is_named(tmp_path):
    file = saved(tmp_path, '{"s": 1, "w": "oats", "paid": "free"}\n', "rows.jsonl")
    with pytest.raises(sqlmine.Error, match='"paid" holds "free"'):
        items(Baskets.from_rows(file, "s", "w", value="paid"))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("tea,NA\njam,NA,tea\nNA\n", Baskets.from_lines),
        ("['tea', 'NA']\n['jam', 'NA', 'tea']\n['NA']\n", Baskets.from_lines),
        (
            "items\ntea|NA\njam| NA|tea\nNA|NA\n",
            partial(Baskets.from_lists, items="items", sep="|"),
        ),
        ("items\n['NA']\n\"['tea', 'NA']\"\n\"['jam', 'NA', 'tea']\"\n", Baskets.from_lists),
    ],
)
def test_a_marker_inside_a_line_or_a_cell_is_noted_and_can_be_named(tmp_path, text, read):
    path = tmp_path / "baskets.csv"
    path.write_text(text)
    kept = sqlmine.apriori(read(path), min_count=2, max_length=1)
    assert any('"NA" counts as a value' in note for note in kept.notes)
    assert sorted(kept.relation.select("items, count").fetchall()) == [(["NA"], 3), (["tea"], 2)]
    named = sqlmine.apriori(read(path, missing="NA"), min_count=2, max_length=1)
    assert named.relation.select("items, support").fetchall() == [(["tea"], 2 / 3)]
    assert not any("NA" in note for note in named.notes)
