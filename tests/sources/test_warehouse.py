"""Sources of every kind, and what sqlmine must leave as it found it."""

import csv
import json
import random
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Limits, Rules, apriori

from making import as_json, baskets_of, counts, records, run_alone, words

ROWS = "(values (1, 'a'), (1, 'b'), (2, 'a')) t(k, i)"
FOUND = {"a": 2, "b": 1, "ab": 1}


def mine(source, **options):
    return apriori(Baskets.from_rows(source, "k", "i", **options), min_count=1)


def state(con):
    tables = con.execute(
        "select table_catalog, table_name from information_schema.tables order by all"
    ).fetchall()
    return tables, con.execute("select name, value from duckdb_settings() order by all").fetchall()


@pytest.fixture
def shop(con):
    con.execute(f"create table lines as from {ROWS}")
    return con


def test_tables_views_and_attached_catalogs(shop):
    shop.execute("""attach ':memory:' as other; create schema other.sales; create view seen as from lines;
        create table other.sales.lines as from lines; create table other.top as from lines;
        create table "a.b c" as from lines; create schema s; create table s.data as from lines""")
    for name in (
        "LINES",
        "seen",
        "main.lines",
        "other.sales.lines",
        "other.top",
        "a.b c",
        '"a.b c"',
        "s.data",
    ):
        assert words(mine(name, con=shop)) == FOUND, name


def test_relations_queries_and_frames(shop):
    relation = shop.table("lines")
    frame = relation.df()
    for source in (
        relation,
        sqlmine.Query("from lines; "),
        frame,
        pl.from_pandas(frame),
        pa.table(frame),
    ):
        assert words(mine(source, con=shop)) == FOUND
    with pytest.raises(sqlmine.Error, match="con="):
        mine(relation)
    with pytest.raises(sqlmine.Error, match="connection"):
        mine(relation, con=duckdb.connect())


@pytest.mark.parametrize("ending", ["parquet", "PARQUET", "csv", "json", "jsonl"])
def test_files_globs_and_folders(shop, tmp_path, ending):
    folder = tmp_path / "it's [here]"
    folder.mkdir()
    for key in (1, 2):
        shop.execute(
            f"copy (from lines where k = {key}) to $1 (format {ending.removesuffix('l')})",
            [str(folder / f"{key}.{ending}")],
        )
    (folder / "_SUCCESS").touch()
    assert words(mine(folder)) == words(mine(f"{tmp_path}/*/*.{ending}")) == FOUND
    assert words(mine(folder / f"2.{ending}")) == {"a": 1}


def test_hive_partitions_are_pruned_and_schemas_may_drift(shop, tmp_path):
    for month, select in {
        1: "from lines",
        2: "select i, 0 as extra, k::bigint + 2**33::bigint as k from lines",
    }.items():
        (tmp_path / f"month={month}").mkdir()
        shop.execute(f"copy ({select}) to '{tmp_path}/month={month}/part.parquet'")
    assert words(mine(tmp_path)) == {"a": 4, "b": 2, "ab": 2}
    assert {row["month"] for row in records(mine(tmp_path, by="month"))} == {1, 2}
    spoiled = tmp_path / "month=2/part.parquet"
    spoiled.write_bytes(b"PAR1" + b"\xff" * 40 + spoiled.read_bytes()[44:])
    assert words(mine(tmp_path, where="month = 1")) == FOUND
    with pytest.raises(sqlmine.Error):
        mine(tmp_path)


def test_a_read_only_database_in_the_format_of_duckdb_1(tmp_path):
    file = tmp_path / "old.duckdb"
    with duckdb.connect() as con:
        con.execute(
            f"attach '{file}' as old (storage_version 'v1.0.0'); create table old.lines as from {ROWS}"
        )
    before = file.read_bytes()
    with sqlmine.connect(file) as con:
        found = mine("lines", con=con)
        assert words(found) == FOUND
        with pytest.raises(sqlmine.Error, match="read-only"):
            found.write(table="found")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("sql_type", "low", "high"),
    [
        ("ubigint", "0", "18446744073709551615"),
        ("hugeint", "-5", "170141183460469231731687303715884105727"),
        ("uuid", "00000000-0000-0000-0000-000000000001", "ffffffff-0000-0000-0000-000000000001"),
        ("date", "1999-12-31", "2026-01-01"),
        ("timestamp", "1999-12-31 01:02:03", "2026-01-01 00:00:00"),
        ("decimal(30, 2)", "1.10", "10.01"),
        ("double", "-0.5", "1e300"),
        ("enum('low', 'up')", "low", "up"),
        ("boolean", "false", "true"),
        ("blob", "a", "b"),
        ("varchar collate nocase", "A", "a"),
    ],
)
def test_any_type_is_a_key_an_item_and_a_segment(con, tmp_path, sql_type, low, high):
    con.execute(f"create table t (k {sql_type}, i {sql_type}, s {sql_type})")
    con.execute("insert into t values ($1, $1, $1), ($1, $2, $1), ($2, $1, $1)", [low, high])
    ((one, other),) = con.execute(
        f"select '{low}'::{sql_type.split(' collate')[0]}, '{high}'::{sql_type.split(' collate')[0]}"
    ).fetchall()
    baskets = Baskets.from_rows("t", "k", "i", by="s", con=con)
    found = apriori(baskets, min_count=1)
    assert found.relation.select("s, items, count").fetchall() == [
        (one, [one], 2),
        (one, [other], 1),
        (one, [one, other], 1),
    ]
    if sql_type != "blob":
        assert len(apriori(baskets, min_count=1, include=[other])) == 2
    rules = found.rules(min_confidence=0)
    rules.write(tmp_path / "rules.parquet")
    loaded = Rules.load(tmp_path / "rules.parquet", con=con)
    assert loaded.relation.fetchall() == rules.relation.fetchall()
    assert loaded.recommend(baskets).relation.select("k, item").fetchall() == [(other, other)]


