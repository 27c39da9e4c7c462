"""Each body runs on DuckDB and on Spark, and must give the same answers.

A Spark statement costs about a second, so few bodies cover much, on inputs of several partitions.
"""

import csv
import glob
import json
import os
import re
import signal
import subprocess
import sys
import threading
from decimal import Decimal
from pathlib import Path
from unittest import mock

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets, Clusters, Offline, Rules, apriori, cactus
from sqlmine.engine.spark.engine import Spark
from sqlmine.sources.text.file import zstd

from making import FIXTURES

ODD = "it's ${spark.master} \\ é"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return make_files(tmp_path_factory.mktemp("inputs"))


def make_files(folder):
    """Folders of two Parquet files each, so that Spark's ids are not 1, 2, 3."""
    tables = {
        "orders": f"""select * replace (if(product = 'jam', $odd, product) as product,
            sample_weight * 1000000 as sample_weight) from '{FIXTURES / "orders.csv"}'""",
        "carts": f"from '{FIXTURES / 'carts.csv'}'",
        "people": """select id,
            if(id % 3 = 0, $odd, 'r' || hash(id, 1) % 6) as region,
            if(id % 3 = 0, 7, if(id % 50 = 1, null, hash(id, 2) % 6))::int as plan,
            if(id % 3 = 0, id / 7, 1000 + hash(id, 3) % 900 * 1.5)::double as spend
            from range(600) as ids (id)""",
    }
    with duckdb.connect() as con:
        for name, select in tables.items():
            values = {"odd": ODD} if "$odd" in select else {}
            con.execute(f"create table {name} as {select}", values)
            (folder / name).mkdir()
            for half in (0, 1):
                file = folder / name / f"{half}.parquet"
                con.execute(f"copy (from {name} where rowid % 2 = {half}) to '{file}'")
    return folder


def plain(value):
    if isinstance(value, float | Decimal):
        return float(f"{value:.9g}")
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def rows(result):
    relation = getattr(result, "relation", result)
    is_duckdb = isinstance(relation, duckdb.DuckDBPyRelation)
    return plain(relation.fetchall() if is_duckdb else relation.collect())


def orders(con, files, **options):
    return Baskets.from_rows(files / "orders", "order_id", "product", con=con, **options)


def projected_itemsets(con, files, out):
    # With include, baskets hold codes above those of the frequent items.
    options = {"min_support": 0.15, "include": "basil", "counting": "projected"}
    with apriori(orders(con, files, by="store"), **options) as found:
        assert max(row[2] for row in rows(found)) >= 3
        return {"itemsets": rows(found)}


def rules_and_their_uses(con, files, out):
    # The weights sum to more than 64 bits hold, in their units of 1e-12.
    weighted = orders(con, files, weight="sample_weight")
    with (
        apriori(weighted, min_support=0.12, max_length=3, counting="bitmap") as itemsets,
        itemsets.rules(min_confidence=0.6, min_lift=1, drop_redundant=True) as rules,
    ):
        for ending in ("parquet", "csv", "json"):
            rules.write(out / f"rules.{ending}")
        answers = {"rules": rows(rules)}
    with (out / "rules.csv").open(encoding="utf-8") as text:
        answers["csv"] = [
            (json.loads(row["antecedent"]), row["count"]) for row in csv.DictReader(text)
        ]
    answers["json"] = plain(json.loads((out / "rules.json").read_text()))
    carts = Baskets.from_rows(files / "carts", "cart_id", "product", con=con)
    north = orders(con, files, weight="sample_weight", where="store = 'north'")
    with (
        Rules.load(out / "rules.parquet", con=con) as loaded,
        loaded.recommend(carts) as offers,
        loaded.recount(north) as recounted,
    ):
        return answers | {"offers": rows(offers), "recounted": rows(recounted)}


