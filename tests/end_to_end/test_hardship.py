"""Interruptions, kills, full disks and long use."""

import gc
import resource
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import ROOT

pytestmark = pytest.mark.slow

MANY_ITEMSETS = "select i // 18 as k, i % 18 as i from range(36) t(i)"
MINE_MANY = [
    sys.executable,
    "-m",
    "sqlmine",
    "itemsets",
    "--query",
    MANY_ITEMSETS,
    "--basket",
    "k",
    "--item",
    "i",
    "--min-count",
    "1",
]

ENDLESS = """
import duckdb, signal, sqlmine
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
con = duckdb.connect()
con.execute("create view endless as select i // 9 as k, hash(i) % 99 as i from range(1000000000000) t(i)")
try:
    print("mining", flush=True)
    sqlmine.apriori(sqlmine.Baskets.from_rows("endless", "k", "i", con=con), min_count=1)
except KeyboardInterrupt:
    print(con.execute("show tables").fetchall())
"""


def test_ctrl_c_stops_a_step_that_would_never_end():
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE, text=True
    ) as child:
        child.stdout.readline()
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        try:
            assert child.communicate(timeout=30)[0] == "[('endless',)]\n"
        finally:
            child.kill()


def test_a_kill_while_writing_keeps_the_old_file(tmp_path):
    target = tmp_path / "found.json"
    target.write_text("old")
    with subprocess.Popen([*MINE_MANY, "-o", target]) as child:
        while child.poll() is None and len(list(tmp_path.iterdir())) == 1:
            time.sleep(0.001)
        child.kill()
    assert (child.returncode, target.read_text()) == (-signal.SIGKILL, "old")


def test_a_full_disk_keeps_the_old_file(tmp_path):
    target = tmp_path / "found.csv"
    target.write_text("old")

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    ran = subprocess.run(
        [*MINE_MANY, "-o", target],
        preexec_fn=leave_little_room,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.returncode, ran.stderr.startswith("Error: The disk is full")) == (1, True)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


def test_spilling_goes_to_a_private_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    con = sqlmine.connect(memory_limit="100MB")
    rows = sqlmine.Query("select i // 2 as k, hash(i) % 300 as i from range(12000000) t(i)")
    assert len(apriori(Baskets.from_rows(rows, "k", "i", con=con), min_support=0.001)) == 300
    ((folder,),) = con.execute("select current_setting('temp_directory')").fetchall()
    assert Path(folder).is_dir(), "nothing was spilled"
    assert Path(folder).parent.stat().st_mode & 0o077 == 0
    assert list(tmp_path.iterdir()) == []


def test_a_thousand_closed_runs_leave_nothing(con):
    con.execute("create table lines as from (values (1, 'a'), (1, 'b')) t(k, i)")
    threads = threading.active_count()
    for _ in range(1000):
        apriori(Baskets.from_rows("lines", "k", "i", con=con), min_count=1, max_length=1).close()
    assert con.execute("select table_name from information_schema.tables").fetchall() == [
        ("lines",)
    ]
    gc.collect()
    assert threading.active_count() < threads + 10


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_mines_outside_the_checkout(tmp_path, con, origin):
    def run(*command, **options):
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, text=True, **options
        ).stdout

    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        package = next((tmp_path / "dist").glob("*.whl"))
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", package)
    con.execute(f"copy (from '{ROOT}/fixtures/orders.csv') to '{tmp_path}/orders.parquet'")
    options = [
        "--basket",
        "order_id",
        "--item",
        "product",
        "--min-support",
        "0.1",
        "--min-confidence",
        "0.8",
    ]
    assert run("env/bin/sqlmine", "rules", "orders.parquet", *options).startswith("14 rules")
    assert "cluster" in run("env/bin/sqlmine", "clusters", "orders.parquet")
