import ast
import csv
import io
import json
import os
import pty
import re
import shlex
import subprocess
import sys
import termios

import duckdb
import pytest

from sqlmine.cli import cli as program
from sqlmine.cli.wording import spelling
from sqlmine.wording import option, spelt

from making import FIXTURES, ROOT

ORDERS = (FIXTURES / "orders.csv", "--basket", "order_id", "--item", "product")
RULES = ("rules", *ORDERS, "--min-support", "0.05", "--min-confidence", "4/5")


@pytest.fixture
def db(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute("""create table t as from (values (1, 'a', ['a', 'b'], 'a;b', true),
            (2, 'b', ['a'], 'a', false))
            t(k, i, list, text, flag)""")
    return tmp_path / "shop.duckdb"


@pytest.mark.parametrize(
    ("shape", "first"),
    [
        (["--basket", "k,flag", "--item", "i"], ["a"]),
        (["--list", "list"], ["a"]),
        (["--list", "text", "--sep", ";"], ["a"]),
        (["--columns", "i,flag"], ["flag=false"]),
        (["--flags", "flag"], ["flag"]),
    ],
)
def test_shapes(cli, db, shape, first):
    code, out, _ = cli("itemsets", "t", "--db", db, *shape, "--min-count", 1, "--format", "json")
    assert (code, json.loads(out)[0]["items"]) == (0, first)


def test_formats_agree(cli, tmp_path):
    as_json = json.loads(cli(*RULES, "--format", "json")[1])
    as_csv = list(csv.DictReader(io.StringIO(cli(*RULES, "--format", "csv")[1])))
    assert [row["antecedent"] for row in as_json] == [
        json.loads(row["antecedent"]) for row in as_csv
    ]
    assert cli(*RULES)[1].startswith(f"{len(as_json)} rules, sorted by confidence\n\nantecedent")
    code, out, err = cli(
        *RULES, "-o", tmp_path / "rules.parquet", "--sql", tmp_path / "rules.sql", "--levels"
    )
    assert (code, out, "pruned" in err) == (0, "", True)
    assert len(duckdb.connect().execute((tmp_path / "rules.sql").read_text()).fetchall()) == len(
        as_json
    )
    script = cli(*RULES, "--max-length", 4, "--dry-run")[1]
    assert len(duckdb.connect().execute(script).fetchall()) == len(as_json)


def test_into_is_the_only_change_to_the_database(cli, db):
    command = (
        "itemsets",
        "--query",
        "from t",
        "--db",
        db,
        "--list",
        "list",
        "--min-count",
        1,
        "--into",
        "found",
    )
    assert cli(*command)[0] == 0
    assert "--replace" in cli(*command)[2]
    assert cli(*command, "--replace")[0] == 0
    with duckdb.connect(db) as con:
        assert con.execute("show tables").fetchall() == [("found",), ("t",)]


def test_an_empty_result_is_no_error(cli):
    code, out, err = cli("rules", *ORDERS, "--min-support", 0.9, "--min-confidence", 0.5)
    assert (code, out[:7], "highest support" in err) == (0, "0 rules", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["itemsets", *ORDERS, "--min-support", 5], "use --min-count"),
        (["itemsets", *ORDERS, "--min-support", "5%"], "--min-support"),
        (["itemsets", *ORDERS], "--min-support"),
        (["itemsets", ORDERS[0], "--min-count", 1], "--basket with --item"),
        (["itemsets", *ORDERS[:-1], "prodcut", "--min-count", 1], 'Did you mean "product"?'),
        (
            ["itemsets", FIXTURES / "order.csv", "--lines", "--min-count", 1],
            'Did you mean "orders.csv"?',
        ),
        (["itemsets", "orders", "--all-columns", "--min-count", 1], "--db"),
        (
            ["itemsets", "t", "--db", "missing.duckdb", "--all-columns", "--min-count", 1],
            "No database file",
        ),
        (["itemsets", *ORDERS, "--min-count", 1, "--dry-run"], "--max-length"),
        (["itemsets", *ORDERS, "--min-count", 1, "--into", "t"], "--db"),
        (["itemsets", *ORDERS, "--min-count", 1, "-o", "found.pdf"], ".parquet"),
        (["itemsets", *ORDERS, "--min-count", 1, "--memory-limit", "lots"], "emory"),
        (["itemsets", *ORDERS, "--min-count", 1, "--limit", "itemsets=5"], "--limit itemsets=N"),
        (["itemsets", *ORDERS[:3], "--top-k", 1], "--basket needs --item"),
        (["itemsets", ORDERS[0], *ORDERS[3:], "--top-k", 1], "--item needs --basket"),
        (["itemsets", *ORDERS, "--list", "x", "--top-k", 1], "--item and --list are two ways"),
        (["itemsets", *ORDERS, "--top-k", 1, "--where", "x = 1"], "--where is not a valid"),
        (["clusters", ORDERS[0], "--bins", 1], "--bins must be"),
        (["clusters", ORDERS[0], "--bins", 3, "--bins", "revenue=2"], "and not both"),
        (["clusters", ORDERS[0], "--min-share", "3/2"], "not 1.5"),
        ([*RULES, "--minimums", "zhang=x"], "such as 0.05 or 1/20"),
        (["rules", *ORDERS, "--min-count", 1], "--min-confidence"),
        (["rules", *ORDERS, "--min-count", 1, "--min-confidence", 50], "write 0.5"),
    ],
)
def test_an_error_is_one_line(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    code, out, err = cli(*arguments)
    assert (code > 0, out, err.count("\n"), list(tmp_path.iterdir())) == (True, "", 1, [])
    assert message in err


def test_the_script_does_not_replace_an_input(cli, tmp_path):
    file = tmp_path / "baskets.txt"
    file.write_text("a,b\n")
    assert "is an input" in cli("itemsets", file, "--lines", "--min-count", 1, "--sql", file)[2]
    assert file.read_text() == "a,b\n"


def test_a_locked_database(db):
    with duckdb.connect(db):
        command = [
            sys.executable,
            "-m",
            "sqlmine",
            "itemsets",
            "t",
            "--db",
            db,
            "--list",
            "list",
            "--top-k",
            "1",
        ]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr.startswith("Error: Another process")) == (1, True)