def significant_rules_of_named_items(con, files, out):
    source = orders(con, files, where="product <> '${spark.master}'")
    with (
        apriori(source, min_support=0.1, max_length=2, counting="hash") as itemsets,
        itemsets.rules(min_confidence=0.2, max_p=0.05, consequent=[ODD, "basil"]) as rules,
    ):
        assert [ODD] in [row[1] for row in rows(rules)]
        return {"rules": rows(rules)}


def clusters_and_assignment(con, files, out):
    people = files / "people"
    with cactus(people, ["region", "plan", "spend"], bins={"spend": 3}, con=con) as found:
        found.write(table="saved_clusters")
        found.write(table="saved_clusters", replace=True)
        # A predicate is spelt in its engine's SQL, so compare what it selects.
        answers = {
            "clusters": [row[:5] for row in rows(found)],
            "selected": [
                rows(con.sql(f"select count(*) from {read(con, people)} where {row[5]}"))
                for row in rows(found)
            ],
            "coverage": found.coverage,
        }
    with (
        Clusters.load("saved_clusters", con=con) as loaded,
        loaded.assign(people, nearest=True) as labelled,
    ):
        answers["labelled"] = sorted(rows(labelled))
    con.sql("drop table saved_clusters")
    return answers


def segments_and_assignment(con, files, out):
    people = files / "people"
    with (
        sqlmine.segment(people, ["region", "plan", "spend"], k=2, con=con) as found,
        found.rename({1: ODD}) as named,
    ):
        named.write(out / "segments.parquet")
        answers = {"segments": [row[:4] + row[5:] for row in rows(named)]}
    with (
        sqlmine.Segments.load(out / "segments.parquet", con=con) as loaded,
        loaded.assign(people) as labelled,
    ):
        return answers | {"labelled": sorted(rows(labelled))}


def stirred_weights(con, files, out):
    people = files / "people"
    with sqlmine.stirr(people, ["region", "plan"], basins=1, max_iterations=1, con=con) as found:
        answers = {"sums": rows(found)}
    with (
        mock.patch("sqlmine.clusters.table._ROWS_WORTH_MERGING", 0),
        sqlmine.stirr(
            people, ["region", "plan"], combiner="product", basins=1, max_iterations=1, con=con
        ) as found,
    ):
        return answers | {"products of merged rows": rows(found)}


def a_profile_of_a_spreadsheet(con, files, out):
    lines = [
        "\ufeffSales;;",
        "id;item;price",
        "",
        *[f"{at // 2}; tea{at % 2};{at}" for at in range(24)],
    ]
    lines += [f'giant;"a;""{at}""";1' for at in range(21)] + [";;", "7;;1"]
    (out / "sales.csv").write_bytes("\r\n".join(lines).encode())
    sales = Baskets.from_rows(out / "sales.csv", "id", "item", skip=1, where="price < 20", con=con)
    with sqlmine.profile(sales) as found:
        assert rows(found.giants) == [["giant", 21]]
        return {"text": found.to_text(), "notes": found.notes}


def itemsets_of_lines(con, files, out):
    with apriori(
        Baskets.from_lines(FIXTURES / "baskets.txt", con=con), min_count=1, max_length=1
    ) as found:
        return {"itemsets": rows(found)}


def files_as_people_save_them(con, files, out):
    days = [f'"{at % 28 + 1}/0{at % 9 + 1}/2024"' if at % 7 else "NA" for at in range(60)]
    lines = [f'"{"ab"[at % 2]} ",{day},"?"\n' for at, day in enumerate(days)]
    (out / "from_r.csv").write_text('"plan","day","note"\n' + "".join(lines))
    (out / "slots.csv.zst").write_bytes(zstd.compress(b"n,Item1,Item2\n2,tea,jam\n1,tea,\n1,-,\n"))
    (out / "flags.csv").write_text("id,tea,jam\n101,t,?\n102,x,1\n103,NA,0\n")
    records = [{"items": "['tea', \"baker's\", '-']"}, {"items": ' {tea,"a, b"} '}]
    (out / "lists.jsonl").write_text("\n".join(map(json.dumps, records)))
    shapes = {
        "dates": Baskets.from_columns(out / "from_r.csv", bins={"day": 2}, missing="?", con=con),
        "slots": Baskets.from_slots(out / "slots.csv.zst", "Item*", missing="-", con=con),
        "flags": Baskets.from_flags(out / "flags.csv", con=con),
        "lists": Baskets.from_lists(out / "lists.jsonl", "items", missing="-", con=con),
    }
    answers = {}
    for shape, baskets in shapes.items():
        with apriori(baskets, min_count=1, max_length=1) as found:
            answers[shape] = rows(found)
    return answers


