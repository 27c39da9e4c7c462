"""Labelling rows, saving and loading, and ranges of numbers and dates."""

import pytest
from cluster_helpers import K_COLUMNS, K, connection_with, random_table, regions

import sqlmine
from sqlmine import Clusters, Error, Query


@pytest.fixture
def found():
    return sqlmine.cactus("t", con=connection_with(K, K_COLUMNS))


def labels(assignment):
    return [row[-1] for row in assignment.relation.fetchall()]


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_a_row_gets_the_best_cluster_that_contains_it(seed):
    rows = random_table(seed)
    found = sqlmine.cactus("t", con=connection_with(rows), keep="all", alpha=1.1, significance=1)
    numbered = list(enumerate(regions(found), 1))
    expected = [
        next((n for n, r in numbered if all(row[int(c[1])] in r[c] for c in r)), None)
        for row in rows
    ]
    assert labels(found.assign("t")) == expected
    assert found.coverage == sum(label is not None for label in expected) / len(rows)
    nearest = labels(found.assign("t", nearest=True))
    assert all(inside in (None, near) for inside, near in zip(expected, nearest, strict=True))


def test_values_never_seen_are_unassigned(found):
    new = Query(
        "from (values ('green', 'M', 'post'), ('green', 'M', 'web')) t(colour, size, channel)"
    )
    assert labels(found.assign(new)) == [None, None]
    assert labels(found.assign(new, nearest=True)) == [None, 2]


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize(("mined", "labelled"), [("int", "double"), ("double", "int")])
def test_numbers_and_booleans_match_however_they_are_spelt(mined, labelled, nearest):
    rows = "select (i % 2)::{} as n, {} as b from range(40) t(i)"
    found = sqlmine.cactus(Query(rows.format(mined, "i % 2 = 0")))
    new = Query(rows.format(labelled, "if(i % 2 = 0, 'True', 'False')"))
    assert labels(found.assign(new, nearest=nearest)) == [1, 2] * 20


def test_spellings_stay_apart_in_a_column_that_has_both():
    con = connection_with([("1", "a")] * 20 + [("2", "b")] * 20 + [("1.0", "a")])
    assert labels(sqlmine.cactus("t", con=con).assign("t"))[-1] is None


def test_a_column_without_any_known_value_is_named(found):
    shouted = found.assign(Query("select * replace (upper(colour) as colour) from t"))
    assert set(labels(shouted)) == {None}
    assert any('No value of "colour"' in note for note in shouted.notes)
    assert not found.assign("t").notes


def test_nearest_is_true_or_false(found):
    with pytest.raises(Error, match="nearest must be True or False"):
        found.assign("t", nearest="no")


def test_the_new_column_cannot_take_a_name_in_use(found):
    source = Query("select *, 1 as row_id, 2 as Cluster from t")
    with pytest.raises(Error, match="another name="):
        found.assign(source)
    assert found.assign(source, name="segment").relation.columns[-3:] == [
        "row_id",
        "Cluster",
        "segment",
    ]
    with pytest.raises(Error, match='No column "channel"'):
        found.assign(Query("select colour, size from t"))


def test_a_saved_table_labels_as_the_original_does():
    con = connection_with(random_table(5))
    found = sqlmine.cactus("t", con=con)
    found.write(table="saved")
    con.execute("update saved set predicate = 'error(''executed'')'")
    loaded = Clusters.load("saved", con=con)
    labelled = loaded.assign("t", nearest=True)
    assert labels(labelled) == labels(found.assign("t", nearest=True))
    assert (loaded.coverage, loaded.settings) == (found.coverage, found.settings)
    assert con.execute(labelled.sql).fetchall() == labelled.relation.fetchall()
    with pytest.raises(Error, match="do not have their summaries"):
        loaded.connections  # noqa: B018


def test_an_export_cannot_be_loaded(found, tmp_path):
    found.write(tmp_path / "clusters.csv")
    with pytest.raises(Error, match="exports"):
        Clusters.load(tmp_path / "clusters.csv")


PEOPLE = """
    select ['young', 'old'][1 + range // 200] as kind, 20 + range / 8 as age,
        date '2020-01-01' + range::int as joined
    from range(400)
"""


@pytest.mark.parametrize("ending", ["parquet", "csv"])
def test_numbers_and_dates_are_binned_and_the_edges_kept(ending, con, tmp_path):
    path = tmp_path / f"people.{ending}"
    con.execute(f"copy ({PEOPLE}) to '{path}'")
    found = sqlmine.cactus(path, bins=2, con=con)
    assert regions(found) == [
        {"kind": ["old"], "age": ["from 45"], "joined": ["from 2020-07-19"]},
        {"kind": ["young"], "age": ["below 45"], "joined": ["below 2020-07-19"]},
    ]
    found.write(tmp_path / "saved.parquet")
    new = Query(
        "from (values ('old', 45, date '2030-01-01'), ('young', -3, date '1999-01-01'), "
        "('old', 'nan'::double, date '2030-01-01')) t(kind, age, joined)"
    )
    assert labels(Clusters.load(tmp_path / "saved.parquet").assign(new)) == [1, 2, None]


