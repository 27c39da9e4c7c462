"""An output never costs the user their data."""

import io
import os
import signal
import subprocess
import sys
import time

import click
import pyarrow.dataset
import pytest

import sqlmine
from sqlmine import Baskets, Query, apriori

from making import FIXTURES

MINE = [sys.executable, "-m", "sqlmine", "itemsets"]
SHAPE = ["--basket", "order_id", "--item", "product", "--min-count", "100"]
ORDERS = [*MINE, FIXTURES / "orders.csv", *SHAPE]


def mine(source, **options):
    return apriori(Baskets.from_rows(source, "k", "i", **options), min_count=1)


@pytest.fixture
def file(con, tmp_path):
    con.execute(f"""create schema sales;
        create table sales.lines as from (values (1, 'a'), (1, 'b')) t(k, i);
        copy sales.lines to '{tmp_path}/lines.parquet'""")
    return tmp_path / "lines.parquet"


@pytest.mark.parametrize(
    "source",
    [
        lambda con, file: Query(f"from by_name('{file.with_suffix('')}')"),
        lambda con, file: Query(f"from 'file://{file}'"),
        lambda con, file: f"file://{file}",
        lambda con, file: pyarrow.dataset.dataset(file),
        lambda con, file: con.read_parquet(str(file)).df(),
    ],
)
def test_a_file_is_kept_however_it_was_read(con, file, source):
    con.execute("create macro by_name(name) as table from read_parquet(name || '.parquet')")
    found, before = mine(source(con, file), con=con), file.read_bytes()
    with pytest.raises(sqlmine.Error, match="is an input"):
        found.write(file)
    assert file.read_bytes() == before
    for ending in ("parquet", "csv", "json", "jsonl"):
        found.write(file.with_name(f"found.{ending}"))
        found.rules(min_confidence=0).write(file.with_name(f"found.{ending}"))
        found.write(file.with_name(f"found.{ending}"))


@pytest.mark.parametrize(
    ("setup", "source"),
    [
        ("create macro every_line() as table from sales.lines", Query("from every_line()")),
        ("set search_path = 'main,sales'", "lines"),
        ("select 1", Query("from query_table('sales.' || 'lines')")),
    ],
)
def test_a_table_is_kept_however_it_was_read(con, file, setup, source):
    con.execute(setup).fetchall()
    found = mine(source, con=con)
    con.execute("reset search_path; create table lines as select 1 as other")
    with pytest.raises(sqlmine.Error, match="is an input"):
        found.write(table="sales.lines", replace=True)
    found.write(table="lines", replace=True)
    assert con.table("sales.lines").columns == ["k", "i"]


def test_baskets_with_the_columns_of_their_source_do_not_replace_it(con, tmp_path):
    file = tmp_path / "carts.parquet"
    con.execute(f"copy (select 1 as cart, ['a'] as items) to '{file}'")
    carts = Baskets.from_lists(Query(f"from '{file}'"), "items", basket="cart")
    with pytest.raises(sqlmine.Error, match="is an input"):
        sqlmine.baskets_with(carts, "a").write(file)


def test_data_that_looks_like_a_result_is_kept(con, tmp_path):
    file = tmp_path / "scores.csv"
    file.write_text("k,i,rank,item,score,antecedent\n1,a,1,a,1,b\n")
    with pytest.raises(sqlmine.Error, match="is an input"):
        mine(con.read_csv(str(file)).df()).write(file)


def test_a_result_that_a_view_reads_is_kept_and_gets_no_neighbour(con, tmp_path):
    pairs = Query("select i % 2 as x, i % 2 as y from range(99) t(i)")
    clusters = sqlmine.cactus(pairs, con=con)
    clusters.assign(pairs).write(tmp_path / "labelled.csv")
    con.execute(f"create view few as select x, y from '{tmp_path}/*.csv' limit 3")
    with pytest.raises(sqlmine.Error, match="is an input"):
        clusters.assign("few").write(tmp_path / "labelled.csv")
    with pytest.raises(sqlmine.Error, match="among the source's files"):
        clusters.assign("few").write(tmp_path / "more.csv")