def read(con, folder):
    is_duckdb = isinstance(con, duckdb.DuckDBPyConnection)
    return f"'{folder}/*.parquet'" if is_duckdb else f"parquet.`{folder}`"


@pytest.fixture
def session(spark):
    """Spark, which the test must leave as it found it."""

    def state():
        schemas = ("default", "scratch")
        tables = [row for each in schemas for row in spark.sql(f"show tables in {each}").collect()]
        warehouse = Path(spark.conf.get("spark.sql.warehouse.dir").removeprefix("file:"))
        return set(map(str, [*tables, *spark.conf.getAll.items(), *warehouse.rglob("*")]))

    spark.sql("create schema if not exists scratch")
    spark.conf.set("sqlmine.scratch", "scratch")
    before = state()
    yield spark
    after = state()
    spark.conf.unset("sqlmine.scratch")
    assert after <= before
    # The tables of an earlier test's result go whenever the garbage collector reaches it.
    assert not [lost for lost in before - after if not re.search("sqlmine_[0-9a-f]{8}_", lost)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        projected_itemsets,
        rules_and_their_uses,
        significant_rules_of_named_items,
        clusters_and_assignment,
        segments_and_assignment,
        stirred_weights,
        a_profile_of_a_spreadsheet,
        itemsets_of_lines,
        files_as_people_save_them,
    ],
)
def test_both_engines_agree(body, con, session, files, tmp_path_factory):
    expected = body(con, files, tmp_path_factory.mktemp("duckdb"))
    assert all(expected.values())
    assert body(session, files, tmp_path_factory.mktemp("spark")) == expected


@pytest.mark.slow
def test_a_script_written_without_spark_runs_on_it(session, files):
    def pairs(con, **options):
        return apriori(orders(con, files), min_support=0.2, max_length=2, **options)

    script = pairs(Offline("spark", scratch="scratch"), dry_run=True)
    for statement in re.sub(r"(?m)^ *--.*", "", script.sql).split(";\n")[:-1]:
        last = session.sql(statement)
    assert rows(last) == rows(pairs(None)) != []
    for view in re.findall(r"temporary view (\w+)", script.sql):
        session.sql(f"drop view {view}")
        session.sql(f"drop table scratch.{view}_rows")


@pytest.mark.slow
def test_a_failure_leaves_nothing_behind(session):
    frame = session.sql("select 1 as basket, 'a' as item, -1 as weight")
    baskets = Baskets.from_rows(frame, "basket", "item", weight="weight", con=session)
    with pytest.raises(sqlmine.Error, match="weight is unusable"):
        apriori(baskets, min_support=0.5)


@pytest.mark.slow
def test_a_failed_replacement_keeps_the_old_table(session, monkeypatch):
    def refuse_the_draft(engine, sql, fetch=Spark.fetch):
        if "_draft` rename" in sql:
            raise sqlmine.Error("No rename.")
        return fetch(engine, sql)

    session.sql("create table kept as select 7 as sqlmine_model")
    with one_basket(session) as made:
        monkeypatch.setattr(Spark, "fetch", refuse_the_draft)
        with pytest.raises(sqlmine.Error, match="No rename"):
            made.write(table="kept", replace=True)
    assert rows(session.table("kept")) == [[7]]
    session.sql("drop table kept")


def one_basket(session, source=None):
    source = session.sql("select 1 as id, 'a' as item") if source is None else source
    return sqlmine.baskets_with(Baskets.from_rows(source, "id", "item", con=session), "a")


