"""Folders, globs and URLs: every file that may be data is read or refused, in scripts too."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import duckdb
import pyarrow as pa
import pytest
from deltalake import write_deltalake

import sqlmine
from sqlmine import Baskets, apriori
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.sources import source as sources
from sqlmine.sources.urls import Url

KINDS = ["parquet", "jsonl", "csv"]


def put(file, item, store="north"):
    """A file with one basket, whose key and item are `item`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    kind = {".jsonl": "json", ".parquet": "parquet"}.get(file.suffix, "csv")
    rows = f"select '{item}' as k, '{item}' as item, '{store}' as store"
    duckdb.connect().execute(f"copy ({rows}) to '{file}' (format {kind})")


def mine(source, dry_run=False, **options):
    baskets = Baskets.from_rows(source, "k", "item", **options)
    return apriori(baskets, min_count=1, max_length=2, dry_run=dry_run)


def letters(rows):
    """Each item, as often as it was counted."""
    return "".join(sorted(row[-4][0] * row[-2] for row in rows))


def found(source, **options):
    return letters(mine(source, **options).relation.fetchall())


def rerun(script):
    return letters(duckdb.connect().execute(script).fetchall())


@pytest.mark.parametrize(
    "way",
    ["lake/sales", "lake", "lake/sales/y=1", "lake/sales/*/*.parquet", "**/*.parquet", "link"],
)
def test_a_delta_table_is_refused_however_it_is_reached(tmp_path, way):
    table = tmp_path / "lake/sales"
    for item in ("deleted", "kept"):
        rows = pa.table({"k": [1], "item": [item], "y": [1]})
        write_deltalake(table, rows, mode="overwrite", partition_by=["y"])
    (tmp_path / "link").symlink_to(table / "y=1")
    for source in (tmp_path / way, f"file://{tmp_path}/{way}"):
        with pytest.raises(sqlmine.Error, match=r"Delta.*Query.*delta_scan\('.*lake/sales'\)"):
            mine(source)


@pytest.mark.parametrize(
    ("marker", "name"),
    [
        ("metadata/00001-a.metadata.json", "iceberg_scan"),
        (".hoodie/hoodie.properties", "Hudi"),
        ("snapshot/snapshot-1", "Paimon"),
        ("data/ducklake-0198c1a2-7b3e-7000-8000-0123456789ab.parquet", "DuckLake"),
        ("_spark_metadata/0", "Spark stream"),
    ],
)
@pytest.mark.parametrize("way", ["", "data", "data/*.parquet"])
def test_other_table_formats_are_refused(tmp_path, marker, name, way):
    put(tmp_path / "data/a.parquet", "a")
    put(tmp_path / marker, "b")
    with pytest.raises(sqlmine.Error, match=name):
        mine(tmp_path / way)


@pytest.mark.parametrize("name", ["b.csv.bz2", "b.xlsx", "b.orc", "000000_0", "x/b.zip"])
def test_a_file_that_may_be_data_is_not_passed_over(tmp_path, name):
    put(tmp_path / "a.csv", "a")
    put(tmp_path / name, "b")
    with pytest.raises(sqlmine.Error, match=f"({name}|mixes text and workbook).*glob"):
        mine(tmp_path)
    assert found(tmp_path / "*.csv") == "a"


@pytest.mark.parametrize("kind", KINDS)
def test_papers_and_hidden_files_are_not_data(tmp_path, kind):
    put(tmp_path / f"a.{kind}", "a")
    papers = ["README", "README.txt", "LICENSE", "notes.md", "SHA256SUMS", f"a.{kind}.md5"]
    for name in (*papers, f".b.{kind}", f"_temporary/0/b.{kind}", "_SUCCESS"):
        put(tmp_path / name, "b")
    (tmp_path / "ready").touch()
    assert found(tmp_path) == found(tmp_path / "**/*") == found(tmp_path / f"**/*.{kind}") == "a"
    assert found(tmp_path / f"_temp*/*/*.{kind}") == "b"