@pytest.mark.parametrize("ending", ["csv", "json", "jsonl", "parquet"])
def test_a_job_on_a_frame_can_replace_its_own_outputs(con, file, ending):
    found = mine(con.table("sales.lines").df())
    for name, result in {
        "baskets": found.baskets_with("a"),
        "none": found.rules(min_confidence=1, min_lift=9),
    }.items():
        for _ in range(2):
            result.write(target := file.with_name(f"{name}.{ending}"))
        assert target.exists()


def test_a_script_does_not_replace_a_source_behind_a_query(cli, tmp_path):
    data = tmp_path / "orders.txt"
    data.write_bytes((FIXTURES / "orders.csv").read_bytes())
    command = ["itemsets", "--query", f"from read_csv('{data}')", *SHAPE, "--sql"]
    assert "is an input" in cli(*command, data)[2]
    assert [cli(*command, tmp_path / "script")[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(("source", "harmless"), [("", "_out/r.parquet"), ("*.parquet", "r.csv")])
def test_a_result_is_not_written_among_the_sources_files(file, source, harmless):
    found = mine(file.parent / source)
    with pytest.raises(sqlmine.Error, match="among the source's files"):
        found.write(file.with_name("found.parquet"))
    (file.parent / "_out").mkdir()
    found.write(file.parent / harmless)
    assert mine(file.parent / source).relation.fetchall() == found.relation.fetchall()


@pytest.mark.parametrize("target", ["/dev/stdout", "/dev/fd/{fd}", "{log}"])
def test_an_open_log_is_written_through(tmp_path, target):
    log = tmp_path / "job.log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run(
            [*ORDERS, "--sql", target.format(fd=stream.fileno(), log=log)],
            stdout=subprocess.DEVNULL if "fd" in target else stream,
            pass_fds=[stream.fileno()],
            check=True,
        )
    assert log.read_text().startswith("earlier\n-- Written by sqlmine")


def test_a_pipe_stays_a_pipe(file, tmp_path):
    os.mkfifo(pipe := tmp_path / "found.csv")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    mine(file).write(pipe)
    assert pipe.is_fifo()
    assert os.read(reader, 999).startswith(b"items,length,count,support\n")
    os.close(reader)


def test_a_written_table_has_no_collation(con, file):
    con.execute("attach ':memory:' as lake")
    mine("sales.lines", by="i", con=con).write(table="lake.found")
    pairs = Query("select 'a' || i % 2 as x, 'b' || i % 2 as y from range(99) t(i)")
    sqlmine.cactus(pairs, con=con).write(table="lake.clusters")
    con.execute("""create table lake.insides as
        select i, items[1] as item, region['x'][1] as side from lake.found, lake.clusters""")
    ((definition,),) = con.sql(
        "select sql from duckdb_tables() where table_name = 'insides'"
    ).fetchall()
    assert "COLLATE" not in definition


@pytest.mark.slow
@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGHUP])
def test_a_kill_leaves_no_copy_of_the_source(tmp_path, kill):
    (scratch := tmp_path / "tmp").mkdir()
    rows = "".join(f"{at // 30},caf\xe9 {at % 31}\n" for at in range(300_000))
    (tmp_path / "in.csv").write_text(f"order_id,product\n{rows}", encoding="cp1252")
    command = [*MINE, tmp_path / "in.csv", *SHAPE, "--encoding", "cp1252"]
    with subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(kill, signal.SIG_DFL),
    ) as child:
        while child.poll() is None and not list(scratch.glob("sqlmine-*/*.txt")):
            time.sleep(0.002)
        child.send_signal(kill)
    assert (child.returncode, list(scratch.glob("sqlmine-*"))) == (130, [])


def test_printing_to_a_stream_that_lacks_some_letters(monkeypatch):
    found = sqlmine.cactus(Query("select '茶' || i % 2 as x, i % 2 as y from range(99) t(i)"))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    print(found, flush=True)
    assert b"x in {\\u83360}" in sys.stdout.buffer.getvalue()


def test_click_is_told_not_to_expand_globs_on_windows(cli, monkeypatch):
    given = {}
    monkeypatch.setattr(click.Group, "main", lambda *_, **options: given.update(options))
    cli("itemsets", "*.parquet")
    assert given["windows_expand_args"] is False