AWKWARD = [
    "order id", 'say "hi"', "O'Neil", "a,b", "a.b", "select", "茶", "{{ x }}", "{% raw %}", "two\nlines",
    "-- dash", "/* open", "back\\slash", "%s %d", "item", "segment", "code", "rows", "mark", "key_1", "by_1",
    "codes", "$1", "?", "\x1b[31m", "=1+1", "a;b", "<b>", "result", "\r",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(10))
def test_awkward_names_and_values_stay_text(seed, tmp_path):
    rng = random.Random(seed)
    table, key, item, by = rng.sample(AWKWARD, 4)
    values = sorted(AWKWARD[seed::10])
    frame = pa.table({key: [1, 1, 1, 2], item: [*values, values[0]], by: [values[1]] * 4})
    with duckdb.connect(tmp_path / "odd.duckdb") as con:
        quoted = '"' + table.replace('"', '""') + '"'
        con.register("frame", frame)
        con.execute(f"create table {quoted} as from frame")
        found = apriori(
            Baskets.from_rows(quoted, key, item, by=by, con=con), min_count=1, include=values[:1]
        )
        assert counts(found)[tuple(values)] == 1
        rules = found.rules(min_confidence=0)
        rules.write(tmp_path / "rules.parquet")
        assert records(Rules.load(tmp_path / "rules.parquet")) == records(rules)
        labelled = apriori(Baskets.from_columns(quoted, [item, by], con=con), min_count=1)
        assert (f"{item}={values[2]}",) in counts(labelled)
        found.write(tmp_path / "found.json")
        found.write(tmp_path / "found.csv")
        scripts = [(result.sql, as_json(result)) for result in (rules, labelled)]
        assert not {"\x1b", "\r"} & set(repr(rules))
        assert "<b>" not in rules._repr_html_()
    assert json.loads((tmp_path / "found.json").read_text())[-1]["items"] == values
    with (tmp_path / "found.csv").open(newline="") as file:
        cells = list(csv.reader(file))
    assert json.loads(cells[-1][1]) == values
    assert not any(cell.startswith(("=", "-", "\r")) for row in cells for cell in row)
    for script, rows in scripts:
        assert run_alone(script, tmp_path / "odd.duckdb") == rows


def test_nothing_is_left_after_success_or_failure(shop):
    shop.execute("set session perfect_ht_threshold = 9")
    before = state(shop)
    many_pairs = sqlmine.Query("select i // 20 as k, hash(i) % 300 as i from range(200000) t(i)")
    with apriori(Baskets.from_rows(many_pairs, "k", "i", con=shop), min_count=60) as found:
        assert any(step.grid for step in found.steps)
    with (
        mine(shop.table("lines").df(), con=shop) as found,
        found.rules(min_confidence=0, max_p=1) as rules,
    ):
        rules.recommend(baskets_of(["a"])).close()
    with pytest.raises(sqlmine.LimitError):
        apriori(
            Baskets.from_rows("lines", "k", "i", con=shop), min_count=1, limits=Limits(itemsets=2)
        )
    assert state(shop) == before


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda con: mine("linse", con=con), 'Did you mean "lines"'),
        (lambda con: mine("self", con=con), 'No table "self"'),
        (lambda con: mine("gone.parquet", con=con), "No file"),
        (
            lambda con: apriori(Baskets.from_rows("lines", "k", "ii", con=con), min_count=1),
            'No column "ii" in lines. Did you mean "i"',
        ),
        (lambda con: mine("lines", con=con, where="nope > 1"), "where is not a valid"),
        (lambda con: mine("lines", con=con, where="k >"), "where is not a valid"),
        (lambda con: mine("lines", con=con, where="k = 'one'"), "where is not a valid"),
        (
            lambda con: mine("lines", con=con, where="true); drop table lines; select (1"),
            "where is not a valid",
        ),
        (lambda con: mine(sqlmine.Query("drop table lines"), con=con), "one SELECT"),
        (lambda con: mine("lines", con=con).write(table="lines", replace=True), "is an input"),
        (lambda con: mine("lines", con=con).write(table="nowhere.found"), "nowhere"),
        (lambda con: mine("lines", con=con).write("no/folder/found.csv"), "Cannot write"),
        (lambda con: mine(42, con=con), "not a int"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_transaction_alive(shop, mistake, message):
    shop.execute("begin; insert into lines values (3, 'c')")
    with pytest.raises(sqlmine.Error, match=message):
        mistake(shop)
    assert words(mine("lines", con=shop))["c"] == 1
    shop.execute("commit")
    assert shop.execute("select count(*) from lines").fetchall() == [(4,)]


def test_the_callers_transaction_is_not_committed(shop):
    shop.execute("begin; insert into lines values (3, 'c')")
    assert len(mine("lines", con=shop).rules(min_confidence=0)) == 2
    shop.execute("rollback")
    assert words(mine("lines", con=shop)) == FOUND


def test_a_result_outlives_its_parent_but_not_itself():
    with apriori(baskets_of(["ab"]), min_count=1) as found:
        rules = found.rules(min_confidence=1)
    assert len(rules.recommend(baskets_of(["a"]))) == 1
    for use in (len, lambda closed: closed.relation, lambda closed: closed.rules(min_confidence=1)):
        with pytest.raises(sqlmine.Error, match="closed"):
            use(found)


@pytest.mark.parametrize("share", [lambda con: con, lambda con: con.cursor()])
def test_runs_overlap(shop, share):
    def run(_):
        with mine("lines", con=share(shop)) as found:
            return found.to_text()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(run, range(8)))) == 1