@pytest.mark.parametrize("kind", KINDS)
def test_links_are_followed_and_each_file_is_read_once(tmp_path, kind):
    sales = tmp_path / "sales"
    for name in ("sales/2026/a", "old/deep/b", "c"):
        put(tmp_path / f"{name}.{kind}", name[-1])
    links = {"old": "../old", "latest": "2026", "2026/up": "..", f"c.{kind}": f"../c.{kind}"}
    for name, target in links.items():
        (sales / name).symlink_to(target)
    every_row = Baskets.from_columns(sales, "item")
    assert [row[2] for row in apriori(every_row, min_count=1).relation.fetchall()] == [1, 1, 1]
    (sales / "2026/up").unlink()
    assert found(sales) == found(sales / f"**/*.{kind}") == "abc"
    (tmp_path / f"c.{kind}").unlink()
    with pytest.raises(sqlmine.Error, match="link to nothing"):
        mine(sales)


@pytest.mark.parametrize("way", ["../sales", "../sales/*/*.parquet", "./../sales/y=1/.."])
def test_a_path_may_lead_up(tmp_path, monkeypatch, way):
    put(tmp_path / "sales/y=1/a.parquet", "a")
    monkeypatch.chdir(tmp_path / "sales")
    assert mine(way, by="y").relation.fetchall() == [(1, ["a"], 1, 1, 1)]


@pytest.mark.parametrize("name", ["pipe.csv", "*.csv", ""])
def test_a_pipe_is_refused(tmp_path, name):
    put(tmp_path / "a.csv", "a")
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(sqlmine.Error, match="only once"):
        mine(tmp_path / name)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("way", ["export", "export/*/*.{}", "export/y=1", "export/y=1/x.{}"])
def test_folders_above_the_source_are_no_partitions(tmp_path, kind, way):
    top = tmp_path / "store=all/region=eu"
    put(top / f"export/y=1/x.{kind}", "a")
    source = top / way.format(kind)
    assert [row[0] for row in mine(source, by="store").relation.fetchall()] == ["north"]
    items = apriori(Baskets.from_columns(source), min_count=1, max_length=1).relation.fetchall()
    below = [] if "y=1" in way else ["y=1"]
    assert sorted(row[0][0] for row in items) == ["item=a", "k=a", "store=north", *below]


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_outside_the_partitions_has_null_there(tmp_path, kind):
    put(tmp_path / f"a.{kind}", "a")
    put(tmp_path / f"city=S%C3%A3o Paulo+/batch/b.{kind}", "b")
    rows = mine(tmp_path, by="city").relation.fetchall()
    assert {row[0]: row[1] for row in rows} == {None: ["a"], "São Paulo+": ["b"]}


@pytest.mark.parametrize("dry_run", [True, False])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("later", "message"),
    [
        ("y=1/_temporary/b.{}", "not data"),
        ("y=1/b.{}.zst", "may hold data"),
        ("_delta_log/0.crc", "Delta"),
        ("y=1.5/b.{}", "another type|may hold data"),
        ("Y=2/b.{}", "or spelling|may hold data"),
    ],
)
def test_a_script_fails_on_a_file_that_it_would_misread(tmp_path, kind, later, message, dry_run):
    put(tmp_path / f"y=1/a.{kind}", "a")
    script = mine(tmp_path, dry_run).sql
    put(tmp_path / later.format(kind), "b")
    if kind == "csv" and message == "not data":
        assert rerun(script) == "a"
    else:
        with pytest.raises(duckdb.Error, match=message):
            rerun(script)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("way", ["", "**/*.{}"])
def test_a_script_reads_later_files_or_fails(tmp_path, kind, way):
    put(tmp_path / f"y=1/a.{kind}", "a")
    script = mine(tmp_path / way.format(kind), dry_run=True).sql
    put(tmp_path / "README.md", "c")
    assert rerun(script) == "a"
    put(tmp_path / f"y=2/b.{kind}", "b")
    if kind == "csv":
        with pytest.raises(duckdb.Error, match=r"b\.csv may hold data"):
            rerun(script)
    else:
        assert rerun(script) == "ab"