@pytest.mark.slow
def test_outputs_replace_only_what_they_may(session, tmp_path):
    (folder := tmp_path / "My Reports").mkdir()
    source = folder / "in.parquet"
    duckdb.sql(f"copy (select 1 as id, 'a' as item) to '{source}'")
    session.sql(f"create table outside using orc location '{tmp_path}/orc' as select 7 as old")
    session.sql("create table unknown as select 7 as old")
    baskets = Baskets.from_rows(session.read.parquet(str(source)), "id", "item", con=session)
    with apriori(baskets, min_count=1, max_length=1) as found:
        with pytest.raises(sqlmine.Error, match="is an input"):
            found.write(source)
        with pytest.raises(sqlmine.Error, match="external table"):
            found.write(table="outside", replace=True)
        with pytest.raises(sqlmine.Error, match="not an earlier result"):
            found.write(table="unknown", replace=True)
        found.write(folder / "r.csv")
        for _ in range(2):
            found.write(table="spark_catalog.scratch.r", replace=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["My Reports", "orc"]
    assert (folder / "r.csv").read_text().startswith("items,")
    assert rows(session.table("scratch.r")) == [[["a"], 1, 1, 1.0]]
    for table in ("outside", "unknown", "scratch.r"):
        session.sql(f"drop table {table}")


@pytest.mark.slow
def test_steps_are_dropped_after_use_and_when_nobody_holds_them(session):
    session.conf.unset("sqlmine.scratch")
    one_basket(session)
    with one_basket(session):
        session.sql("use scratch")
    session.sql("use default")
    session.conf.set("sqlmine.scratch", "scratch")


@pytest.mark.slow
def test_a_setting_that_changes_the_meaning_of_sql_is_refused(spark):
    other = spark.newSession()
    other.conf.set("spark.sql.groupByOrdinal", "false")
    with pytest.raises(sqlmine.Error, match=r"spark\.sql\.groupByOrdinal"):
        one_basket(other)


@pytest.mark.slow
def test_a_session_that_hides_its_settings_and_takes_only_its_own_table_format(
    session, monkeypatch
):
    from pyspark.errors import AnalysisException

    def hidden(*_):
        raise AnalysisException("[CONFIG_NOT_AVAILABLE] Configuration is not available.")

    def fetch(engine, sql, real=Spark.fetch):
        assert "using parquet" not in sql
        return real(engine, sql)

    with monkeypatch.context() as serverless:
        serverless.setattr(type(session.conf), "get", hidden)
        serverless.setattr(Spark, "fetch", fetch)
        with one_basket(session) as found:
            assert rows(found) == [[1, ["a"]]]


@pytest.mark.slow
def test_ctrl_c_during_a_write_leaves_nothing_behind(session):
    endless = session.sql("select array(id) as items from range(0, 1000000000000, 1, 2)")
    warehouse = session.conf.get("spark.sql.warehouse.dir").removeprefix("file:")
    stopped = threading.Event()

    def written():  # unlike Path.rglob, this bears folders that vanish meanwhile
        return set(glob.glob(f"{warehouse}/**/part-*", recursive=True))  # noqa: PTH207

    def interrupt(of_earlier_tests):
        while written() <= of_earlier_tests:
            if stopped.wait(0.1):
                return
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        if not stopped.wait(60):  # so that the test fails, and does not fill the disk
            session.sparkContext.cancelAllJobs()

    threading.Thread(target=interrupt, args=[written()], daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            apriori(Baskets.from_lists(endless, "items", con=session), min_count=1)
    finally:
        stopped.set()


@pytest.mark.slow
def test_what_spark_cannot_do_is_refused(session, tmp_path):
    for cell, cause in (('"two\nlines"', "not closed"), ("cafe\u0301", "accents")):
        (tmp_path / "odd.csv").write_text(f"id,item\n1,{cell}\n", encoding="utf-8")
        with pytest.raises(sqlmine.Error, match=cause):
            apriori(Baskets.from_rows(tmp_path / "odd.csv", "id", "item", con=session), min_count=1)
    lists = session.sql("select array('a'), array('b')").toDF("items", "${x}")
    with pytest.raises(sqlmine.Error, match="basket="):
        sqlmine.baskets_with(Baskets.from_lists(lists, "items", con=session), "a")
    with pytest.raises(sqlmine.Error, match="one of its variables"):
        apriori(Baskets.from_lists(lists, "${x}", con=session), min_count=1)


@pytest.mark.slow
def test_the_command_line_starts_its_own_session(spark, cli, files, tmp_path):
    settings = dict(spark.sparkContext.getConf().getAll())
    kept = (
        "spark.driver.host",
        "spark.driver.bindAddress",
        "spark.driver.extraJavaOptions",
        "spark.ui.enabled",
    )
    (tmp_path / "spark-defaults.conf").write_text(
        "".join(f"{name} {settings[name]}\n" for name in kept)
    )
    command = ["itemsets", files / "orders", "--basket", "order_id", "--item", "product"]
    command += ["--min-count", "60", "--max-length", "1"]
    ran = subprocess.run(
        [sys.executable, "-m", "sqlmine", *command, "--spark", "local[1]", "--scratch", "default"],
        cwd=tmp_path,
        env=os.environ | {"SPARK_CONF_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.returncode, ran.stdout) == cli(*command)[:2], ran.stderr
    assert list((tmp_path / "spark-warehouse").iterdir()) == []


@pytest.mark.slow
def test_the_command_line_through_spark_connect(session, cli, files, tmp_path):
    command = ["rules", files / "orders", "--basket", "order_id", "--item", "product"]
    command += [
        "--min-count",
        "60",
        "--max-length",
        "2",
        "--min-confidence",
        "0.5",
        "--format",
        "csv",
    ]
    address = f"sc://127.0.0.1:{session.conf.get('spark.connect.grpc.binding.port')}"
    ran = subprocess.run(
        [sys.executable, "-m", "sqlmine", *command, "--spark", address, "--scratch", "scratch"],
        capture_output=True,
        text=True,
        check=False,
    )
    theirs, ours = (
        [(json.loads(row["antecedent"]), row["count"]) for row in csv.DictReader(text.splitlines())]
        for text in (ran.stdout, cli(*command)[1])
    )
    assert theirs == ours != [], ran.stderr


DRY = ("--min-support", "0.1", "--max-length", "3", "--dry-run", "--dialect", "spark")


@pytest.mark.parametrize(
    "source",
    [
        ("sales.lines", "--basket", "id", "--item", "sku", "--weight", "w", "--include", "7"),
        ("/lake/carts/", "--list", "skus", "--where", "shop = '${x}'"),
        ("--query", "select * from t", "--flags", "a,b"),
        ("t", "--columns", "a,b"),
    ],
)
def test_a_dry_run_takes_names_on_trust(cli, source):
    code, script, _ = cli("rules", *source, *DRY, "--min-confidence", "0.5", "--scratch", "tmp")
    assert code == 0
    assert "create table `tmp`.sqlmine_item_rows_rows as" in script
    assert "were not checked" in script
    assert "${" not in script


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--dialect", "spark"), "goes with --dry-run"),
        (("--scratch", "tmp"), "goes with --spark"),
        (("--spark", "local", "--threads", "2"), "are for DuckDB"),
        (DRY, "name them"),
    ],
)
def test_options_that_do_not_go_together(cli, options, message):
    code, _, error = cli("itemsets", "t", "--all-columns", "--min-support", "0.1", *options)
    assert code != 0
    assert message in error


def test_only_a_spark_session_imports_pyspark():
    code = f"""
import sys
from sqlmine.cli import main
shape = ["--basket", "order_id", "--item", "product"]
assert main(["itemsets", {str(FIXTURES / "orders.csv")!r}, *shape, "--min-count", "99"]) == 0
assert main(["itemsets", "orders", *shape, *{DRY!r}]) == 0
assert "pyspark" not in sys.modules
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