def test_a_source_that_changes_gives_an_error(con):
    con.execute(
        "create view restless as select i // 5 as k, (random() * 50)::int as i from range(5000) t(i)"
    )
    with pytest.raises(sqlmine.Error, match="changed between two scans"):
        mine("restless", con=con)


def test_an_output_replaces_no_input_and_no_table_unasked(shop, tmp_path):
    file = tmp_path / "lines.parquet"
    shop.execute(
        f"copy lines to '{file}'; create view on_file as from '{file}'; create view on_table as from lines"
    )
    for source in (
        file,
        tmp_path,
        "on_file",
        sqlmine.Query(f"from '{tmp_path}/*.parquet'"),
        shop.read_parquet(str(file)),
    ):
        with pytest.raises(sqlmine.Error, match="is an input"):
            mine(source, con=shop).rules(min_confidence=0).write(file)
    found = mine("on_table", con=shop)
    with pytest.raises(sqlmine.Error, match="is an input"):
        found.write(table="main.LINES", replace=True)
    found.write(table="found")
    with pytest.raises(sqlmine.Error, match="replace=True"):
        found.write(table="found")
    found.write(table="found", replace=True)
    assert shop.table("found").fetchall() == found.relation.fetchall()


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (Limits(candidates=3), "candidates"),
        (Limits(itemsets=20), "itemsets"),
        (Limits(rules=40), "rules"),
    ],
)
def test_limits_are_adjustable(limits, message):
    with pytest.raises(sqlmine.LimitError, match=rf"Limits\({message}="):
        apriori(baskets_of(["abcdef"]), min_count=1, limits=limits).rules(min_confidence=0)


def test_inputs_that_a_plan_would_skip_are_protected_too(shop, tmp_path):
    shop.execute(f"""create table old as from lines; create table keep as select 1 as k;
        create view "every AS one" as from lines union all from old where false;
        create schema out; create table out.lines as from lines; copy lines to '{tmp_path}/a.parquet'""")
    for found, table in (
        (mine(sqlmine.Query("from lines where k < 0"), con=shop), "lines"),
        (mine(shop.view('"every AS one"').filter("k > 0"), con=shop), "old"),
        (mine("lines", where="k in (from keep)", con=shop), "memory.keep"),
    ):
        with pytest.raises(sqlmine.Error, match="is an input"):
            found.write(table=table, replace=True)
        found.write(table="out.lines", replace=True)
    with pytest.raises(sqlmine.Error, match="is an input"):
        mine(sqlmine.Query(f"from read_parquet('{tmp_path}/*') where k > 9")).write(
            tmp_path / "a.parquet"
        )


def test_json_that_mixes_numbers_and_text(tmp_path):
    (tmp_path / "mixed.json").write_text('[{"items": ["tea", 7]}, {"items": ["tea", "7"]}]')
    assert (
        counts(apriori(Baskets.from_lists(tmp_path / "mixed.json", "items"), min_count=2))[
            "7", "tea"
        ]
        == 2
    )


def test_running_out_of_room_is_told_plainly():
    con = duckdb.connect(config={"memory_limit": "20MB", "temp_directory": ""})
    rows = sqlmine.Query("select md5(i::varchar) as k, i % 500 as i from range(3000000) t(i)")
    with pytest.raises(sqlmine.Error, match=r"temp_directory.*memory_limit"):
        mine(rows, con=con)


def test_flags_from_a_one_hot_frame():
    frame = pd.DataFrame(
        {"a": [1.0, float("nan"), 2.0], "b": [True, False, True], "c": ["yes", "0", None]}
    )
    assert words(apriori(Baskets.from_flags(frame), min_count=2)) == {"a": 2, "b": 2, "ab": 2}
    with pytest.raises(sqlmine.Error, match='"c" holds "maybe"'):
        apriori(Baskets.from_flags(frame.assign(c="maybe")), min_count=1)