def test_predicates_over_bins_pick_the_counted_rows(con):
    con.execute(
        f"create table t as {PEOPLE} union all select 'old', 'nan'::double, date '2021-02-01'"
    )
    found = sqlmine.cactus("t", con=con, bins={"age": 5}, keep="all")
    assert len(found) > 2
    for count, predicate in found.relation.select("count, predicate").fetchall():
        assert con.execute(f"select count(*) from t where {predicate}").fetchall() == [(count,)]


def values_of(con, expression):
    con.execute(
        f"create or replace table t as select {expression} as x, range % 2 as y from range(400)"
    )
    weights = sqlmine.stirr("t", ["x", "y"], con=con, basins=1)
    return [
        value for (value,) in weights.relation.filter("attribute = 'x'").select("value").fetchall()
    ]


def test_which_columns_are_continuous(con):
    assert len(values_of(con, "range % 100")) == 100
    assert len(values_of(con, "range % 12 * 2.5")) == 12
    assert set(values_of(con, "range % 40 + 18")) == {"below 28", "[28, 38)", "[38, 48)", "from 48"}
    assert set(values_of(con, "greatest(range - 380, 0) * 1000")) == {"below 1000", "from 1000"}


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("age", "i % 90", "ranges"),
        ("x", "floor(60 * (1 - sqrt(1 - i / 3000)))::int", "ranges"),
        ("x", "i % 90", "codes"),
        ("x", "250 + i * i // 90", "ranges"),
        ("totalAmount", "7000000 + i * 13", "ranges"),
        ("x", "7000000 + i * 13", "id"),
        ("x", "1000 + i", "id"),
        ("order_id", "i * 17", "id"),
    ],
)
def test_amounts_are_told_from_codes_and_ids(name, value, kind):
    rows = Query(f"select {value} as {name}, i % 2 as a, i % 3 as b from range(3000) t(i)")
    start = {"ranges": "Cut into", "codes": "Taken for codes", "id": "Set aside"}[kind]
    assert sqlmine.cactus(rows).notes[0].startswith(start)


def test_a_tampered_edge_is_refused(con):
    sqlmine.cactus(Query(PEOPLE), bins=2, con=con).write(table="saved")
    con.execute(
        "update saved set sqlmine_model = replace(sqlmine_model, '\"45\"', '\"1 or true\"')"
    )
    with pytest.raises(Error, match="damaged"):
        Clusters.load("saved", con=con)


@pytest.mark.parametrize("odd", ["unknown", "2,5"])
def test_a_note_says_why_numbers_were_read_as_text(odd, tmp_path):
    ages = [odd, *(f"{at}.5" for at in range(39))]
    lines = [f"{at % 2};{at % 2};{age};0{at}" for at, age in enumerate(ages)]
    (tmp_path / "t.csv").write_text("\n".join(["a;b;age;code", *lines]))
    [note] = [note for note in sqlmine.cactus(tmp_path / "t.csv").notes if "read as text" in note]
    assert f'"age" is read as text, because of values such as "{odd}"' in note


@pytest.mark.parametrize("x", ["range * 1.5 - 100", "date '2020-01-01' + range::int"])
def test_ranges_go_from_low_to_high(x):
    rows = Query(f"select {x} as x, range // 200 as y from range(400)")
    found = sqlmine.cactus(rows, bins=8)
    low, high = sorted(regions(found), key=lambda region: region["y"])
    assert low["x"] + high["x"] == found._fitted.columns["x"].labels
    assert "{" + ", ".join(low["x"]) + "}" in found.to_text()


def test_numbers_go_from_low_to_high_and_before_text():
    rows = [(x, "a") for x in ("10", "9", "-2", "n/a")] * 20 + [("z", "b")] * 80
    found = regions(sqlmine.cactus("t", con=connection_with(rows)))
    assert ["-2", "9", "10", "n/a"] in [side for region in found for side in region.values()]


@pytest.mark.parametrize(("bins", "noted"), [(4, True), (0, False), ({"shelf": 0}, False)])
def test_a_note_says_how_to_bin_what_was_taken_for_codes(bins, noted):
    rows = Query("select range % 100 as shelf, range % 5 as grade from range(400)")
    notes = [note for note in sqlmine.cactus(rows, bins=bins).notes if "for codes" in note]
    assert ['1: "shelf". ' in note and 'bins={"shelf": 4}' in note for note in notes] == [
        True
    ] * noted
