"""Names and values for DuckDB, which are written without sqlglot so that a command starts sooner."""

import random
import subprocess
import sys

import duckdb
import pytest
from sqlglot import exp

from sqlmine.engine.render import finish, renderer

from making import ROOT

PIECES = [
    "'",
    '"',
    "\\",
    "\n",
    "\r",
    "\t",
    "--",
    "/*",
    "*/",
    "$$",
    "${",
    "{{",
    "%",
    ";",
    "é",
    "e",
    " ",
]


def test_any_text_comes_back_from_duckdb_as_it_was():
    sql, rng, con = renderer("duckdb"), random.Random(0), duckdb.connect()
    for _ in range(300):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
        found = con.sql(finish(f"select {sql.literal(text)} as {sql.identifier(text)}"))
        assert (found.columns, found.fetchall()) == ([text], [(text,)])


@pytest.mark.parametrize(
    "value", [None, True, False, 0, 1, -7, 2**70, 0.1, -2.5, 1e-9, 1e22, float("nan"), "", "it's"]
)
def test_a_value_is_written_as_sqlglot_writes_it(value):
    assert renderer("duckdb").literal(value) == exp.convert(value).sql("duckdb")


@pytest.mark.parametrize("command", ["affinities", "rules --min-support 0.1 --min-confidence 0.8"])
def test_a_first_command_does_not_load_sqlglot(command):
    script = "import sys, sqlmine.cli as c; assert c.main() == 0 and 'sqlglot' not in sys.modules"
    source = [ROOT / "fixtures" / "orders.csv", "--basket", "order_id", "--item", "product"]
    subprocess.run([sys.executable, "-c", script, *command.split(), *source], check=True)