def test_progress_shows_on_a_terminal_only(cli):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "sqlmine", *map(str, RULES)]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"text rows" in os.read(screen, 4096)
    assert cli(*RULES)[2] == ""


PEOPLE = ("--query", 'select range % 100 as "the zone", range % 100 // 50 as old from range(400)')


@pytest.mark.parametrize("command", [("clusters",), ("stirr",), ("itemsets", "--top-k", 9)])
def test_columns_and_bins_are_given_alike_to_every_command(cli, command):
    asked = (*command, *PEOPLE, "--columns", "the zone", "--columns", "old")
    assert "pass --bins 'the zone=2'." in cli(*asked, "--bins", 2)[2]
    code, out, err = cli(*asked, "--bins", "the zone=2")
    assert (code, "below 50" in out, "old" in out, err) == (0, True, True, "")


@pytest.mark.parametrize("table", ["top_sellers", "min_count", "from_rows_2026"])
def test_a_table_keeps_its_name_in_an_error(cli, db, table):
    with duckdb.connect(db) as con:
        con.execute(f"create table {table} as from t")
    assert f'No column "zz" in {table}.' in cli("clusters", table, "--db", db, "--columns", "zz")[2]


@pytest.mark.parametrize(
    ("named", "keyword", "spelt_out"),
    [
        (("max_iterations",), "max_iterations", "--max-iterations"),
        (("header", False), "header=False", "--no-header"),
        (("as_is", True), "as_is=True", "--as-is"),
        (("con", ...), "con=", "--db"),
        (("sep", ";"), 'sep=";"', "--sep ';'"),
        (("bins", {"the age": 2}), 'bins={"the age": 2}', "--bins 'the age=2'"),
    ],
)
def test_an_option_is_spelt_for_its_reader(named, keyword, spelt_out):
    assert option(*named) == keyword
    with spelt(spelling(program)):
        assert option(*named) == spelt_out


NAME_A_COLUMN = ("min_support desc", "Suggested min_support: ")


def test_no_message_spells_a_keyword_by_itself():
    """Outside `option` and `either`, the command line would show Python's spelling."""
    keywords = {
        each.name
        for command in program.commands.values()
        for each in command.params
        if each.name not in ("items", "sql_file")
    }
    long = "|".join(name for name in keywords if "_" in name)
    bare = re.compile(
        rf"(?<![\w.-])({long}|from_(rows|lists|columns|flags)|({'|'.join(keywords)}|con)=)(?!\w*\()"
    )

    def texts(node):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif not (isinstance(node, ast.Call) and ast.unparse(node.func) in ("option", "either")):
            for child in ast.iter_child_nodes(node):
                if not (isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)):
                    yield from texts(child)

    assert [
        (file.name, text)
        for file in (ROOT / "src" / "sqlmine").rglob("*.py")
        for text in texts(ast.parse(file.read_text()))
        if " " in text and bare.search(text) and text not in NAME_A_COLUMN
    ] == []


def test_a_script_names_the_command_as_typed_wherever_it_goes(cli, tmp_path):
    where = ("--where", "store = 'north'")
    for name in ("a.sql", "b.sql"):
        assert cli(*RULES, *where, "--sql", tmp_path / name)[0] == 0
    script = (tmp_path / "a.sql").read_text()
    assert script == (tmp_path / "b.sql").read_text()
    header = " ".join(script[: script.index("-- Source")].replace("\n--", " ").split())
    assert shlex.split(header)[5:] == ["sqlmine", *map(str, RULES), *where]


def test_every_share_may_be_a_fraction(cli):
    planted = ("generate", "clusters", "--rows", 100, "--attributes", 2)
    assert cli(*planted, "--share", "1/20")[:2] == (0, cli(*planted)[1])
    table = ("clusters", ORDERS[0], "--columns", "order_id,product")
    assert cli(*table, "--min-share", "1/20")[:2] == (0, cli(*table, "--min-share", 0.05)[1])


def test_generate_refuses_a_database_without_a_table(cli, db):
    code, out, err = cli("generate", "baskets", "--baskets", 3, "--db", db)
    assert (code, out, "--db goes with --into" in err) == (2, "", True)