@pytest.mark.parametrize("way", ["", "**/*.parquet"])
def test_a_script_fails_on_a_later_link(tmp_path, way):
    put(tmp_path / "sales/a.parquet", "a")
    put(tmp_path / "old/b.parquet", "b")
    script = mine(tmp_path / "sales" / way, dry_run=True).sql
    (tmp_path / "sales/old").symlink_to("../old")
    with pytest.raises(duckdb.Error, match="may hold data"):
        rerun(script)


@pytest.mark.parametrize(
    ("names", "way"),
    [
        (["a.txt", "changes.txt", "done.txt"], "*.txt"),
        (["a.txt", "changes.txt", "done.txt"], ""),
        (["day1.txt", "day2.log"], "day*"),
        (["b/a.csv", "_a/a.csv"], "*/a.csv"),
    ],
)
def test_what_may_be_data_is_read(tmp_path, names, way):
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("tea\n")
    result = apriori(Baskets.from_lines(tmp_path / way), min_count=1)
    assert (result.relation.fetchall(), result.notes) == ([(["tea"], 1, len(names), 1)], [])


@pytest.mark.parametrize("way", ["", "**/*"])
def test_skipped_files_with_a_data_ending_are_named(tmp_path, way):
    for name in ("a.csv", "README.txt", "_temporary/b.csv", "notes.md"):
        put(tmp_path / name, "a")
    (note,) = mine(tmp_path / way).notes
    assert "2 files" in note
    assert '"README.txt"' in note
    assert '"_temporary/b.csv"' in note


@pytest.mark.parametrize("way", ["", "*/*.parquet", "**/*.parquet"])
def test_a_result_is_not_written_into_its_source_through_a_link(tmp_path, way):
    put(tmp_path / "old/a.parquet", "a")
    (tmp_path / "sales").mkdir()
    (tmp_path / "sales/old").symlink_to("../old")
    result = mine(tmp_path / "sales" / way)
    for folder in ("old", "sales/old"):
        with pytest.raises(sqlmine.Error, match="among the source's files"):
            result.write(tmp_path / folder / "out.parquet")
    result.write(tmp_path / "out.parquet")


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_beside_its_source_is_not_mined(tmp_path, con, kind):
    file, sep = tmp_path / f"a.{kind}", "," if kind == "csv" else None
    items = "'tea'" if sep else "['tea']"
    con.execute(f"copy (select {items} as items) to '{file}'")
    apriori(Baskets.from_lists(file, "items", sep=sep), min_count=1).write(tmp_path / f"out.{kind}")
    with pytest.raises(sqlmine.Error, match=rf"out\.{kind} is a result"):
        apriori(Baskets.from_lists(tmp_path, "items", sep=sep), min_count=1)


@pytest.mark.parametrize("kind", ["parquet", "jsonl"])
@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("2 as j, {'item': 'b', 'x': [1]} as nested, 1 as z", r"b\.\w+ has none of the columns"),
        ("2 as k, 'b' as \"Item\"", "cannot tell apart"),
    ],
)
def test_files_must_agree_on_the_columns_that_are_mined(tmp_path, con, kind, other, message):
    con.execute(f"copy (select [{{'x': 1}}] as l, 1 as k, 'a' as item) to '{tmp_path}/a.{kind}'")
    script = mine(tmp_path, dry_run=True).sql
    assert rerun(script) == "a"
    con.execute(f"copy (select {other}) to '{tmp_path}/b.{kind}'")
    with pytest.raises(sqlmine.Error, match=message):
        mine(tmp_path)
    with pytest.raises(duckdb.Error, match=message):
        rerun(script)


def test_a_column_that_older_files_lack_is_missing_there(tmp_path, con):
    con.execute(f"copy (select 'x' as a) to '{tmp_path}/old.parquet'")
    con.execute(f"copy (select 'x' as a, 'y' as b) to '{tmp_path}/new.parquet'")
    found = apriori(Baskets.from_columns(tmp_path), min_count=1, max_length=1)
    assert found.relation.select("items[1], count").fetchall() == [("a=x", 2), ("b=y", 1)]


def test_integers_are_not_rounded_to_fit_another_files_floats(tmp_path, con):
    def save(name, item):
        con.execute(
            f"copy (select i as k, {item} as item from range(2) t (i)) to '{tmp_path}/{name}'"
        )

    save("a.parquet", "0.5::double")
    save("b.parquet", "i::integer")
    assert len(mine(tmp_path).relation.filter("length = 1").fetchall()) == 3
    save("b.parquet", f"{2**60 + 1} + i")
    with pytest.raises(sqlmine.Error, match=r'b\.parquet holds "item" as BIGINT'):
        mine(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_partitions_have_one_spelling(tmp_path, kind):
    put(tmp_path / f"Y=1/a.{kind}", "a")
    put(tmp_path / f"y=2/b.{kind}", "b")
    with pytest.raises(sqlmine.Error, match="Y= and y="):
        mine(tmp_path, by="y")


@pytest.mark.parametrize("above", ["plain", "env=prod", "store=all"])
def test_a_remote_folder_has_just_its_own_partitions(tmp_path, monkeypatch, above):
    """DuckDB needs an extension for object stores, so a local folder is taken for a remote one."""
    monkeypatch.setattr(sources.Source, "_find_files", lambda _, run, name: Url.of(name))
    put(tmp_path / above / "y=1/city=Rome/a.parquet", "a")
    put(tmp_path / above / "y=2/city=Oslo/b.parquet", "b")
    rows = mine(tmp_path / above, by=["store", "y", "city"]).relation.fetchall()
    assert [row[:4] for row in rows] == [("north", 1, "Rome", ["a"]), ("north", 2, "Oslo", ["b"])]
    with pytest.raises(sqlmine.Error, match='No column "env"'):
        mine(tmp_path / above, by="env")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{serving.server_port}"
        serving.shutdown()


@pytest.mark.parametrize("name", ["a.csv", "a.csv?token=secret&x=a/b.json", "a.csv.gz?v=1"])
def test_a_text_file_on_the_web(tmp_path, server, name):
    put(tmp_path / name.partition("?")[0], "a")
    url = f"{server}/{name}"
    assert found(url) == "a"
    assert f"'{url}'" in mine(url, dry_run=True).sql
    assert len(apriori(Baskets.from_lines(url), min_count=1, max_length=1)) == 5
    with pytest.raises(sqlmine.Error, match=r"Cannot download .*/no/a\.csv(\.gz)?: .*404"):
        mine(f"{server}/no/{name}")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.parquet?sig=a/b", "read_parquet(['{}/a.parquet?sig=a/b']"),
        ("a.json?sig=1", "read_json(['{}/a.json?sig=1']"),
        ("export?id=7", "read_parquet(['{}/export?id=7']"),
    ],
)
def test_a_url_reaches_the_engine_as_it_is(monkeypatch, server, name, read):
    """DuckDB needs an extension for the web, so the columns are given and only the SQL is read."""
    monkeypatch.setattr(DuckDB, "columns", lambda *_: {"k": "BIGINT", "item": "VARCHAR"})
    assert read.format(server) in mine(f"{server}/{name}", dry_run=True).sql


@pytest.mark.slow
def test_spark_sees_the_same_files(tmp_path, spark):
    def rows(source, con):
        with mine(source, by=["store", "y"], con=con) as result:
            held = result.relation.collect() if con else result.relation.fetchall()
        return [tuple(row) for row in held]

    sales = tmp_path / "store=all/my sales"
    for name in ("a", "2026/b", "y=1/c", "y=2/deep/d"):
        put(sales / f"{name}.parquet", name[-1])
    put(sales / "README.md", "x")
    assert letters(rows(sales, None)) == "abcd"
    for source in (sales, sales / "**/*.parquet"):
        assert rows(source, spark) == rows(sales, None)
    put(tmp_path / "old/e.parquet", "e")
    put(sales / "_temporary/x.parquet", "x")
    (sales / "old").symlink_to(tmp_path / "old")
    (sales / "latest").symlink_to("2026")
    assert letters(rows(sales, None)) == "abcde"
    assert rows(sales, spark) == rows(sales, None)
